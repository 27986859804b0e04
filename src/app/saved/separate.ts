// One paste may hold a status, what kubectl printed and logs, in any order.
import { opensJson } from '../../input/json';
import { indentOf, isPrompt, pastedLines } from '../../input/paste';
import { opensLog } from '../../juju/log/headings';
import { readHeader } from '../../juju/status/table/headers';
import { resemblesRow } from '../../juju/status/table/resemblance';
import { opensKubectlText, refuseIfTooLongForText } from '../../kubernetes/kubectl/scan';
import { InputError } from '../../ports/input-error';

/** The parts of a paste. Each has the others' lines left blank, so that every line keeps its number. */
export interface Separated {
  /** The whole text if it has no other part, for the status reader to read or refuse. */
  readonly status?: string;
  readonly kubectl: readonly string[][];
  readonly log?: string;
}

/** Each is read by itself, at the cost of the lines before it. */
export const MAX_PASTED_LISTS = 20;

/** `list` is kubectl's JSON or YAML, and `text` its tables and descriptions. */
type Kind = 'status' | 'log' | 'text' | 'list';

interface Part {
  readonly kind: Kind;
  readonly start: number;
  /** Lines that are indented further belong to it, whatever they quote. A status table has none. */
  readonly margin?: number;
}

/** kubectl puts `apiVersion` first. */
function documentAt(lines: readonly string[], at: number): Kind | undefined {
  const line = (lines[at] ?? '').trim();
  if (/^(?:model|machines|applications):(?: \{.*)?$/.test(line)) return 'status';
  if (line.startsWith('apiVersion:')) return 'list';
  if (!opensJson(line)) return undefined;
  const opening = `${line.slice(0, 100)}${lines[at + 1]?.trim().slice(0, 100) ?? ''}`;
  return /^\{\s*["“](apiVersion|kind)/.test(opening)
    ? 'list'
    : /^\{\s*["“]model["”]/.test(opening)
      ? 'status'
      : undefined;
}

function partAt(lines: readonly string[], at: number, open: Part): Omit<Part, 'start'> | undefined {
  const line = lines[at] ?? '';
  const margin = indentOf(line);
  if (line.trim() === '' || margin > (open.margin ?? Infinity)) return undefined;
  const document = documentAt(lines, at);
  if (document) return { kind: document, margin };
  if (opensLog(line)) return { kind: 'log', margin };
  if (readHeader(line) !== undefined && /[a-z]/.test(line)) return { kind: 'status' };
  if (opensKubectlText(line)) return { kind: 'text', margin };
  return open.kind !== 'status' && resemblesRow(line, undefined) ? { kind: 'status' } : undefined;
}

function partsOf(lines: readonly string[]): Part[] {
  let open: Part = { kind: 'status', start: 0 };
  const parts = [open];
  let prompt: number | undefined;
  for (const [at, line] of lines.entries()) {
    const part = partAt(lines, at, open);
    if (part?.kind === 'text') refuseIfTooLongForText(lines);
    // A prompt belongs to the output under it.
    if (part) parts.push((open = { ...part, start: prompt ?? at }));
    if (line.trim() !== '') prompt = !part && isPrompt(line) ? at : undefined;
  }
  return parts;
}

export function separate(text: string): Separated {
  const lines = pastedLines(text);
  const parts = partsOf(lines);
  if (parts.every(({ kind }) => kind === 'status')) return { status: text, kubectl: [] };
  const lists = parts.filter(({ kind }) => kind === 'list');
  if (lists.length > MAX_PASTED_LISTS) {
    throw new InputError(`The input is over the limit of ${MAX_PASTED_LISTS} lists in JSON or YAML.`);
  }
  const only = (wanted: (part: Part) => boolean): string[] =>
    parts.flatMap((part, index) => {
      const own = lines.slice(part.start, parts[index + 1]?.start);
      return wanted(part) ? own : own.fill('');
    });
  const linesOf = (kind: Kind): string[] | undefined =>
    parts.slice(1).some((part) => part.kind === kind) ? only((part) => part.kind === kind) : undefined;
  const [kubectlText, opening] = [linesOf('text'), lines.slice(0, parts[1]?.start)];
  const rowsAlone = opening.some((line) => resemblesRow(line, undefined)) ? opening : undefined;
  return {
    status: (linesOf('status') ?? rowsAlone)?.join('\n'),
    kubectl: [...(kubectlText ? [kubectlText] : []), ...lists.map((list) => only((part) => part === list))],
    log: linesOf('log')?.join('\n'),
  };
}
