import { closeSync, openSync, readdirSync, readSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import type { Entry } from './entry';

export function readPart(path: string, start: number, end: number): Buffer {
  const [file, part] = [openSync(path, 'r'), Buffer.allocUnsafe(end - start)];
  try {
    return part.subarray(0, readSync(file, part, { position: start }));
  } finally {
    closeSync(file);
  }
}

/** Nobody named what is in a folder, so a part that is closed to us is passed over like any other of no use. */
function unlessClosed<Value>(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof Error && 'code' in error && /^E(?:ACCES|PERM|NOENT)$/.test(String(error.code)))
      return otherwise;
    throw error;
  }
}

function entryAt(folder: string, name: string): Entry {
  const path = join(folder, name);
  const size = unlessClosed(() => statSync(path).size, 0);
  const read = (start: number, end: number): Promise<Uint8Array> =>
    Promise.resolve(unlessClosed(() => readPart(path, start, end), Buffer.alloc(0)));
  return {
    name,
    size,
    packed: () => path,
    start: (length) => read(0, Math.min(length, size)),
    end: (length) => read(Math.max(size - length, 0), size),
  };
}

/** The plain files under a folder, by name. No link is followed, and no device or pipe is opened. */
export function* entriesOfFolder(folder: string, below = ''): Generator<Entry> {
  const list = (): Dirent[] => readdirSync(join(folder, below), { withFileTypes: true });
  const children = below === '' ? list() : unlessClosed(list, []);
  for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (child.isFile()) yield entryAt(folder, below + child.name);
    else if (child.isDirectory()) yield* entriesOfFolder(folder, `${below}${child.name}/`);
  }
}
