import { indentOf, isTerminalNoise } from '../../../input/paste';
import { readHeader, type Header } from './headers';
import { breaksInWords, isFull, rejoin } from './rejoin';
import { resemblesRow } from './resemblance';
import { readRow } from './rows';

/** A header, a row or a stray line, with the lines that continue it. */
export interface TableLine {
  readonly number: number;
  readonly text: string;
  /** Whether a blank line comes before it. */
  readonly isApart: boolean;
}

interface WrappedLine {
  readonly number: number;
  readonly kind: 'header' | 'row' | 'stray';
  readonly pieces: string[];
}

interface Layout {
  readonly width: number;
  /** Whether so many lines are broken that an odd one is likelier a row's end than a damaged row. */
  readonly isWrapped: boolean;
}

const MAX_HEADER_PIECES = 8;
const BREAKS_OF_A_WRAPPED_TABLE = 3;

/** What people write in place of the rows that they left out. */
export function isElision(line: string): boolean {
  return /^[[(<]?\s?(?:\.{2,6}|…|(?:\.{3} ?)?(?:snip|snipped|truncated)(?: ?\.{3})?)\s?[\])>]?$/i.test(line.trim());
}

function standsAlone(line: string): boolean {
  const text = line.trim();
  return text === '' || isTerminalNoise(text) || /^(?:Model ".*" is empty|Nothing matched |[=-][ =-]*$)/.test(text);
}

function rejoinHeader(pieces: readonly string[], width: number): string | undefined {
  return [rejoin(pieces, width, true), rejoin(pieces, width, false)].find((text) => readHeader(text));
}

function continues(
  wrappedLine: WrappedLine,
  line: string,
  header: Header | undefined,
  { width, isWrapped }: Layout,
): boolean {
  const { kind, pieces } = wrappedLine;
  const previous = pieces.at(-1) ?? '';
  if (kind === 'stray') return false;
  if (kind === 'header')
    return pieces.length < MAX_HEADER_PIECES && rejoinHeader([...pieces, line], width) !== undefined;
  // Juju ends a long message with three dots, and a break may fall just before them.
  if (isElision(line)) return isWrapped && previous.length === width;
  return !resemblesRow(line, isWrapped || isFull(previous, line, width) ? undefined : header);
}

/** A narrow terminal can break a row before the cells that make it known. */
function opensBrokenRow(line: string, next: string, header: Header | undefined, { width, isWrapped }: Layout): boolean {
  if (next.trim() === '' || readHeader(next) || readRow(next, header)) return false;
  if (!isFull(line, next, width) && !(isWrapped && resemblesRow(line, header))) return false;
  return [true, false].some((inWords) => readRow(rejoin([line, next], width, inWords), header));
}

function group(lines: readonly string[], layout: Layout): WrappedLine[] {
  const wrappedLines: WrappedLine[] = [];
  let header: Header | undefined;
  let open: WrappedLine | undefined;
  for (const [index, line] of lines.entries()) {
    const opened = readHeader(line);
    const mayBeRow = !opened && !standsAlone(line);
    const opensRow =
      mayBeRow && (readRow(line, header) !== undefined || opensBrokenRow(line, lines[index + 1] ?? '', header, layout));
    if (open && mayBeRow && !opensRow && continues(open, line, header, layout)) {
      open.pieces.push(line);
      if (open.kind === 'header') header = readHeader(rejoinHeader(open.pieces, layout.width) ?? '');
      continue;
    }
    header = opened ?? header;
    open = { number: index + 1, kind: opened ? 'header' : opensRow ? 'row' : 'stray', pieces: [line] };
    if (line.trim() !== '') wrappedLines.push(open);
  }
  return wrappedLines;
}

/** Remarks typed right under the table are not the end of its last message. */
function splitOffRemarks(wrappedLines: readonly WrappedLine[], width: number): void {
  const pieces = wrappedLines.findLast(({ kind }) => kind !== 'stray')?.pieces ?? [];
  if (wrappedLines.some((wrappedLine) => wrappedLine.pieces !== pieces && wrappedLine.pieces.length > 1)) return;
  const margin = indentOf(pieces[0] ?? '');
  const remark = pieces.findIndex(
    (piece, index) => index > 0 && !isFull(pieces[index - 1] ?? '', piece, width) && indentOf(piece) <= margin,
  );
  if (remark > 0) pieces.length = remark;
}

function widthOf(lines: readonly string[]): number {
  const first = lines.findIndex((line) => readHeader(line) !== undefined);
  return lines
    .slice(Math.max(first, 0))
    .reduce((most, line) => (line.length > most && !isTerminalNoise(line) ? line.length : most), 0);
}

function groupAsWrapped(lines: readonly string[], width: number): WrappedLine[] {
  const wrappedLines = group(lines, { width, isWrapped: false });
  const broken = wrappedLines.filter(({ pieces }) => pieces.length > 1);
  const isWrapped = broken.length >= BREAKS_OF_A_WRAPPED_TABLE || broken.some(({ kind }) => kind === 'header');
  return isWrapped ? group(lines, { width, isWrapped }) : wrappedLines;
}

/** Joins the lines that a terminal, a mail program or a message with line breaks has split. Blank lines are left out. */
export function unwrap(lines: readonly string[]): TableLine[] {
  const width = widthOf(lines);
  const wrappedLines = groupAsWrapped(lines, width);
  splitOffRemarks(wrappedLines, width);
  const inWords = breaksInWords(
    wrappedLines.map(({ pieces }) => pieces),
    width,
  );
  return wrappedLines.map(({ number, kind, pieces }) => ({
    number,
    text: (kind === 'header' ? rejoinHeader(pieces, width) : undefined) ?? rejoin(pieces, width, inWords),
    isApart: lines[number - 2]?.trim() === '',
  }));
}
