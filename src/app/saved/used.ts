import { basename } from 'node:path';
import { groupBy } from '../../snapshot/collections';
import { count, listOf } from '../../text/wording';
import type { SavedModels } from './models';

const NOUNS = {
  status: ['status', 'statuses'],
  log: ['log', 'logs'],
  kubectl: ['output of kubectl', 'outputs of kubectl'],
  evidence: ['other output of juju', 'other outputs of juju'],
} as const;

/** sos names a file after its whole command, whose end tells most. */
const endOf = (name: string): string => (name.length > 40 ? `…${name.slice(-39)}` : name);

/** One line on what was of use among the `total` files of folders and archives. */
export function usedLine({ used }: SavedModels, total: number, logsCutTo: number | undefined): string {
  const found = [...used].filter(([{ isFound }]) => isFound);
  const kinds = [...groupBy(found, ([, kind]) => kind)].map(([kind, files]) => {
    const names = new Set(files.map(([{ path }]) => endOf(basename(path))));
    const [one, several] = NOUNS[kind];
    return `${count(files.length, one, several)} (${listOf([...names], 3)})`;
  });
  const cut =
    logsCutTo === undefined ? '' : ` Of a long log, only the last ${Math.ceil(logsCutTo / 1024)} kB was read.`;
  return `Used ${found.length} of ${count(total, 'file')}${kinds.length > 0 ? ':' : ''}${kinds.map((each) => ` ${each}`).join()}.${cut}`;
}
