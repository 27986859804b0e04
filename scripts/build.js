// Builds the program into dist, with its libraries inside it, so that an install fetches nothing that could suit
// one version of Node and not another.
import { chmod, cp, rm, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { rolldownKnowledge } from './knowledge.js';
import { licencesOf } from './licences.js';

if (process.argv.includes('--clean')) await rm('dist', { recursive: true, force: true });

const { output } = await build({
  input: { 'juju-check': 'src/cli/launcher.ts' },
  platform: 'node',
  transform: { target: 'node20' },
  resolve: {
    // The AWS SDK's ES modules shed the commands that are never called.
    mainFields: ['module', 'main'],
    // node-fetch asks for Node's own, whose deprecation would be printed at every start.
    alias: { punycode: fileURLToPath(import.meta.resolve('punycode/punycode.js')) },
  },
  // Optional speed-ups of ws and node-fetch.
  external: ['bufferutil', 'utf-8-validate', 'encoding'],
  plugins: [rolldownKnowledge],
  // Node starts CommonJS sooner than ES modules, and reads ASCII sooner than UTF-8.
  output: { dir: 'dist', format: 'cjs', charset: 'ascii', minify: true },
});

await writeFile('dist/package.json', '{ "type": "commonjs" }\n');
await writeFile('dist/LICENSES.txt', licencesOf(output.flatMap(({ moduleIds = [] }) => moduleIds)));
await chmod('dist/juju-check.js', 0o755);

// The sandbox serves its page from the folder beside its own code.
await cp('src/sandbox/page', 'dist/page', { recursive: true });
