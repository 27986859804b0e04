/** A file in a folder or an archive. It is read only as far as someone asks, and only until the next is taken. */
export interface Entry {
  /** Its path within the folder or archive. */
  readonly name: string;
  readonly size: number;
  /** Its first bytes: at least `length` of them, if it has so many. */
  start(length: number): Promise<Uint8Array>;
  /** Its last `length` bytes, or all if it has fewer. Nothing can be read after this. */
  end(length: number): Promise<Uint8Array>;
  /** For an entry that may be an archive in its turn: its path on the disk, or its bytes as they come. */
  readonly packed?: () => string | AsyncIterable<Uint8Array>;
}
