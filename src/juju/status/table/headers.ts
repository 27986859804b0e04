export type Section =
  'model' | 'saas' | 'app' | 'unit' | 'machine' | 'relation' | 'old-relation' | 'storage' | 'offer' | 'other';

export interface Header {
  readonly section: Section;
  /** Where each word of the header first starts, by the word in lower case. */
  readonly columns: ReadonlyMap<string, number>;
  /** The places between columns, which are blank in every row that lines up. */
  readonly gaps: readonly number[];
}

/** A section is told by the columns after its first, since a paste often loses its first few characters. */
const signatures: readonly (readonly [Section, string])[] = [
  ['model', 'controller cloud/region'],
  ['saas', 'status store url'],
  ['app', 'version status scale'],
  ['unit', 'workload agent'],
  ['machine', 'state dns'],
  ['machine', 'state address'],
  ['relation', 'provider requirer'],
  ['relation', 'requirer interface'],
  ['old-relation', 'provides consumes'],
  ['offer', 'application charm rev'],
  ['storage', 'storage id'],
  ['other', 'meter status'],
  ['other', 'ref created'],
];

/** Every word of every header from Juju 2.0 to 4.0. */
const vocabulary = `model controller cloud/region version sla timestamp notes saas name status store url app scale charm
  channel rev os address exposed message unit workload agent machine public public-address ports state dns inst id ins-id
  series base az relation integration provider requirer interface type provides consumes offer application connected
  endpoint role storage pool mountpoint size entity meter branch ref created by`.split(/\s+/);

const mayBeHeader = new RegExp(signatures.map(([, signature]) => signature.replaceAll(' ', '\\s+')).join('|'), 'i');

const MAX_HEADER_LENGTH = 2000;

export function readHeader(line: string): Header | undefined {
  // Nearly every row has a digit, and no header does.
  if (line.length > MAX_HEADER_LENGTH || /\d/.test(line) || !mayBeHeader.test(line)) return undefined;
  const columns = new Map<string, number>();
  const words: string[] = [];
  for (const { 0: word, index } of line.toLowerCase().matchAll(/\S+/g)) {
    // The first word may have lost its start, and the last its end.
    const isLast = line.slice(index + word.length).trim() === '';
    const fits = (known: string): boolean =>
      known === word || (words.length === 0 && known.endsWith(word)) || (isLast && known.startsWith(word));
    if (!vocabulary.some(fits)) return undefined;
    words.push(word);
    if (!columns.has(word)) columns.set(word, index);
  }
  const opening = ` ${words.slice(0, 5).join(' ')} `;
  const [section] = signatures.find(([, signature]) => opening.includes(` ${signature} `)) ?? [];
  const gaps = [...columns.values()].filter((start) => line.endsWith('  ', start)).map((start) => start - 1);
  return section && { section, columns, gaps };
}
