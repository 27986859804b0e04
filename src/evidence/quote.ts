import { oneLine } from '../text/wording';

/** What a logger or Python adds, and no reader needs. */
const CLUTTER =
  /^[\dT:./ -]{10,26}Z? (?=\D)|<[\w.]{1,100} object at 0x[\da-f]{1,16}>[:,]? ?| \(_ssl\.c:\d{1,5}\)|^(?:[a-z_]\w{0,60}\.){3,12}(?=[a-z_]\w{0,60}\.[A-Z])/g;

/** Of the room, this share is for the start of a line that is cut, and this for what follows its telling part's start. */
const HEAD = 0.3;
const AFTER = 0.35;

const tidy = (text: string): string => oneLine(text.replace(CLUTTER, ''), text.length + 1);

/** A line in quotes. A long one keeps its start and what lies around `at`, where it says what went wrong. */
export function quoteAround(text: string, at: number, most: number): string {
  const whole = tidy(text);
  if (whole.length <= most) return `“${whole}”`;
  const end = Math.max(most, Math.min(whole.length, tidy(text.slice(0, at)).length + Math.floor(most * AFTER)));
  const wordsTo = (from: number, to: number): string =>
    to < whole.length ? `${whole.slice(from, to).replace(/ \S{0,30}$/, '')} …` : whole.slice(from);
  if (end === most) return `“${wordsTo(0, end)}”`;
  const head = Math.floor(most * HEAD);
  return `“${wordsTo(0, head)} ${wordsTo(end - most + head, end).replace(/^\S{0,30} /, '')}”`;
}
