// Spares the program's start-up the parts of Node that it does not use.
const NAMESPACE = 'light-builtin';

/** Imported as ES modules, these load everything that they export, such as streams and `parseArgs`. */
const REQUIRED = /^node:(?:fs|util|buffer)$/;

/** Commander requires it for subcommands that are programs of their own, and we have none. */
const CHILD_PROCESS = `exports.spawn = (...args) => process.getBuiltinModule('node:child_process').spawn(...args);`;

/** An export that nothing imports is dropped, and so never read. */
function exportsOf(path) {
  const names = Object.keys(process.getBuiltinModule(path));
  const lines = names.map((name) => `export const ${name} = /* @__PURE__ */ builtin('${name}');`);
  return [`const builtin = (name) => process.getBuiltinModule('${path}')[name];`, ...lines].join('\n');
}

export const lightBuiltins = {
  name: NAMESPACE,
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind, importer }) => {
      const isLightened =
        kind === 'import-statement'
          ? REQUIRED.test(path)
          : path === 'node:child_process' && importer.includes('commander');
      return isLightened ? { path, namespace: NAMESPACE } : undefined;
    });
    bundler.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => ({
      contents: REQUIRED.test(path) ? exportsOf(path) : CHILD_PROCESS,
    }));
  },
};
