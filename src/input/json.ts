import { InputError } from '../ports/input-error';
import { BadSyntax } from './bad-syntax';
import { straightenQuotes } from './paste';
import { countOf, excerpt, replaceCharacter } from './text';

export const MAX_JSON_NESTING = 100;

/**
 * Measuring the depth of a large status would add a third to its time. Below both of these, no depth can exhaust the
 * memory, so only the start is measured.
 */
const HARMLESS = { length: 12_000_000, lists: 300_000 };
const SAMPLE_LENGTH = 10_000;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** Where the value that opens the text ends, if it does. Throws an `InputError` if it is nested too deeply. */
function endOfValue(text: string): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) inString = !inString;
    else if (inString) at += Number(code === BACKSLASH);
    else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
      if (--depth === 0) return at + 1;
    } else if ((code === OPEN_OBJECT || code === OPEN_LIST) && ++depth > MAX_JSON_NESTING) {
      throw new InputError(`The JSON is nested over ${MAX_JSON_NESTING} deep.`);
    }
  }
  return undefined;
}

/** The value of a text that is one JSON object or list and nothing else; otherwise `undefined`. */
export function parseCleanJson(text: string): unknown {
  if (!/^\s*[{[]/.test(text)) return undefined;
  // Each colour code has a bracket that nothing closes, which would count as nesting.
  if (text.includes('\u001B')) return undefined;
  const isHarmless = text.length < HARMLESS.length && countOf('[', text, HARMLESS.lists) < HARMLESS.lists;
  if (isHarmless) endOfValue(text.slice(0, SAMPLE_LENGTH));
  else if (endOfValue(text) === undefined) return undefined;
  try {
    // A web page turns spaces into non-breaking ones, even inside strings.
    return JSON.parse(replaceCharacter(text, '\u00A0', ' '));
  } catch {
    return undefined;
  }
}

export function opensJson(line: string): boolean {
  return /^(?:\[\s*)?\{\s*(?:["“]|$)|^\[$/.test(line.trim());
}

/** The client prints JSON on one line, which a terminal breaks into pieces of equal width. */
function rejoin(lines: readonly string[]): string {
  const width = lines[0]?.length ?? 0;
  const last = lines.findIndex((line) => line.length !== width);
  if (width < 40 || endOfValue(lines[0] ?? '') !== undefined) return lines.join('\n');
  const end = last < 0 ? lines.length : last + 1;
  return [lines.slice(0, end).join(''), ...lines.slice(end)].join('\n');
}

function syntaxError(error: unknown, text: string, lineAt: (offset: number) => number): InputError {
  const reason = error instanceof Error ? error.message : '';
  // V8 gives either a position or the few characters around the fault.
  const position = /at position (\d+)/.exec(reason)?.[1];
  const around = /, (?:\.\.\.)?"(.+)"(?:\.\.\.)? is not valid JSON$/s.exec(reason)?.[1] ?? '';
  const offset = position === undefined ? Math.max(text.indexOf(around), 0) + (around.length >> 1) : Number(position);
  const near = excerpt(text.slice(Math.max(offset - 20, 0), offset + 20));
  return new BadSyntax(`Line ${lineAt(offset)} is not valid JSON`, `, near ${near}`);
}

/** The one JSON value that starts at the line `start`, whatever is printed before and after it. */
export function parseJsonLines(lines: readonly string[], start: number): unknown {
  const joined = rejoin(lines.slice(start));
  const text = /^[\s[{]*“/.test(joined) ? straightenQuotes(joined) : joined;
  const lineAt = (offset: number): number => start + text.slice(0, offset).split('\n').length;
  const end = endOfValue(text);
  if (end === undefined) {
    const line = lines.findLastIndex((each) => each.trim() !== '') + 1;
    throw new InputError(
      `The JSON stops at line ${line} before it is complete: it is cut short, or a quote or bracket is missing. Save the whole output to a file.`,
    );
  }
  let value: unknown;
  try {
    value = JSON.parse(text.slice(0, end));
  } catch (error) {
    throw syntaxError(error, text, lineAt);
  }
  const more = text.slice(end).search(/[{}]|["”]:/);
  if (more >= 0) throw new InputError(`Line ${lineAt(end + more)} has more JSON after the first value. Give just one.`);
  return value;
}
