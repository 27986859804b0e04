import { savedModels } from '../../src/app/saved/models';
import { readFile } from '../../src/app/saved/read-file';

/** The first model that these texts show. */
export function snapshotOfTexts(texts, readAt) {
  const read = texts.flatMap((content) => readFile({ path: '', content }));
  return savedModels(read, readAt).snapshots[0];
}
