import { cp, rm } from 'node:fs/promises';
import { build } from 'esbuild';

if (process.argv.includes('--clean')) await rm('dist', { recursive: true, force: true });

await build({
  entryPoints: { 'juju-check': 'src/cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});

// The sandbox serves its page from the folder beside its own code.
await cp('src/sandbox/page', 'dist/page', { recursive: true });
