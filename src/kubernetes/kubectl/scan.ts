import { indentOf, isPrompt } from '../../input/paste';
import { excerpt } from '../../input/text';
import { InputError } from '../../ports/input-error';
import { partOf, toOutline, valueOf, type Outline } from './outline';
import { readLonePodRow, readTableHeader, readTableRow, resemblesTableRow } from './tables';
import type { Row, TableHeader } from './tables';

/** About the descriptions of two thousand pods. */
export const MAX_KUBECTL_LINES = 250_000;

/** One object of `kubectl describe`. */
export interface Description {
  readonly kind: 'Pod' | 'PersistentVolumeClaim' | 'Service' | 'Node' | 'StatefulSet' | 'Other';
  readonly name: string;
  readonly namespace?: string;
  readonly outline: Outline;
}

/** The output of any number of `kubectl get` and `describe` commands. */
export interface KubectlText {
  readonly rows: Row[];
  readonly descriptions: Description[];
  /** The tables that show every object of their kind, so that one that is not there does not exist. */
  readonly wholeTables: { readonly kind: Row['kind']; readonly namespace?: string }[];
}

/** What the line with the prompt tells of the output under it. */
interface Command {
  readonly namespace?: string;
  readonly isFiltered: boolean;
  readonly lists?: Row['kind'];
}

const NO_COMMAND: Command = { isFiltered: false };

const FILTER = /\||\s(?:-l|--selector|--field-selector)\b|\sget\s+(?:pods?|po|svc|services?|pvc|nodes?)[ /][a-z]/;
const ELISION = /^\s*[[(<]?(?:\.{3}|…|snip\b)/;
const NOTHING_FOUND = /^\s*No resources found(?: in ([a-z\d-]{1,63}) namespace)?/;

/** A key that only this kind's description has. */
const tellingKeys = [
  ['Pod', 'Containers'],
  ['Pod', 'Node'],
  ['PersistentVolumeClaim', 'StorageClass'],
  ['Service', 'Session Affinity'],
  ['Node', 'Roles'],
  ['StatefulSet', 'Update Strategy'],
] as const;

function readCommand(line: string): Command {
  const command = line.slice(0, 1000);
  return {
    namespace: /\s(?:-n ?|--namespace[ =])([a-z\d][a-z\d-]{0,62})(?:\s|$)/.exec(command)?.[1],
    isFiltered: FILTER.test(command),
    lists: /\sget\s+(?:pods?|po|all)\b/.test(command)
      ? 'pods'
      : /\sget\s+events?\b/.test(command)
        ? 'events'
        : undefined,
  };
}

function opensDescription(line: string): boolean {
  return /^ {0,8}Name:\s+[a-z\d][a-z\d.-]*\s*$/.test(line);
}

/** Whether the text of kubectl can start at this line. */
export function opensKubectlText(line: string): boolean {
  return (
    readTableHeader(line) !== undefined ||
    opensDescription(line) ||
    NOTHING_FOUND.test(line) ||
    readLonePodRow(line) !== undefined
  );
}

/** Where the description that starts at this line ends. Keys such as `Name:` recur further in. */
function endOfDescription(lines: readonly string[], start: number): number {
  const margin = indentOf(lines[start] ?? '');
  const ends = (line: string): boolean => indentOf(line) <= margin && (isPrompt(line) || opensKubectlText(line));
  let end = start + 1;
  while (end < lines.length && !ends(lines[end] ?? '')) end++;
  return end;
}

function toDescription(lines: readonly string[], number: number): Description {
  const outline = toOutline(lines);
  const [kind = 'Other'] = tellingKeys.find(([, key]) => partOf(outline, key)) ?? [];
  const name = valueOf(outline, 'Name') ?? '';
  if (kind === 'Pod' && !partOf(outline, 'Containers')?.children.some(({ children }) => children.length > 0)) {
    throw new InputError(
      `Line ${number} starts a description of ${excerpt(name)} that is cut short or has lost its indentation. Save the command's output again.`,
    );
  }
  return { kind, name, namespace: valueOf(outline, 'Namespace'), outline };
}

export function refuseIfTooLongForText(lines: readonly string[]): void {
  if (lines.length <= MAX_KUBECTL_LINES) return;
  const limit = MAX_KUBECTL_LINES.toLocaleString('en');
  throw new InputError(`The input is over the limit of ${limit} lines for kubectl's text. Use -o json.`);
}

/** Text around and between the outputs is passed over, unless it may be a row. An empty list is taken for the `expected` kind. */
export function scanKubectlText(lines: readonly string[], expected: Row['kind'] | undefined): KubectlText {
  refuseIfTooLongForText(lines);
  const text: KubectlText = { rows: [], descriptions: [], wholeTables: [] };
  let command = NO_COMMAND;
  let header: TableHeader | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const opened = readTableHeader(line);
    const row = (header && readTableRow(line, header)) ?? readLonePodRow(line);
    if (opened) {
      header = opened;
      if (opened.kind !== 'other' && !command.isFiltered)
        text.wholeTables.push({ kind: opened.kind, namespace: command.namespace });
    } else if (isPrompt(line)) [command, header] = [readCommand(line), undefined];
    else if (opensDescription(line)) {
      const end = endOfDescription(lines, at);
      text.descriptions.push(toDescription(lines.slice(at, end), at + 1));
      [at, header] = [end - 1, undefined];
    } else if (row) text.rows.push({ ...row, namespace: row.namespace ?? command.namespace });
    else if (NOTHING_FOUND.test(line)) {
      const kind = command === NO_COMMAND ? expected : command.lists;
      if (kind && !command.isFiltered) text.wholeTables.push({ kind, namespace: NOTHING_FOUND.exec(line)?.[1] });
    } else if (header && ELISION.test(line)) {
      if (text.wholeTables.at(-1)?.kind === header.kind) text.wholeTables.pop();
    } else if (header && header.kind !== 'other' && resemblesTableRow(line, header)) {
      throw new InputError(
        `Line ${at + 1} is not a whole row of kubectl's table: ${excerpt(line)}. Paste it again, or use -o json.`,
      );
    }
  }
  return text;
}
