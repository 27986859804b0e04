import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import regexp from 'eslint-plugin-regexp';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { noCircles } from './scripts/eslint-no-circles.js';

const facts = ['text', 'snapshot'];
const pure = [...facts, 'knowledge', 'conditions', 'diagnosis', 'evidence', 'writes', 'checks', 'safety', 'remedies'];
const core = [...pure, 'ports', 'collect', 'operations', 'views'];
const adapters = [
  'migrations',
  'input',
  'http',
  'juju',
  'kubernetes',
  'aws',
  'local',
  'alertmanager',
  'proxy',
  'slack',
  'webhooks',
  'config',
];
const folders = [...core, ...adapters, 'app', 'cli', 'sandbox'];

/** What each folder of `src` may import, as in docs/architecture.md. Later rows override earlier ones. */
const layers = [
  { folder: 'text', values: [] },
  { folder: 'snapshot', values: ['text'] },
  { folder: 'knowledge', values: facts },
  { folder: 'diagnosis', values: [...facts, 'knowledge'] },
  { folder: 'conditions', values: [...facts, 'knowledge'] },
  { folder: 'writes', values: [...facts, 'knowledge', 'conditions'] },
  { folder: 'evidence', values: [...facts, 'knowledge', 'conditions', 'diagnosis'] },
  { folder: 'checks', values: [...facts, 'knowledge', 'conditions', 'diagnosis', 'evidence'] },
  { folder: 'safety', values: [...facts, 'knowledge', 'conditions', 'diagnosis'] },
  { folder: 'remedies', values: pure },
  { folder: 'ports', values: ['text'], types: pure },
  { folder: 'collect', values: [...pure, 'ports'] },
  { folder: 'operations', values: [...pure, 'ports', 'collect'] },
  { folder: 'views', values: core },
  { folder: 'input', values: ['text', 'ports'] },
  { folder: 'http', values: [] },
  { folder: 'juju', values: [...facts, 'ports', 'input', 'http'], types: ['writes'] },
  { folder: 'kubernetes', values: [...facts, 'ports', 'input', 'http'], types: ['writes'] },
  { folder: 'alertmanager', values: ['ports', 'http'] },
  { folder: 'migrations', values: [...facts, 'ports'] },
  { folder: 'aws', values: ['text', 'ports', 'migrations'] },
  { folder: 'local', values: ['text', 'ports', 'migrations'] },
  { folder: 'proxy', values: [...facts, 'writes', 'ports', 'http'] },
  { folder: 'proxy/server', values: [...facts, 'knowledge', 'writes', 'ports', 'proxy', 'juju', 'kubernetes'] },
  { folder: 'slack', values: [...core, 'http'] },
  { folder: 'webhooks', values: [...core, 'http'] },
  { folder: 'config', values: ['knowledge', 'text'], types: folders },
  { folder: 'app', values: [...core, ...adapters] },
];

const importsOnly = (files, allowed, types = []) => ({
  files,
  rules: {
    '@typescript-eslint/no-restricted-imports': [
      'error',
      {
        patterns: folders
          .filter((other) => !allowed.includes(other))
          .map((other) => ({
            regex: `^(\\.\\./)+(src/)?${other}(/|$)`,
            allowTypeImports: types.includes(other),
            message: 'See the import rule in docs/architecture.md.',
          })),
      },
    ],
  },
});

export default defineConfig(
  globalIgnores(['dist', 'build', 'coverage', '.serverless', '.tools']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['src/sandbox/page/**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['src/**/*.ts', 'handlers/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { local: { rules: { 'no-circles': noCircles } } },
    rules: {
      'local/no-circles': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    // A status message is anyone's text, of any length, so every pattern must take linear time.
    files: ['src/**/*.{ts,js}', 'handlers/**/*.ts'],
    plugins: { regexp },
    rules: {
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': ['error', { report: 'potential' }],
    },
  },
  layers.map(({ folder, values, types }) => importsOnly([`src/${folder}/**/*.ts`], [folder, ...values], types)),
  importsOnly(['handlers/**/*.ts'], [...core, ...adapters, 'app']),
);
