import { statSync } from 'node:fs';
import { readFound } from '../app/saved/found-files';
import { savedModels, type SavedModels } from '../app/saved/models';
import type { Failure, Flag, Piece } from '../app/saved/piece';
import { readFile } from '../app/saved/read-file';
import { entriesOfFolder } from '../input/folder';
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

async function readPath(path: string, flag: Flag | undefined, keep?: Keep): Promise<(Piece | Failure)[]> {
  const origin = { path: nameOfInput(path), flag };
  try {
    if (path !== '-' && !flag && statSync(path).isDirectory()) return await readFound(entriesOfFolder(path), keep);
    return readFile({ ...origin, content: await openBytes(path) }, keep);
  } catch (error) {
    return [{ origin, reason: reasonOf(error) }];
  }
}

/** The models that files and folders show. Throws an `InputError` if there is none. */
export async function readFiles(paths: readonly string[], options: FilesOptions, keep?: Keep): Promise<SavedModels> {
  const now = options.now === undefined ? undefined : parseNow(options.now);
  const inputs = [
    ...paths.map((path) => ({ path, flag: undefined })),
    ...FLAGS.flatMap((flag) => (options[flag] ?? []).map((path) => ({ path, flag }))),
  ];
  if (inputs.filter(({ path }) => path === '-').length > 1) {
    throw new InputError('Only one of the files can be read from standard input.');
  }
  const read: (Piece | Failure)[][] = [];
  for (const { path, flag } of inputs) read.push(await readPath(path, flag, keep));
  return savedModels(read.flat(), Date.now(), now);
}
