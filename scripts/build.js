import { cp, readFile, rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { coreChunk } from './core-chunk.js';
import { esbuildKnowledge } from './knowledge.js';
import { lightBuiltins } from './light-builtins.js';

if (process.argv.includes('--clean')) await rm('dist', { recursive: true, force: true });

const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));

await build({
  entryPoints: { 'juju-check': 'src/cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Development dependencies are inlined and pruned: zod and commander so that the program starts sooner,
  // and the AWS SDK because the versions that an install would fetch are dropping Node 20.
  external: Object.keys(dependencies),
  mainFields: ['module', 'main'],
  minify: true,
  // Inlined CommonJS packages require Node's own modules.
  banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  plugins: [coreChunk, lightBuiltins, esbuildKnowledge],
  logLevel: 'warning',
});

// The sandbox serves its page from the folder beside its own code.
await cp('src/sandbox/page', 'dist/page', { recursive: true });
