import { opensJson, parseCleanJson, parseJsonLines } from '../../input/json';
import { indentOf, isPrompt, pastedLines } from '../../input/paste';
import { decodeText } from '../../input/text';
import { parseYamlLines } from '../../input/yaml';
import { InputError } from '../../ports/input-error';
import type { Status } from '../../snapshot/status';
import { fromDocument } from './document';
import { isFilteringCommand } from './filter';
import { withYamlGaps } from './gaps';
import { readHeader } from './table/headers';
import { fromTable, MAX_TABLE_LINES } from './table/read';

type Format = 'JSON' | 'YAML' | 'a table';

function opensYaml(line: string): boolean {
  return /^(?:model|machines|applications|application-endpoints):(?: \{.*)?$|^(?:environment|apiVersion): \S+$/.test(
    line.trim(),
  );
}

function formatOpenedBy(line: string): Format | undefined {
  if (opensJson(line)) return 'JSON';
  if (opensYaml(line)) return 'YAML';
  return readHeader(line) && 'a table';
}

/** A message may quote anything, but further in than the margin, and no message starts as a status does. */
function refuseSecondStatus(lines: readonly string[], start: number, first: Format): void {
  const margin = indentOf(lines[start] ?? '');
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const format = first !== 'a table' && indentOf(line) > margin ? undefined : formatOpenedBy(line);
    if (format === undefined || format === first) continue;
    const opening = line.slice(0, 200) + (lines[at + 1] ?? '').slice(0, 200);
    if (format === 'a table' || /^[\s{"“]*(?:model|machines|applications|request-id)["”]?:/.test(opening)) {
      throw new InputError(`Line ${at + 1} starts a second status, as ${format}. Give one status at a time.`);
    }
  }
}

export interface StatusFile {
  readonly status: Status;
  readonly isTable?: boolean;
  /** The controller's time of day, which is all the time that a table has. */
  readonly clock?: string;
}

function clockIn(lines: readonly string[], header: number): string | undefined {
  const [, time, zone = 'Z'] = /\s(\d\d:\d\d:\d\d)(Z|[+-]\d\d:\d\d)?(?:\s|$)/.exec(lines[header + 1] ?? '') ?? [];
  return time && time + zone;
}

function fromLines(lines: readonly string[], start: number, format: Format | undefined): StatusFile {
  if (format === 'JSON') return { status: fromDocument(parseJsonLines(lines, start)) };
  if (format !== 'YAML') return { status: fromTable(lines), isTable: true, clock: clockIn(lines, start) };
  const document = parseYamlLines(lines, start);
  return { status: withYamlGaps(fromDocument(document), document) };
}

/** `juju status` as a table, JSON or YAML, or a raw FullStatus, told apart by content. Throws an `InputError`. */
export function readStatusFile(text: string): StatusFile {
  const clean = parseCleanJson(text);
  if (clean !== undefined) return { status: fromDocument(clean) };

  const head = pastedLines(text, MAX_TABLE_LINES + 1);
  const start = head.findIndex(formatOpenedBy);
  const format = formatOpenedBy(head[start] ?? '');
  const goesOn = head.length > MAX_TABLE_LINES && (format === 'JSON' || format === 'YAML');
  const lines = goesOn ? pastedLines(text) : head;
  if (format) refuseSecondStatus(lines, start, format);
  const file = fromLines(lines, start, format);
  const command = lines.slice(0, Math.max(start, 0)).findLast(isPrompt);
  return isFilteringCommand(command) ? { ...file, status: { ...file.status, isFiltered: true } } : file;
}

export function readStatus(input: string | Uint8Array): Status {
  return readStatusFile(decodeText(input)).status;
}
