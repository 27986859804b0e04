export type Stream = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Bytes that come once, in order, such as those of a file in an archive. */
export class Chunks {
  #iterator: AsyncIterator<Uint8Array> | Iterator<Uint8Array> | undefined;
  /** Read, and not yet given away. */
  readonly #held: Uint8Array[] = [];
  #length = 0;

  /** `open` is called only if something is read. */
  constructor(private readonly open: () => Stream | Promise<Stream>) {}

  /** At least `length` bytes, if there are so many. They can still be read afterwards. */
  async start(length: number): Promise<Uint8Array> {
    while (this.#length < length && (await this.#readMore()));
    const [first] = this.#held;
    return first && first.length >= Math.min(length, this.#length) ? first : Buffer.concat(this.#held);
  }

  /** Reads to the end, and holds no more than it gives. */
  async end(length: number): Promise<Uint8Array> {
    while (await this.#readMore()) {
      while (this.#length - (this.#held[0]?.length ?? Infinity) >= length) this.#take();
    }
    const excess = Math.max(this.#length - length, 0);
    return Buffer.concat([this.#take().subarray(excess), ...this.#held.splice(0)]);
  }

  async *rest(): AsyncGenerator<Uint8Array> {
    try {
      while (this.#held.length > 0 || (await this.#readMore())) yield this.#take();
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    await this.#iterator?.return?.();
  }

  #take(): Uint8Array {
    const chunk = this.#held.shift() ?? new Uint8Array();
    this.#length -= chunk.length;
    return chunk;
  }

  async #readMore(): Promise<boolean> {
    if (!this.#iterator) {
      const stream = await this.open();
      this.#iterator = Symbol.asyncIterator in stream ? stream[Symbol.asyncIterator]() : stream[Symbol.iterator]();
    }
    const next = await this.#iterator.next();
    if (next.done) return false;
    this.#held.push(next.value);
    this.#length += next.value.length;
    return true;
  }
}
