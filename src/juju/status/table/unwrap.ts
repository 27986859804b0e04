import { indentOf, isTerminalNoise } from '../../../input/paste';
import { readHeader, type Header } from './headers';
import { readRow, resemblesRow } from './rows';

/** A header, a row or a stray line, with the lines that continue it. */
export interface Entry {
  readonly number: number;
  readonly text: string;
}

interface Draft {
  readonly number: number;
  readonly kind: 'header' | 'row' | 'stray';
  readonly pieces: string[];
}

/** No terminal or mail program wraps at less. */
const MIN_WIDTH = 40;

/** What people write in place of the rows that they left out. */
export function isElision(line: string): boolean {
  return /^[[(<]?\s?(?:\.{2,6}|…|(?:\.{3} ?)?(?:snip|snipped|truncated)(?: ?\.{3})?)\s?[\])>]?$/i.test(line.trim());
}

function isBreak(line: string): boolean {
  const text = line.trim();
  return (
    text === '' || isTerminalNoise(text) || isElision(text) || /^(?:Model ".*" is empty|Nothing matched )/.test(text)
  );
}

/** Whether the first word of `next` would not have fitted on `line`. */
function isFull(line: string, next: string, width: number): boolean {
  const [word = ''] = next.trimStart().split(' ', 1);
  return width >= MIN_WIDTH && line.length + 1 + word.length > width;
}

function glue(pieces: readonly string[], width: number, breaksWords: boolean): string {
  const padded = pieces.map((piece, index) => {
    if (index === pieces.length - 1 || (breaksWords && piece.length === width) || piece.endsWith(' ')) return piece;
    return breaksWords && pieces[index + 1]?.startsWith(' ') ? piece.padEnd(Math.min(width, 500)) : `${piece} `;
  });
  return padded.join('');
}

function continues(draft: Draft, line: string, header: Header | undefined, width: number): boolean {
  const previous = draft.pieces.at(-1) ?? '';
  if (draft.kind === 'header') {
    return draft.pieces.length < 8 && readHeader(glue([...draft.pieces, line], width, true)) !== undefined;
  }
  if (draft.kind === 'stray') return false;
  // The end of a message may be a unit's name, but more than that is a damaged row, which must not vanish into one.
  return !resemblesRow(line, header) || (isFull(previous, line, width) && !resemblesRow(line, undefined));
}

function group(lines: readonly string[], width: number): Draft[] {
  const drafts: Draft[] = [];
  let header: Header | undefined;
  let open: Draft | undefined;
  for (const [index, line] of lines.entries()) {
    const isRow = (text: string): boolean => readRow(text, header) !== undefined;
    const opened = readHeader(line);
    const startsRow = !opened && !isBreak(line) && isRow(line);
    if (open && !opened && !startsRow && !isBreak(line) && continues(open, line, header, width)) {
      open.pieces.push(line);
      if (open.kind === 'header') header = readHeader(glue(open.pieces, width, true));
      continue;
    }
    // A narrow terminal can break a row before the cells that make it known.
    const next = lines[index + 1] ?? '';
    const startsBrokenRow =
      !isBreak(line) && isFull(line, next, width) && !isRow(next) && isRow(glue([line, next], width, true));
    header = opened ?? header;
    open = {
      number: index + 1,
      kind: opened ? 'header' : startsRow || startsBrokenRow ? 'row' : 'stray',
      pieces: [line],
    };
    if (line.trim() !== '') drafts.push(open);
  }
  return drafts;
}

/** A terminal breaks at the last column, even in a word. Mail and editors break between words, short of it. */
function breaksInWords(drafts: readonly Draft[], width: number): boolean {
  let shortBreaks = 0;
  let fullBreaks = 0;
  for (const { pieces } of drafts) {
    for (const [index, next] of pieces.slice(1).entries()) {
      const piece = pieces[index] ?? '';
      if (indentOf(next) > 0) return true;
      if (piece.length === width) fullBreaks++;
      else if (piece.length < width - 1 && isFull(piece, next, width)) shortBreaks++;
    }
  }
  return shortBreaks === 0 || fullBreaks > 2 * shortBreaks;
}

/** Remarks typed right under the table are not the end of its last message. */
function splitOffRemarks(drafts: Draft[], width: number): void {
  const last = drafts.findLast(({ kind }) => kind !== 'stray');
  if (!last || drafts.some((draft) => draft !== last && draft.pieces.length > 1)) return;
  const { pieces } = last;
  const remark = pieces.findIndex(
    (piece, index) =>
      index > 0 && !isFull(pieces[index - 1] ?? '', piece, width) && indentOf(piece) <= indentOf(pieces[0] ?? ''),
  );
  if (remark > 0) pieces.length = remark;
}

/** Joins the lines that a terminal, a mail program or a message with line breaks has split. Blank lines are left out. */
export function unwrap(lines: readonly string[]): Entry[] {
  const first = lines.findIndex((line) => readHeader(line) !== undefined);
  const width = lines
    .slice(Math.max(first, 0))
    .reduce((most, line) => (line.length > most && !isTerminalNoise(line) ? line.length : most), 0);
  const drafts = group(lines, width);
  splitOffRemarks(drafts, width);
  const breaksWords = breaksInWords(drafts, width);
  return drafts.map(({ number, kind, pieces }) => {
    const text = glue(pieces, width, breaksWords);
    return { number, text: kind === 'header' && !readHeader(text) ? glue(pieces, width, true) : text };
  });
}
