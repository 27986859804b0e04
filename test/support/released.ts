import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { scratchFolder } from './scratch';

const commits = { '0.1': '8e80f41', '0.2': '6a43114' };

const root = join(import.meta.dirname, '../..');

function archive(commit) {
  try {
    return execFileSync('git', ['archive', commit, 'src', 'scripts', 'package.json'], {
      cwd: root,
      maxBuffer: 2 ** 26,
    });
  } catch (cause) {
    throw new Error(`This test needs commit ${commit} in the checkout's history: git fetch --unshallow`, {
      cause,
    });
  }
}

/**
 * Builds these modules of a release from the project's own history, and gives all their exports. The scratch folder
 * goes when the test ends or, given `afterAll`, the file.
 *
 *     const { startStack, LocalStore } = await buildReleased('0.1', ['src/sandbox/stack', 'src/local/store']);
 */
export async function buildReleased(version: keyof typeof commits, modules: string[], atEnd = undefined) {
  const folder = scratchFolder(atEnd);
  execFileSync('tar', ['-x', '-C', folder], { input: archive(commits[version]) });
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  const outfile = join(folder, 'released.js');
  const knowledge = join(folder, 'scripts/knowledge.js');
  await build({
    stdin: { contents: modules.map((path) => `export * from './${path}';`).join('\n'), resolveDir: folder },
    outfile,
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    plugins: existsSync(knowledge) ? [(await import(knowledge)).esbuildKnowledge] : [],
    logLevel: 'error',
  });
  return import(outfile);
}
