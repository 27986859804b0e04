// A folder or an archive may hold thousands of files and gigabytes of logs, of which little is of use.
import type { Entry } from '../../input/entry';
import { MAX_INPUT_BYTES, START_BYTES, startOf } from '../../input/text';
import type { Keep } from '../../juju/log/keeper';
import { InputError } from '../../ports/input-error';
import type { Failure, Piece } from './piece';
import { firstReaderOf, readFile } from './read-file';
import { readers, type Reader } from './readers';

export const MAX_FOUND_FILES = 1_000_000;

/** Of statuses, lists and whatever else is read whole. */
export const MAX_FOUND_BYTES = 512 * 2 ** 20;

/** The logs share this. A short one is read whole, and of the others only the end. */
export const MAX_FOUND_LOG_BYTES = 32 * 2 ** 20;

/** A job's log may show a status only far down, so it is told by how GitHub Actions or pytest starts one. */
const JOB_LOG = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z |= test session starts =/;

/** Other programs print tracebacks too, and their logs lie beside Juju's. */
const JUJU_LOG = /\b(?:juju[.-]|unit\.[a-z])|\[(?:container-agent|pebble)\]/;

/** A charm's own source and tests hold samples of everything. */
const CHARM_FILE = /(?:^|\/)var\/lib\/juju\/|\/(?:\.git|node_modules|site-packages)\//;

function readerOf(start: string): Reader | undefined {
  if (!readers.some(({ sign }) => sign.test(start))) return undefined;
  const reader = firstReaderOf(start);
  return reader?.kind === 'log' && !JUJU_LOG.test(start) ? undefined : reader;
}

/** The ends of logs. As more come, the longest give way. */
class LogEnds {
  readonly #logs: { readonly path: string; readonly size: number; bytes: Uint8Array }[] = [];
  #held = 0;
  #most = MAX_FOUND_LOG_BYTES;

  async add(entry: Entry): Promise<void> {
    const bytes = await entry.end(this.#most);
    this.#logs.push({ path: entry.path, size: entry.size, bytes });
    this.#held += bytes.length;
    while (this.#held > MAX_FOUND_LOG_BYTES) this.#shorten();
  }

  /** A log that was cut starts at its first whole line. */
  *files(): Generator<{ path: string; content: Uint8Array }> {
    for (const { path, size, bytes } of this.#logs.splice(0)) {
      yield { path, content: bytes.length < size ? bytes.subarray(bytes.indexOf(0x0a) + 1) : bytes };
    }
  }

  #shorten(): void {
    this.#most >>= 1;
    for (const log of this.#logs.filter(({ bytes }) => bytes.length > this.#most)) {
      this.#held -= log.bytes.length - this.#most;
      // A copy, since a view would keep the whole in memory.
      log.bytes = Buffer.from(log.bytes.subarray(log.bytes.length - this.#most));
    }
  }
}

/** Reads what is of use in a folder or an archive. Throws an `InputError` past a limit. */
export async function readFound(
  entries: AsyncIterable<Entry> | Iterable<Entry>,
  keep?: Keep,
): Promise<(Piece | Failure)[]> {
  const read: (Piece | Failure)[] = [];
  const logs = new LogEnds();
  let [files, bytes] = [0, 0];
  for await (const entry of entries) {
    const { path, size } = entry;
    if (++files > MAX_FOUND_FILES) {
      throw new InputError(`It is over the limit of ${MAX_FOUND_FILES.toLocaleString('en')} files.`);
    }
    if (size === 0 || CHARM_FILE.test(path)) continue;
    const start = startOf(await entry.start(START_BYTES));
    const isJobLog = JOB_LOG.test(start);
    const reader = readerOf(start);
    if (reader?.kind === 'log' && !isJobLog) await logs.add(entry);
    else if (size > MAX_INPUT_BYTES && reader?.kind === 'status') {
      const reason = `It is over the limit of ${MAX_INPUT_BYTES / 2 ** 20} MB.`;
      read.push({ origin: { path, isFound: true }, reason, takenFor: 'status' });
    } else if (size <= MAX_INPUT_BYTES && (reader !== undefined || isJobLog)) {
      if ((bytes += size) > MAX_FOUND_BYTES) {
        throw new InputError(`Its statuses and lists are over the limit of ${MAX_FOUND_BYTES / 2 ** 20} MB.`);
      }
      for (const each of readFile({ path, isFound: true, content: await entry.end(size) }, keep)) read.push(each);
    }
  }
  for (const file of logs.files()) for (const each of readFile({ ...file, isFound: true }, keep)) read.push(each);
  return read;
}
