const codes = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Style = keyof typeof codes;
export type Paint = (style: Style, text: string) => string;

/** Control characters, and those that reverse the direction of text or hide it. */
const UNSAFE = /[\p{Cc}\u061C\u200B\u200E\u200F\u2028-\u202E\u2066-\u2069\uFEFF]/gu;

/** Text from a model, as one line that a terminal can only print. */
export function inert(text: string): string {
  return text.replace(/[\t\n\r]+/g, ' ').replace(UNSAFE, '\uFFFD');
}

/** JSON.stringify leaves some of those characters as they are. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/[\u007F-\uFEFF]/g, (character) =>
    character.search(UNSAFE) < 0 ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function paintFor(stream: { readonly isTTY?: boolean }, environment = process.env): Paint {
  if (!stream.isTTY || environment.NO_COLOR || environment.TERM === 'dumb') return (_, text) => text;
  return (style, text) => `\u001B[${codes[style]}m${text}\u001B[0m`;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** On standard error, so that standard output holds only the report. */
export function printProgress(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}
