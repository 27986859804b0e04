// Builds the three functions' bundles.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { stringify } from 'yaml';

const root = join(import.meta.dirname, '..');

export const lambdaOptions = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node24',
  // The AWS SDK's ES modules shed the commands that are never called.
  mainFields: ['module', 'main'],
  // Bolt is CommonJS, and needs a `require` for Node's own modules.
  banner: { js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);" },
  metafile: true,
  logLevel: 'warning',
};

/** Runs `loadSite`, which is TypeScript, from plain Node. */
export async function readSite(path) {
  const folder = await mkdtemp(join(tmpdir(), 'juju-check-'));
  try {
    const outfile = join(folder, 'site.mjs');
    await build({ ...lambdaOptions, target: 'node20', entryPoints: ['src/config/site.ts'], outfile });
    const { loadSite } = await import(pathToFileURL(outfile).href);
    return loadSite(path);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Leaves `NAME/index.mjs` for each function in `outdir`, and gives esbuild's metafiles by name. */
export async function bundleHandlers(config, outdir) {
  const metafiles = {};
  for (const name of ['slack', 'worker', 'schedule']) {
    const folder = join(outdir, name);
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    const outfile = join(folder, 'index.mjs');
    metafiles[name] = (await build({ ...lambdaOptions, entryPoints: [`handlers/${name}.ts`], outfile })).metafile;
    // The certificate authorities are inside it by now, so it needs no other file.
    const yaml = stringify(config, { aliasDuplicateObjects: false });
    if (name !== 'slack') await writeFile(join(folder, 'juju-check.yaml'), yaml);
  }
  return metafiles;
}
