import type { Entry } from '../../input/entry';

/** The logs of a folder or an archive share this. A short one is read whole, and of the others only the end. */
export const MAX_FOUND_LOG_BYTES = 32 * 2 ** 20;

/** The ends of logs. As more come, the longest give way. */
export class LogEnds {
  readonly #logs: { readonly path: string; readonly size: number; bytes: Uint8Array }[] = [];
  #held = 0;
  #most = MAX_FOUND_LOG_BYTES;

  /** How much is kept of each log, where that is not the whole of every one. */
  get cutTo(): number | undefined {
    return this.#logs.some(({ size }) => size > this.#most) ? this.#most : undefined;
  }

  async add(path: string, entry: Entry): Promise<void> {
    const bytes = await entry.end(this.#most);
    this.#logs.push({ path, size: entry.size, bytes });
    this.#held += bytes.length;
    while (this.#held > MAX_FOUND_LOG_BYTES) this.#shorten();
  }

  /** A log that was cut starts at its first whole line. */
  files(): { path: string; content: Uint8Array }[] {
    return this.#logs.map(({ path, size, bytes }) => ({
      path,
      content: bytes.length < size ? bytes.subarray(bytes.indexOf(0x0a) + 1) : bytes,
    }));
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
