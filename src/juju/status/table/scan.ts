import { isPrompt, isTerminalNoise } from '../../../input/paste';
import { excerpt } from '../../../input/text';
import { InputError } from '../../../ports/input-error';
import { readHeader, type Header, type Section } from './headers';
import { resemblesRow } from './resemblance';
import { readRow, type Row } from './rows';
import { doubtAbout } from './states';
import { isElision, unwrap, type TableLine } from './unwrap';

/** The line that some people draw under a header. */
const RULE = /^[\s=-]+$/;

export interface Table {
  readonly rows: Row[];
  readonly headers: Map<Section, Header>;
  /** The sections from which someone left rows out. */
  readonly elided: Set<Section>;
  /** A sentence for each row that was read only in part. */
  readonly doubts: string[];
  emptyModel?: string;
  endsAtHeader: boolean;
}

export function rowsOf<S extends Row['section']>({ rows }: Table, section: S): Extract<Row, { section: S }>[] {
  return rows.filter((row): row is Extract<Row, { section: S }> => row.section === section);
}

function subjectOf(row: Row, { text }: TableLine): string {
  switch (row.section) {
    case 'model':
      return 'model';
    case 'saas':
      return `offer ${excerpt(row.remote.name)}`;
    case 'app':
      return `application ${excerpt(row.application.name)}`;
    case 'unit':
      return `unit ${excerpt(row.unit.name)}`;
    case 'machine':
      return `machine ${excerpt(row.machine.id)}`;
    case 'offer':
    case 'relation':
    case 'storage':
      return text.trim();
  }
}

/** Text around and between the sections is passed over, unless it may be a row. */
function readStray(
  table: Table,
  { number, text, isApart }: TableLine,
  header: Header | undefined,
  isFirstRow: boolean,
): void {
  const emptyModel = /^\s*Model "([^"]+)" is empty/.exec(text)?.[1];
  if (emptyModel !== undefined) table.emptyModel = emptyModel;
  else if (/^\s*Nothing matched specified filter/.test(text)) {
    throw new InputError(`Line ${number} says that a filter matched nothing. Run juju status with no filter.`);
  } else if (isElision(text)) table.elided.add(header?.section ?? 'other');
  else if (isTerminalNoise(text) || header?.section === 'other' || header?.section === 'offer' || RULE.test(text))
    return;
  else if (isFirstRow || resemblesRow(text, isApart ? undefined : header)) {
    const problem = `Line ${number} is not a whole row of a status table: ${excerpt(text)}.`;
    // The rest of a status is worth checking without its storage.
    if (header?.section === 'storage') table.doubts.push(problem);
    else throw new InputError(`${problem} Paste it again, or use juju status --format=json.`);
  }
}

export function scan(lines: readonly string[]): Table {
  const table: Table = { rows: [], headers: new Map(), elided: new Set(), doubts: [], endsAtHeader: false };
  const seen = new Map<string, TableLine>();
  let header: Header | undefined;
  let isFirstRow = false;
  for (const entry of unwrap(lines)) {
    const opened = readHeader(entry.text);
    const row = opened || isTerminalNoise(entry.text) ? undefined : readRow(entry.text, header);
    if (opened) table.headers.set(opened.section, opened);
    else if (!row) readStray(table, entry, header, isFirstRow);
    header = isPrompt(entry.text) ? undefined : (opened ?? header);
    isFirstRow = opened !== undefined || (isFirstRow && !row && RULE.test(entry.text));
    if (!row) continue;
    const subject = subjectOf(row, entry);
    const earlier = seen.get(subject);
    // Two screens of one output overlap in identical rows.
    if (earlier?.text.trim() === entry.text.trim()) continue;
    if (earlier) {
      throw new InputError(
        `Line ${entry.number} gives the ${subject} again, after line ${earlier.number}. Give one status at a time.`,
      );
    }
    seen.set(subject, entry);
    table.rows.push(row);
    const doubt = doubtAbout(row, entry.number);
    if (doubt !== undefined) table.doubts.push(doubt);
  }
  table.endsAtHeader = isFirstRow;
  return table;
}
