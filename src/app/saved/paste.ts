import type { Keep } from '../../juju/log/keeper';
import type { Pasted } from '../../operations/bot';
import type { Upload } from '../../ports/chat';
import { SavedFiles } from './files';

/** A worker has less time than a person's terminal. */
const ALWAYS_UNPACKED = 256 * 2 ** 20;

/** The models that a message, or its files, show. `readAt` is the time, for those that have ages and no date. */
export async function readPaste(uploads: readonly Upload[], readAt: number, keep?: Keep): Promise<Pasted> {
  const files = new SavedFiles(keep, ALWAYS_UNPACKED);
  for (const { name, content } of uploads) await files.addFile({ path: name, content });
  // Nobody chose what else the message has attached.
  files.passOverUnknown();
  return files.models(readAt);
}
