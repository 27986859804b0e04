import { withoutArguments } from './failed-commands';
import { maskRandomTokens } from './random-tokens';
import { NAME_BEFORE_VALUE, secretKinds, VALUE_AFTER_NAME } from './secrets';
import { shorten } from './wording';

/** A longer line of a log is cut. */
export const MAX_LINE_LENGTH = 1000;

/** No pattern sees more of a line than this, which bounds the work on it. */
export const MAX_SCANNED_LENGTH = 8 * MAX_LINE_LENGTH;

const MASK = '[masked]';

const KEY_BEGINS = /-----BEGIN [A-Z0-9 ]{0,40}KEY(?: BLOCK)?-----/;
const KEY_ENDS = /-----END [A-Z0-9 ]{0,40}KEY(?: BLOCK)?-----/;

function maskLine(line: string, previous = ''): string {
  const tooLong = line.length > MAX_SCANNED_LENGTH;
  // Half a secret fits no pattern, so the word that the cut falls in goes too.
  let text = tooLong ? line.slice(0, Math.max(line.lastIndexOf(' ', MAX_SCANNED_LENGTH - 1), MAX_LINE_LENGTH)) : line;
  text = withoutArguments(text);
  if (text.includes('value') && NAME_BEFORE_VALUE.test(previous.slice(-200))) {
    text = text.replace(VALUE_AFTER_NAME, `$1${MASK}`);
  }
  for (const { hint, patterns } of secretKinds) {
    if (hint.test(text)) for (const pattern of patterns) text = text.replace(pattern, `$1${MASK}`);
  }
  text = maskRandomTokens(text, MASK);
  return tooLong ? `${text}…` : text;
}

/** Replaces each PEM key, however many lines it takes, with one mask. */
function withoutKeys(lines: readonly string[]): string[] {
  const kept: string[] = [];
  let inKey = false;
  // An error can quote a key's first line alone, and that must not hide the rest of the log.
  const lastEnd = lines.findLastIndex((line) => KEY_ENDS.test(line));
  for (const [index, line] of lines.entries()) {
    const begins = line.search(KEY_BEGINS);
    const ends = KEY_ENDS.exec(line);
    if (begins >= 0) {
      const rest = ends && ends.index > begins ? line.slice(ends.index + ends[0].length) : undefined;
      const another = rest !== undefined && KEY_BEGINS.test(rest);
      kept.push(`${line.slice(0, begins)}${MASK}${another ? '' : (rest ?? '')}`);
      inKey = rest === undefined && index < lastEnd;
    } else if (ends) {
      // The tail of a log can start inside a key, whose last line is too short to tell by its look.
      if (!inKey) kept.splice(-1, 1, MASK);
      inKey = false;
    } else if (!inKey) {
      kept.push(line);
    }
  }
  return kept;
}

function maskWholeLines(texts: readonly string[]): string[] {
  const lines = withoutKeys(texts.flatMap((text) => text.split(/\r?\n/)));
  return lines.map((line, index) => maskLine(line, lines[index - 1]));
}

/** Masks what looks like a password, token or key, then cuts long lines. Pass lines together, since a key spans several. */
export function maskLines(lines: readonly string[]): string[] {
  return maskWholeLines(lines).map((line) => shorten(line, MAX_LINE_LENGTH));
}

export function maskSecrets(text: string): string {
  return maskLines([text]).join('\n');
}

/** For a message that the checks read, such as a unit's or an event's. It keeps as much of a line as was scanned. */
export function maskMessage(message: string): string {
  return /\n|KEY/.test(message) ? maskWholeLines([message]).join('\n') : message && maskLine(message);
}
