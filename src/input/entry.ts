/** A file in a folder or an archive. It is read only as far as someone asks, and only until the next is taken. */
export interface Entry {
  /** With the path of its folder or archive before it. */
  readonly path: string;
  readonly size: number;
  /** Its first bytes: at least `length` of them, if it has so many. */
  start(length: number): Promise<Uint8Array>;
  /** Its last `length` bytes, or all if it has fewer. Nothing can be read after this. */
  end(length: number): Promise<Uint8Array>;
}
