import { isUtf8 } from 'node:buffer';
import { InputError } from '../ports/input-error';

/** About ten times the JSON status of a model with 15,000 units. */
export const MAX_INPUT_BYTES = 64 * 1024 * 1024;

export const MAX_INPUT_LINES = 2_000_000;

export function refuseIfTooLarge(bytes: number): void {
  if (bytes > MAX_INPUT_BYTES) throw new InputError(`The input is over the limit of ${MAX_INPUT_BYTES / 2 ** 20} MB.`);
}

/** PowerShell redirects output as UTF-16. With no byte order mark, the zero half of an ASCII character gives it away. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

function decodeBytes(bytes: Uint8Array): string {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) throw new InputError('The input is compressed. Run gunzip on it first.');
  const encoding = encodingOf(bytes);
  const isLegacy = encoding === 'utf-8' && !isUtf8(bytes);
  return new TextDecoder(isLegacy ? 'windows-1252' : encoding).decode(bytes);
}

/** A file or a paste as text, within the size limit and with no byte order mark. */
export function decodeText(input: string | Uint8Array): string {
  refuseIfTooLarge(input.length);
  const text = typeof input === 'string' ? input.replace(/^\uFEFF/, '') : decodeBytes(input);
  if (!/\S/.test(text)) throw new InputError('The input is empty.');
  return text;
}

/** A short piece of the input, for a message about it. */
export function excerpt(text: string): string {
  const plain = text
    .trim()
    .slice(0, 200)
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ');
  return `"${plain.length > 60 ? `${plain.slice(0, 59).replace(/[\uD800-\uDBFF]$/, '')}…` : plain}"`;
}
