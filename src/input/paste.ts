import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../ports/input-error';
import { prefixRemover } from './prefix';
import { replaceCharacter } from './text';

export const MAX_INPUT_LINES = 2_000_000;

/** For any line but one of JSON, which the client prints whole on a single line. */
export const MAX_INPUT_LINE_LENGTH = 1_000_000;

/** How much of each end of a longer line of JSON is cleaned. */
const CLEANED_END = 1000;

/** A colour code whose escape character was lost or written out as text on the way. */
const BROKEN_COLOUR = /(?:\^\[|␛|\uFFFD)?\[\d{1,3}(?:;\d{1,3}){0,5}m/g;
const INVISIBLE = /[\u200B-\u200D\u2060\uFEFF]/g;
const ODD_SPACE = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g;
/** Columns that were padded with spaces which did not survive as text. */
const UNREADABLE_PADDING = /\uFFFD ?\uFFFD/;
const CI_TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]{8,18}Z(?: |$)/;
const QUOTING = /^ {0,4}(?:(?:>|&gt;) ?){1,8}|^ ?\|(?: |$)/;
const FENCE = /^ {0,16}(?:```|~~~)(?:[\w-]{1,20} {0,8}$)?|``` {0,8}$/g;
const SLACK_LINK = /<(?:https?|mailto|tel):[^\s<>|]{1,200}\|([^<>|]{1,200})>/g;

const PROMPT =
  /^(?:[$%❯➜] |[$#%❯]$|PS [A-Z]:|(?:\([\w.-]{1,40}\) )?\[?[\w.-]{1,40}@[\w.-]{1,80}[: ][^$#%]{0,200}[$#%](?: |$))/;
const LOG_LINE =
  /^(?:\d\d:\d\d:\d\d )?(?:ERROR|WARNING|INFO|DEBUG) |^Every [\d.,]{1,8}s: |^Connection to \S{1,200} closed/;

/** Whether any of the patterns above can match. Most lines have nothing to clean. */
const MAY_NEED_CLEANING = /[^ -;=?-Z\\-_a-}]|^ ?\||^\d{4}-/;

/** One line without what terminals, chats and mail add to it. */
export function cleanLine(line: string): string {
  if (!MAY_NEED_CLEANING.test(line)) return line;
  return (line.includes('\u001B') ? stripVTControlCharacters(line) : line)
    .replace(BROKEN_COLOUR, '')
    .replace(INVISIBLE, '')
    .replace(UNREADABLE_PADDING.test(line) ? /\uFFFD/g : ODD_SPACE, ' ')
    .replace(CI_TIMESTAMP, '')
    .replace(QUOTING, '')
    .replace(FENCE, '')
    .replace(SLACK_LINK, '$1');
}

function cleanLongLine(line: string, index: number): string {
  const [start, end] = [line.slice(0, CLEANED_END), line.slice(-CLEANED_END)];
  if (start.includes('{"')) return cleanLine(start) + line.slice(CLEANED_END, -CLEANED_END) + cleanLine(end);
  const limit = MAX_INPUT_LINE_LENGTH.toLocaleString('en');
  throw new InputError(`Line ${index + 1} is over the limit of ${limit} characters.`);
}

export function refuseIfTooManyLines(count: number): void {
  if (count > MAX_INPUT_LINES) {
    throw new InputError(`The input is over the limit of ${MAX_INPUT_LINES.toLocaleString('en')} lines.`);
  }
}

/**
 * The lines of a paste, without what terminals, chats, mail and loggers add to them. Every line keeps its number.
 * Cleaning is slow, so a reader that may refuse the input by its start asks for only the first `most`.
 */
export function pastedLines(text: string, most = MAX_INPUT_LINES): string[] {
  const pasted = text.split(text.includes('\r') ? /\r{0,2}\n|\r/ : '\n', MAX_INPUT_LINES + 1);
  refuseIfTooManyLines(pasted.length);
  const lines = pasted
    .slice(0, most)
    .map((line, index) => (line.length > MAX_INPUT_LINE_LENGTH ? cleanLongLine(line, index) : cleanLine(line)));
  return lines.map(prefixRemover(lines));
}

export function isPrompt(line: string): boolean {
  return PROMPT.test(line.trim());
}

/** A shell prompt, or a line that the client, `watch` or `ssh` printed around the output. */
export function isTerminalNoise(line: string): boolean {
  return isPrompt(line) || LOG_LINE.test(line.trim());
}

export function straightenQuotes(text: string): string {
  if (!/[“”„‘’]/.test(text)) return text;
  const straight = Object.entries({ '“': '"', '”': '"', '„': '"', '‘': "'", '’': "'" });
  return straight.reduce((now, [curly, quote]) => replaceCharacter(now, curly, quote), text);
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
