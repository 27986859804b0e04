// Compiles the YAML files of src/knowledge into the module `virtual:knowledge`, so that none is parsed at start-up.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { load } from 'js-yaml';
import { prettifyError } from 'zod';

const MODULE = 'virtual:knowledge';
const folder = join(import.meta.dirname, '../src/knowledge');

/** The schemas are TypeScript, and this runs on plain Node. */
async function importSchemas() {
  const built = await build({
    entryPoints: [join(folder, 'schema.ts')],
    bundle: true,
    format: 'esm',
    alias: { zod: import.meta.resolve('zod') },
    external: ['file:*'],
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(built.outputFiles[0].text)}`);
}

function read(schema, path) {
  const result = schema.safeParse(load(readFileSync(join(folder, path), 'utf8'), { filename: path }));
  if (!result.success) throw new Error(`src/knowledge/${path} is wrong:\n${prettifyError(result.error)}`);
  return result.data;
}

const filesIn = (name) =>
  readdirSync(join(folder, name))
    .sort()
    .map((file) => `${name}/${file}`);

/** The YAML files, as their schemas parse them. */
async function readKnowledge() {
  const { familySchema, wordingSchema, vocabularySchema, topicsSchema, logRulesSchema } = await importSchemas();
  const libraries = filesIn('libraries').map((path) => read(wordingSchema, path));
  const { rules: vocabulary, harmless, standIns } = read(vocabularySchema, 'vocabulary.yaml');
  return {
    families: filesIn('charms').map((path) => read(familySchema, path)),
    libraries: libraries.flatMap(({ rules }) => rules),
    actions: Object.assign({}, ...libraries.map(({ actions }) => actions)),
    vocabulary,
    harmless,
    standIns,
    ...read(topicsSchema, 'topics.yaml'),
    logLines: filesIn('log-lines').flatMap((path) => read(logRulesSchema, path).rules),
    bugs: read(logRulesSchema, 'juju-bugs.yaml').rules,
  };
}

async function compile(leftOut) {
  const parts = Object.entries(await readKnowledge()).map(([name, value]) => {
    const json = JSON.stringify(JSON.stringify(value, (key, each) => (leftOut.includes(key) ? undefined : each)));
    return `get ${name}() { return (parsed.${name} ??= JSON.parse(${json})); }`;
  });
  return `const parsed = {};\nexport const knowledge = { ${parts.join(',\n')} };`;
}

/** Only tests read these, and the program starts sooner without them. */
const FOR_TESTS = ['examples', 'lookAlikes'];

export const esbuildKnowledge = {
  name: 'knowledge',
  setup(bundler) {
    bundler.onResolve({ filter: /^virtual:knowledge$/ }, () => ({ path: MODULE, namespace: 'knowledge' }));
    bundler.onLoad({ filter: /^/, namespace: 'knowledge' }, async () => ({
      contents: await compile(['shared', ...FOR_TESTS]),
    }));
  },
};

const rollupPlugin = (leftOut) => ({
  name: 'knowledge',
  resolveId: { filter: { id: /^virtual:knowledge$/ }, handler: () => `\0${MODULE}` },
  load: { filter: { id: /virtual:knowledge$/ }, handler: () => compile(leftOut) },
});

export const viteKnowledge = rollupPlugin(['shared']);
export const rolldownKnowledge = rollupPlugin(['shared', ...FOR_TESTS]);
