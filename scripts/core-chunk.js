// esbuild makes a file for each set of lazy imports that share some code, which for the diagnosis is some forty files,
// and Node takes over a millisecond to open each. Here every lazy import also imports the core, so that it is one file.
import { join, sep } from 'node:path';

const NAMESPACE = 'with-core';
const source = join(import.meta.dirname, '../src');
const core = join(source, 'cli/file.ts');

export const coreChunk = {
  name: NAMESPACE,
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) =>
      kind === 'dynamic-import' && resolveDir.startsWith(source + sep)
        ? { path: join(resolveDir, path).slice(source.length + 1), namespace: NAMESPACE }
        : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => ({
      contents: `import ${JSON.stringify(core)}; export * from ${JSON.stringify(join(source, path))};`,
      resolveDir: source,
    }));
  },
};
