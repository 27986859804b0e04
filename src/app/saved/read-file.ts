// From one file to the pieces that it holds.
import { pastedLines } from '../../input/paste';
import { decodePieces, decodeText, startOf } from '../../input/text';
import type { Keep } from '../../juju/log/keeper';
import { InputError } from '../../ports/input-error';
import type { Content, Failure, Origin, Piece, SavedFile } from './piece';
import { logReader, readers, statusReader, type ReadContext, type Reader } from './readers';
import { openingAt, separate, type Output } from './separate';

/** What a status has once, at its start. */
const STATUS_START = /Cloud\/Region|\bmodel"?: ?[{\r\n]/g;

/** kubectl's text, the label of another model's log, or a unit's row. */
const NOT_OF_A_LOG = /\bNAME {1,300}[A-Z]{4}|\bName: {2}|^==== | idle {2}/m;

const signsIn = (text: string): Reader[] => readers.filter(({ sign }) => sign.test(text));

/** The reader of the first output that starts in this text, which is the start of a file. */
export function firstReaderOf(start: string): Reader | undefined {
  const lines = pastedLines(start);
  for (const at of lines.keys()) {
    const opening = openingAt(lines, at);
    if (opening) return opening.reader;
  }
  return undefined;
}

/** A log is read piece by piece, which takes a fraction of the memory. Charms log Kubernetes objects, but no tables. */
function isOnlyLog({ content }: SavedFile, start: string): boolean {
  if (!logReader.sign.test(start) || firstReaderOf(start) !== logReader) return false;
  for (const piece of decodePieces(content)) {
    if (readers.some(({ kind, sign }) => kind === 'status' && sign.test(piece)) || NOT_OF_A_LOG.test(piece))
      return false;
  }
  return true;
}

/** To separate a text costs as much as to read it, and the largest files are one status or one list. */
function onlyReaderOf(text: string, start: string): Reader | undefined {
  const isOneJson = /^\s*[{[]/.test(start) && !/\n[^\s}\]]/.test(text);
  if (isOneJson) return firstReaderOf(start) ?? signsIn(text)[0] ?? statusReader;
  const [, secondStatus] = text.matchAll(STATUS_START);
  const isMixed = secondStatus ?? readers.some(({ sign }) => sign !== statusReader.sign && sign.test(text));
  return isMixed ? undefined : statusReader;
}

/** A file that fails because it is of another kind is told so, and not what its reader stumbled on. */
function readAs(reader: Reader, { content }: SavedFile, context: ReadContext): Content {
  try {
    return reader.read(content, context);
  } catch (error) {
    const likely = error instanceof InputError ? signsIn(startOf(content)) : [];
    if (!likely[0] || likely.includes(reader)) throw error;
    const place = likely[0].flag ? `to --${likely[0].flag}` : 'with no option';
    throw new InputError(`This is not ${reader.name}. It looks like ${likely[0].name}: give it ${place}.`);
  }
}

function readOutput({ reader, start, lines }: Output, context: ReadContext): Content {
  const text = lines.join('\n');
  try {
    return reader.read(text, context);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Read again where it stood, so that the message gives its line in the whole text.
    return reader.read('\n'.repeat(start) + text, context);
  }
}

function attempt(origin: Origin, takenFor: Failure['takenFor'], read: () => Content): Piece | Failure {
  try {
    return { ...read(), origin };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { origin, reason: error.message, takenFor };
  }
}

/** A damaged status is no loss before one that was read. Nor is what only starts as a status does, such as a bundle. */
function readOutputs(outputs: readonly Output[], origin: Origin, context: ReadContext): (Piece | Failure)[] {
  const read = outputs.map((output) => attempt(origin, output.reader.kind, () => readOutput(output, context)));
  const last = read.findLastIndex((each) => 'status' in each);
  const isLoss = ({ reader, lines }: Output, at: number): boolean =>
    reader.kind !== 'status' || (at > last && reader.sign.test(lines.join('\n')));
  return read.filter((each, at) => !('reason' in each) || (outputs[at] && isLoss(outputs[at], at)));
}

function outputsOf(file: SavedFile, origin: Origin, context: ReadContext): (Piece | Failure)[] {
  const flagged = readers.find(({ flag }) => flag !== undefined && flag === file.flag);
  if (flagged) return [attempt(origin, flagged.kind, () => readAs(flagged, file, context))];
  const start = startOf(file.content);
  if (isOnlyLog(file, start)) return [attempt(origin, 'log', () => logReader.read(file.content, context))];
  const text = decodeText(file.content);
  const only = onlyReaderOf(text, start);
  const outputs = only ? [] : separate(pastedLines(text));
  const parts = readOutputs(outputs, origin, { ...context, isPart: outputs.length > 1 });
  if (parts.length > 0) return parts;
  const reader = only ?? statusReader;
  return [attempt(origin, signsIn(start).length > 0 ? reader.kind : undefined, () => reader.read(text, context))];
}

/** One entry for each output in the file, in order. An output that cannot be read costs only itself. */
export function readFile(file: SavedFile, keep?: Keep): (Piece | Failure)[] {
  const origin = { path: file.path, isFound: file.isFound, flag: file.flag };
  try {
    return outputsOf(file, origin, { ...origin, keep });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [{ origin, reason: error.message }];
  }
}
