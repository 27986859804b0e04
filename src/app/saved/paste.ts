import type { Keep } from '../../juju/log/keeper';
import { InputError } from '../../ports/input-error';
import type { Snapshot } from '../../snapshot/snapshot';
import { savedModels } from './models';
import { readFile } from './read-file';

/** The snapshot that a message, or its files, show. `readAt` is the time, for those that have ages and no date. */
export function readPaste(inputs: readonly (string | Uint8Array)[], readAt: number, keep?: Keep): Snapshot {
  const read = inputs.flatMap((content) => readFile({ path: '', content }, keep));
  // A picture or a note beside the other files is passed over.
  const ofUse = read.filter((each) => 'kind' in each || each.takenFor);
  const [snapshot, ...others] = savedModels(ofUse.length > 0 ? ofUse : read, readAt).snapshots;
  if (snapshot && others.length === 0) return snapshot;
  throw new InputError(`There are ${others.length + 1} models here. Give one at a time.`);
}
