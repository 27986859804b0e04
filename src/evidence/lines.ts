// Splits what was logged into the lines that could tell of a fault. A traceback gives one for each exception.
import { templateOf } from '../text/template';

/** Up to this length, a message of several lines is one statement. A longer one holds some other program's output. */
const SHORT_MESSAGE = 300;

/** Of a longer message or output, only the end is read. */
const MOST_LINES = 120;
const LONGEST_LINE = 4000;

const TRACEBACK = 'Traceback (most recent call last)';
const FRAME = /^\s{0,20}File "([^"]{1,400})", line (\d{1,7})(?:, in ([\w<>]{1,100}))?/;
const EXCEPTION = /^(?:[\w<>]{1,80}\.){0,12}(?:[A-Z_]\w{1,80}|(?<=\.)\w{1,80}|\w{1,80}(?=: ))(?::|$)/;
const JAVA_FRAME = /^\s{1,20}(?:at [\w$./<>]{1,300}\(|\.\.\. \d{1,4} more)/;
const HANDLED = 'During handling of the above exception';
const CHAINED = /^(?:During handling of the above exception|The above exception was the direct cause)/;

export interface Frame {
  readonly path: string;
  readonly line: number;
  readonly function?: string;
}

export interface Exception {
  /** Its type and message. */
  readonly text: string;
  readonly frames: readonly Frame[];
  /** The next exception of its chain was raised while this one was handled, so this one may have been expected. */
  readonly handled: boolean;
}

export interface Line {
  readonly text: string;
  readonly template: string;
  /** Its first line as it was written, without those that continue it. */
  readonly opening: string;
  /** The first line of the long message that it is part of. */
  readonly heading?: string;
  readonly exception?: Exception;
  /** The exceptions that were logged with it, the first raised first. */
  readonly chain: readonly Exception[];
}

interface Passage {
  readonly lines: string[];
  /** Only an exception has them. */
  readonly frames?: Frame[];
  handled?: boolean;
}

/** Parts text into what comes before any traceback, and each exception with the frames that led to it. */
function passagesOf(lines: readonly string[]): Passage[] {
  let passage: Passage = { lines: [] };
  const passages = [passage];
  const isInFrames = (): boolean => passage.frames !== undefined && passage.lines.length === 0;
  for (const line of lines) {
    const [, path, number, name] = FRAME.exec(line) ?? [];
    if (CHAINED.test(line)) passage.handled = line.startsWith(HANDLED);
    else if (path !== undefined || line.trimStart().startsWith(TRACEBACK)) {
      if (!isInFrames()) passages.push((passage = { lines: [], frames: [] }));
      if (path !== undefined) passage.frames?.push({ path, line: Number(number), function: name });
    } else if (isInFrames() ? EXCEPTION.test(line) : /[a-z]/i.test(line) && !JAVA_FRAME.test(line)) {
      // Python writes a command's whole output on one line, with its line ends escaped.
      const own = line.slice(0, LONGEST_LINE);
      passage.lines.push(...(own.length > SHORT_MESSAGE ? own.split(/\\n|(?<=', )(?=stderr=)/) : [own]));
    }
  }
  return passages.filter((each) => each.lines.length > 0);
}

const joined = (lines: readonly string[]): string => lines.map((line) => line.trim()).join(' ');

/** A program that wraps its message, or lists its reasons, indents the lines that follow. */
function withContinuation(lines: readonly string[], at: number): string {
  const indentOf = (line = ''): number => line.search(/\S/);
  let end = at + 1;
  while (end < at + 4 && indentOf(lines[end]) > indentOf(lines[at])) end++;
  const whole = joined(lines.slice(at, end));
  return whole.length <= SHORT_MESSAGE ? whole : joined(lines.slice(at, at + 1));
}

/** `isOutput` says that the text is what a program printed over time, and not one message. */
export function linesIn(text: string, isOutput: boolean): Line[] {
  const chain: Exception[] = [];
  return passagesOf(text.split('\n')).flatMap(({ lines, frames, handled = false }) => {
    const isMessage = frames !== undefined || !isOutput;
    const whole = joined(lines);
    const isShort = isMessage && whole.length <= SHORT_MESSAGE;
    const first = isShort ? whole : withContinuation(lines, 0);
    const exception = frames && { text: first, frames, handled };
    if (exception) chain.push(exception);
    const lineOf = (own: string, opening = '', heading?: string): Line => {
      return { text: own, opening: opening.trim(), template: templateOf(own), heading, exception, chain };
    };
    const rest = isShort ? [] : lines.slice(1).slice(-MOST_LINES);
    const heading = isMessage ? first : undefined;
    return [lineOf(first, lines[0]), ...rest.map((line, at) => lineOf(withContinuation(rest, at), line, heading))];
  });
}

/** The deepest frame in the charm's own code or in a library that it carries, and not in a Python package. */
export function charmFrameOf(chain: readonly Exception[]): Frame | undefined {
  const isCharms = ({ path }: Frame): boolean =>
    !/\/(?:\.?venv|site-packages|dist-packages|python\d[\d.]{0,5})\/|^\/usr\/|^</.test(path);
  return chain.map(({ frames }) => frames.findLast(isCharms)).find(Boolean);
}

/** `charm.py line 40, in _on_start`. */
export function frameText(frame: Frame): string {
  const place = `${frame.path.slice(frame.path.lastIndexOf('/') + 1)} line ${frame.line}`;
  return frame.function === undefined || frame.function === '<module>' ? place : `${place}, in ${frame.function}`;
}
