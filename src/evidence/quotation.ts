// How a report cites a telling line.
import type { TrailStep } from '../diagnosis/finding';
import { repeats, type Candidate } from './candidates';
import { quoteOf } from './lead';
import { charmFrameOf, frameText } from './lines';
import { strengths } from './signatures';

/** Of a cause's length, the telling line may take this share, and each further line that. */
const TELLING_SHARE = 0.43;
const FURTHER_SHARE = 0.27;

const QUOTED_IN_TRAIL = 120;

const sources = {
  charm: 'log',
  command: 'log',
  juju: 'log',
  container: 'container-log',
  status: 'status',
  event: 'kubernetes',
} as const;

function authorOf({ author }: Candidate): string {
  return author.replace(/^the |^container /, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

/** Whether the line leaves open what went wrong, so that what lies around it is worth a reader's time. */
function isOpen({ signature: { strength, known } }: Candidate): boolean {
  return strength < strengths.explained || known?.rule.follow === 'data' || known?.rule.usually !== undefined;
}

export function trailStepOf(telling: Candidate, hook: string | undefined): TrailStep {
  const { line, author, ending, quotable } = telling;
  const frame = quotable ? charmFrameOf((ending?.line ?? line).chain) : undefined;
  const where = [authorOf(telling), hook && `${hook} hook`, frame && frameText(frame)].filter(Boolean).join(', ');
  const source = sources[line.by];
  return quotable
    ? { subject: author, fact: where, quote: quoteOf(ending ?? telling, QUOTED_IN_TRAIL), source }
    : { subject: author, fact: `${where}: an error that is not quoted here`, source };
}

export function quotationOf(telling: Candidate, hook: string | undefined, room: number): string | undefined {
  const { line, ending, isTied, quotable } = telling;
  if (!quotable) return undefined;
  const quote = quoteOf(telling, Math.floor(room * TELLING_SHARE));
  if (line.by === 'status' || line.by === 'event') return `${authorOf(telling)} says ${quote}.`;
  if (!isTied) return `${authorOf(telling)} has logged ${quote}, which may be unrelated.`;
  if (hook === undefined || line.by === 'container') {
    return `${authorOf(telling)} logs ${quote}${line.endpoint === undefined ? '' : ` as it handles ${line.endpoint}`}.`;
  }
  if (line.by === 'juju') return `Juju logged ${quote}.`;
  if (!line.exception || line.heading !== undefined || line.chain !== ending?.line.chain)
    return `The hook printed ${quote}.`;
  const name = isOpen(telling) ? charmFrameOf(line.chain)?.function : undefined;
  return `The hook raised ${quote}${name === undefined || name === '<module>' ? '' : ` in ${name}`}.`;
}

/** The last exception says what the charm was doing, and the next best lines what an open one does not. */
export function furtherQuotations(telling: Candidate, room: number): string[] {
  const { quotable, line, ending, beside = [] } = telling;
  if (!quotable) return [];
  const isOther = ending !== undefined && ending.line.exception !== line.exception && !repeats(ending.line, line);
  // An exception that only passes the first on adds nothing, unless it names the command that failed.
  const { isWrapper = false, known } = ending?.signature ?? {};
  const passesOn = isWrapper
    ? !/\bcommand\b/i.test(ending?.line.text ?? '')
    : known !== undefined && known.rule === telling.signature.known?.rule;
  const last = isOther && !passesOn ? [ending] : [];
  const others = isOpen(telling) ? beside.filter((each) => each.line !== last[0]?.line) : [];
  const quote = (each: Pick<Candidate, 'line' | 'signature'>): string =>
    quoteOf(each, Math.floor(room * FURTHER_SHARE));
  return [...others.map((each) => `Also ${quote(each)}.`), ...last.map((each) => `It ended with ${quote(each)}.`)];
}
