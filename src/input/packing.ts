/** What the first bytes of each kind of archive are, and where they stand. */
const MAGIC = [
  ['gzip', 0, '\x1F\x8B'],
  ['xz', 0, '\xFD7zXZ\0'],
  ['zip', 0, 'PK\x03\x04'],
  ['tar', 257, 'ustar'],
] as const;

export type Packing = (typeof MAGIC)[number][0];

export const MAGIC_BYTES = 262;

export function packingOf(start: Uint8Array): Packing | undefined {
  const text = String.fromCharCode(...start.subarray(0, MAGIC_BYTES));
  return MAGIC.find(([, at, magic]) => text.startsWith(magic, at))?.[0];
}
