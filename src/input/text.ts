import { stripVTControlCharacters } from 'node:util';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../ports/input-error';
import { maskSecrets } from '../text/mask';

/** About ten times the JSON status of a model with 15,000 units. */
export const MAX_INPUT_BYTES = 64 * 1024 * 1024;

/** Enough of a file to tell what it is. */
export const START_BYTES = 16_384;

/** Small, since a piece that outlives a garbage collection makes Node enlarge its heap. */
const PIECE_LENGTH = 16_384;

// eslint-disable-next-line no-control-regex -- these are what it looks for
const CONTROLS = /[\x01-\x07\x0E-\x1A\x1C-\x1F]/g;

export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_INPUT_BYTES) throw new InputError(`The input is over the limit of ${MAX_INPUT_BYTES / 2 ** 20} MB.`);
}

/** How often a character occurs, counted no further than `most`. */
export function countOf(character: string, text: string, most = Infinity): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && count < most; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** `replaceAll` holds some 60 bytes for each match, which for a large input is more than the heap. */
export function replaceCharacter(text: string, character: string, replacement: string): string {
  if (!text.includes(character)) return text;
  const pieces: string[] = [];
  for (let at = 0; at < text.length; at += PIECE_LENGTH) {
    pieces.push(
      text
        .slice(at, at + PIECE_LENGTH)
        .split(character)
        .join(replacement),
    );
  }
  return pieces.join('');
}

/** Bytes in memory, or a file that is read where it is asked for. */
export interface Bytes {
  readonly length: number;
  subarray(start: number, end: number): Uint8Array;
}

/** A tenth of packed data is control characters that no terminal prints. */
function isBinary(start: string): boolean {
  return (start.match(CONTROLS)?.length ?? 0) > Math.max(start.length / 20, 20);
}

function refuseUnreadable(input: string | Bytes): void {
  refuseIfTooLarge(input.length);
  if (typeof input === 'string') return;
  if (isBinary(legacyHookDecode(input.subarray(0, START_BYTES))))
    throw new InputError(
      'The input is not text, or a tar or zip archive. If it is packed in another way, unpack it first.',
    );
}

/** A file or a paste as text, within the size limit, with no byte order mark and no NUL. */
export function decodeText(input: string | Bytes): string {
  refuseUnreadable(input);
  const decoded =
    typeof input === 'string' ? input.replace(/^\uFEFF/, '') : legacyHookDecode(input.subarray(0, input.length));
  const text = replaceCharacter(decoded, '\0', '');
  if (!/\S/.test(text)) throw new InputError('The input is empty.');
  return text;
}

/** The start of a file as text, without colours. It is empty for a file that is not text. */
export function startOf(input: string | Bytes): string {
  const start =
    typeof input === 'string' ? input.slice(0, START_BYTES) : legacyHookDecode(input.subarray(0, START_BYTES));
  return isBinary(start) ? '' : stripVTControlCharacters(start);
}

/**
 * The same text, piece by piece, for a log: decoded whole it would take up to three times its size in memory, and
 * `legacyHookDecode` does not stream. A piece may end anywhere in a line.
 */
export function* decodePieces(input: string | Bytes): Generator<string> {
  refuseUnreadable(input);
  const bytes = typeof input === 'string' ? Buffer.from(input) : input;
  const decoder = new TextDecoder(getBOMEncoding(bytes.subarray(0, 3)) ?? 'utf-8');
  for (let at = 0; at < bytes.length; at += PIECE_LENGTH) {
    yield replaceCharacter(decoder.decode(bytes.subarray(at, at + PIECE_LENGTH), { stream: true }), '\0', '');
  }
}

/** A short piece of the input, for a message about it. */
export function excerpt(text: string): string {
  const plain = maskSecrets(text.trim().slice(0, 1000)).replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ');
  return `"${plain.length > 60 ? `${plain.slice(0, 59).replace(/[\uD800-\uDBFF]$/, '')}…` : plain}"`;
}

/** The same for a name that is refused, with the spaces and unseen characters that may be what is wrong with it. */
export function quotedName(name: string): string {
  const shown = (character: string): string =>
    `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`;
  return excerpt(maskSecrets(name.slice(0, 1000)).replace(/^ | $|[^\S ]|\p{C}/gu, shown));
}
