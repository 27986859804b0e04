// One text may hold statuses, what kubectl printed and logs, in any order, as a paste or a job's log does.
import { indentOf, isPrompt } from '../../input/paste';
import { MAX_MODEL_ROWS } from '../../kubernetes/kubectl/read';
import { refuseIfTooLongForText } from '../../kubernetes/kubectl/scan';
import { readers, START, type Opening, type Reader } from './readers';

/** What one reader is given. */
export interface Output {
  readonly reader: Reader;
  /** The index of its first line in the whole text. */
  readonly start: number;
  /** Lines of other outputs that came between are blank. */
  readonly lines: string[];
}

/** What GitHub Actions, pytest and its loggers print for themselves. */
const OF_THE_JOB = /^(?:##\[|(?:={5,200}|-{5,200}|_{5,200}) \w|[A-Z]{4,8} {1,8}[\w.]{1,100}:[\w.]{1,100}\.py:\d)/;

export function openingAt(lines: readonly string[], at: number): (Opening & { readonly reader: Reader }) | undefined {
  for (const reader of readers) {
    const opening = reader.opens(lines, at);
    if (opening) return { ...opening, reader };
  }
  return undefined;
}

/**
 * `lines` are as `pastedLines` gives them. Text that no reader knows stays with the output above it, as far as a line of
 * the job's own.
 */
export function separate(lines: readonly string[]): Output[] {
  const outputs: Output[] = [];
  const latest = new Map<string, { readonly output: Output; readonly keys: Set<string | undefined> }>();
  let open: Output | undefined;
  let [margin, taken] = [Infinity, 0];
  let prompt: number | undefined;
  let isInJob = false;
  let kubectlRows = 0;

  function takeUpTo(end: number): void {
    if (isInJob) taken = end;
    if (!open || isInJob) return;
    while (open.start + open.lines.length < taken) open.lines.push('');
    while (taken < end) open.lines.push(lines[taken++] ?? '');
  }

  for (const [at, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const opening = indentOf(line) > margin ? undefined : openingAt(lines, at);
    if (opening && !(opening.isWeak && isInJob)) {
      const { reader, form, key } = opening;
      // A long job's log may hold a short table, but a table that is too long is refused before it is all separated.
      if (form === 'kubectl text' && ++kubectlRows > MAX_MODEL_ROWS) refuseIfTooLongForText(lines);
      // A prompt belongs to the output under it.
      takeUpTo(prompt ?? at);
      let last = latest.get(form);
      if (!last || (key !== undefined && last.keys.has(key))) {
        latest.set(form, (last = { output: { reader, start: taken, lines: [] }, keys: new Set([START]) }));
        outputs.push(last.output);
      }
      last.keys.add(key);
      [open, margin, isInJob] = [last.output, opening.margin ?? Infinity, false];
    } else if (OF_THE_JOB.test(line)) {
      takeUpTo(at);
      [margin, isInJob] = [Infinity, true];
    }
    prompt = !opening && isPrompt(line) ? at : undefined;
  }
  takeUpTo(lines.length);
  return outputs;
}
