import { statSync } from 'node:fs';
import { LimitError, SavedFiles } from '../app/saved/files';
import type { Flag } from '../app/saved/piece';
import { toUtc } from '../input/time';
import type { Keep } from '../juju/log/keeper';
import { InputError } from '../ports/input-error';
import { nameOfInput, openBytes, reasonOf } from './read-input';

export interface FilesOptions extends Partial<Record<Flag, readonly string[]>> {
  readonly now?: string;
}

const FLAGS: readonly Flag[] = ['pods', 'events', 'nodes', 'log'];

function parseNow(now: string): string {
  const problem = `--now takes a time with its zone, such as 2024-05-01T12:00:00Z, and "${now}" is not one.`;
  let time: string | undefined;
  try {
    time = toUtc(now);
  } catch (error) {
    throw new InputError(problem, { cause: error });
  }
  if (time === undefined) throw new InputError(problem);
  return time;
}

async function addPath(files: SavedFiles, path: string, flag: Flag | undefined): Promise<void> {
  const origin = { path: nameOfInput(path), flag };
  try {
    const stats = path === '-' ? undefined : statSync(path);
    if (stats?.isDirectory() && !flag) await files.addFolder(path.replace(/(?<=.)\/$/, ''));
    else await files.addFile({ ...origin, content: await openBytes(path) }, stats?.isFile() ? path : undefined);
  } catch (error) {
    if (error instanceof LimitError) throw new InputError(`${origin.path}: ${error.message}`);
    files.addFailure(origin, reasonOf(error));
  }
}

/** The models that files, folders and archives show. Throws an `InputError` if there is none. */
export async function readFiles(
  paths: readonly string[],
  options: FilesOptions,
  keep?: Keep,
): Promise<ReturnType<SavedFiles['models']>> {
  const now = options.now === undefined ? undefined : parseNow(options.now);
  const inputs = [
    ...paths.map((path) => ({ path, flag: undefined })),
    ...FLAGS.flatMap((flag) => (options[flag] ?? []).map((path) => ({ path, flag }))),
  ];
  if (inputs.filter(({ path }) => path === '-').length > 1) {
    throw new InputError('Only one of the files can be read from standard input.');
  }
  const files = new SavedFiles(keep);
  for (const { path, flag } of inputs) await addPath(files, path, flag);
  return files.models(Date.now(), now);
}
