// Takes in files, folders and archives one after another, within limits for them all.
import type { Packed } from '../../input/archive';
import type { Entry } from '../../input/entry';
import { entriesOfFolder } from '../../input/folder';
import { MAGIC_BYTES, packingOf } from '../../input/packing';
import { MAX_INPUT_BYTES, START_BYTES, startOf } from '../../input/text';
import type { Keep } from '../../juju/log/keeper';
import { InputError } from '../../ports/input-error';
import { LogEnds } from './log-ends';
import { savedModels, type SavedModels } from './models';
import type { Failure, Origin, Piece, SavedFile } from './piece';
import { readFile } from './read-file';
import { usedLine } from './used';
import { isNamedAsArchive, mayOpen, useOf } from './worth-reading';

const MB = 2 ** 20;

export const MAX_FOUND_FILES = 500_000;

/** Of statuses, lists and whatever else is read whole. */
const MAX_FOUND_BYTES = 512 * MB;

const MAX_UNPACKED_BYTES = 32_768 * MB;

/** Logs pack to a twentieth or so. */
const MAX_EXPANSION = 200;

const megabytes = (bytes: number): string => `${Math.ceil(bytes / MB).toLocaleString('en')} MB`;

/** Nothing is made of a folder or an archive that is past a limit, where one that is damaged gives what it can. */
export class LimitError extends InputError {}

function withinLimit(amount: number, limit: number, worded: string): void {
  if (amount > limit) throw new LimitError(`It is over the limit of ${worded}.`);
}

export class SavedFiles {
  #read: (Piece | Failure)[] = [];
  readonly #logs = new LogEnds();
  /** Folders and links count too. */
  #entries = 0;
  #foundFiles = 0;
  #foundBytes = 0;

  /** An archive may unpack to `alwaysUnpacked` bytes however small it is. */
  constructor(
    private readonly keep?: Keep,
    private readonly alwaysUnpacked = 2048 * MB,
  ) {}

  /** A file that someone named. `onDisk` is its path there, by which an archive is streamed. */
  async addFile(file: SavedFile, onDisk?: string): Promise<void> {
    const { content } = file;
    if (typeof content === 'string' || !packingOf(content.subarray(0, MAGIC_BYTES))) this.#add(file);
    else await this.#addArchive(file, onDisk ?? [content.subarray(0, content.length)], content.length);
  }

  /** Forgets the files that look like nothing that can be read, unless there are no others. */
  passOverUnknown(): void {
    const known = this.#read.filter((each) => 'kind' in each || each.takenFor);
    if (known.length > 0) this.#read = known;
  }

  addFolder(path: string): Promise<void> {
    return this.#addEntries(path, entriesOfFolder(path));
  }

  addFailure(origin: Origin, reason: string): void {
    this.#read.push({ origin, reason });
  }

  /** `note` says which files of the folders and archives were used. See `savedModels` for the rest. */
  models(readAt: number, now?: string): SavedModels & { readonly note?: string } {
    for (const log of this.#logs.files()) this.#add({ ...log, isFound: true });
    const models = savedModels(this.#read, readAt, now);
    return this.#foundFiles === 0 ? models : { ...models, note: usedLine(models, this.#foundFiles, this.#logs.cutTo) };
  }

  #add(file: SavedFile): void {
    for (const each of readFile(file, this.keep)) this.#read.push(each);
  }

  async #addArchive({ path, isFound, flag }: Origin, packed: Packed, size: number): Promise<void> {
    const most = Math.min(Math.max(size * MAX_EXPANSION, this.alwaysUnpacked), MAX_UNPACKED_BYTES);
    const limit = `${megabytes(most)} unpacked, for an archive of ${megabytes(size)}`;
    const { openArchive } = await import('../../input/archive');
    try {
      const content = await openArchive(packed, (bytes) => {
        withinLimit(bytes, most, limit);
      });
      if (content instanceof Uint8Array) this.#add({ path: path.replace(/\.[gx]z$/, ''), isFound, flag, content });
      else await this.#addEntries(path, content);
    } catch (error) {
      if (error instanceof LimitError || !(error instanceof Error)) throw error;
      const reason =
        error instanceof InputError
          ? error.message
          : `The archive is damaged or cut short, or is packed with an unusual option (${error.message}).`;
      // What came before the damage has been read, and the rest may have held a status.
      this.#read.push({ origin: { path, isFound, flag }, reason, takenFor: 'status' });
    }
  }

  async #addEntries(within: string, entries: AsyncIterable<Entry> | Iterable<Entry>): Promise<void> {
    for await (const entry of entries) {
      withinLimit(++this.#entries, MAX_FOUND_FILES, `${MAX_FOUND_FILES.toLocaleString('en')} files`);
      if (entry.size === 0) continue;
      this.#foundFiles++;
      if (mayOpen(entry.name)) await this.#addEntry(`${within}/${entry.name}`, entry);
    }
  }

  async #addEntry(path: string, entry: Entry): Promise<void> {
    const [origin, { size, packed }] = [{ path, isFound: true }, entry];
    const start = await entry.start(START_BYTES);
    if (packed && isNamedAsArchive(path) && packingOf(start)) return this.#addArchive(origin, packed(), size);
    const use = useOf(startOf(start));
    if (use === 'log' || (use === 'job log' && size > MAX_INPUT_BYTES)) await this.#logs.add(path, entry);
    else if (use === 'status' && size > MAX_INPUT_BYTES) {
      this.#read.push({ origin, reason: `It is over the limit of ${megabytes(MAX_INPUT_BYTES)}.`, takenFor: use });
    } else if (use !== undefined && size <= MAX_INPUT_BYTES) {
      withinLimit((this.#foundBytes += size), MAX_FOUND_BYTES, `${megabytes(MAX_FOUND_BYTES)} of statuses and lists`);
      this.#add({ ...origin, content: await entry.end(size) });
    }
  }
}
