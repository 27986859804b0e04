// What every ranking of lines shares.
import { readsActive } from '../conditions/unit-health';
import { memoized, perObject } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { recordsOf } from '../snapshot/unit-log';
import { linesOfRun, runsIn, type LogLine, type Run } from './runs';
import { strengths, type Signature } from './signatures';

/** A few well peers show what is usual as well as all of them do. */
const MOST_PEERS = 4;

/** A line that may tell why something is unwell. */
export interface Candidate {
  readonly line: LogLine;
  readonly signature: Signature;
  readonly score: number;
  /** Something ties it to the fault, such as the run that it is in. Otherwise it is only in the same log. */
  readonly isTied: boolean;
  /** It is the failure itself: what ended a hook or a container, or kept a pod from starting. */
  readonly isFailure?: boolean;
  /** Who wrote it, such as `db/0`, `the controller` or `container api of pod api-0`. */
  readonly author: string;
  readonly quotable: boolean;
  /** The next best lines of the same run, which may say what this one does not. */
  readonly beside?: readonly Candidate[];
  /** The exception that ended the hook, where one did. */
  readonly ending?: Pick<Candidate, 'line' | 'signature'>;
}

/** Of equals the later, which is nearer to the failure. */
export function bestOf<Ranked extends { readonly score: number }>(
  candidates: readonly (Ranked | undefined)[],
): Ranked | undefined {
  return candidates.reduce((best, each) => (each && (!best || each.score >= best.score) ? each : best), undefined);
}

const MOST_BESIDE = 2;

/** The best of some lines of one run or container, with the next best that add something to it. */
export function withRunnersUp(best: Candidate | undefined, all: readonly Candidate[]): Candidate | undefined {
  if (!best) return undefined;
  // Charms warn of many things on their way to a failure, which matter only where no rule explains it.
  const isNear = ({ line }: Candidate): boolean =>
    !best.ending || !best.signature.known || line.by !== 'charm' || line.level === 'ERROR';
  const chosen = [best];
  for (const next of all
    .filter((each) => each.signature.strength > strengths.none && isNear(each))
    .sort((a, b) => b.score - a.score)) {
    if (chosen.length > MOST_BESIDE) break;
    if (!chosen.some(({ line }) => repeats(line, next.line) || repeats(next.line, line))) chosen.push(next);
  }
  return { ...best, beside: chosen.slice(1) };
}

export function isTelling({ signature }: Pick<Candidate, 'signature'>): boolean {
  return signature.strength >= strengths.signature;
}

export function isQuiet({ level }: Pick<LogLine, 'level'>): boolean {
  return ['TRACE', 'DEBUG', 'INFO'].includes(level);
}

export function runsOf(snapshot: Snapshot, unit: Unit): readonly Run[] {
  return runsIn(recordsOf(snapshot, unit.name));
}

export const templatesOf = perObject((run: Run) => new Set(linesOfRun(run).map(({ template }) => template)));

/** Whose fault a finding is about. What a charm logged does not explain why its agent, machine or pod is down. */
export type Layer = 'charm' | 'agent';

const loggingPeers = perObject((snapshot: Snapshot) =>
  memoized(({ units }: Application) => units.filter((unit) => readsActive(unit) && runsOf(snapshot, unit).length > 0)),
);

/** The runs of each well unit beside this one whose log was read. */
export function wellPeersOf(snapshot: Snapshot, application: Application, unit: Unit): (readonly Run[])[] {
  const peers = loggingPeers(snapshot)(application).slice(0, MOST_PEERS + 1);
  return peers.filter((peer) => peer !== unit).map((peer) => runsOf(snapshot, peer));
}

export function isLoggedIn(runs: readonly Run[], { template }: LogLine): boolean {
  return runs.some((run) => templatesOf(run).has(template));
}

/** An exception that code often raises and catches as a way of asking a question. */
const EXPECTED = /^[\w.]{0,200}?(?:KeyError|AttributeError|IndexError|StopIteration|NotFoundError|ImportError)\b/;

/** The level that a program gave a line of its own output. */
const OWN_LEVEL =
  /^.{0,40}?\b(?:(WARN(?:ING)?|INFO|DEBUG|level=(?:warn|info|debug)\w{0,3})|ERROR|FATAL|CRITICAL|level=(?:error|fatal))\b/;

export function ownLevelOf({ text, by, heading }: LogLine): 'error' | 'lower' | undefined {
  const level = by === 'charm' && heading === undefined ? null : OWN_LEVEL.exec(text);
  return level ? (level[1] === undefined ? 'error' : 'lower') : undefined;
}

/** The first exception of a chain is nearest to the cause, unless it was expected. A program goes on after a warning. */
export function depthOf(line: LogLine): number {
  const { exception, chain } = line;
  const level = ownLevelOf(line);
  const ofLevel = level ? { error: 0.25, lower: -1.75 }[level] : 0;
  if (!exception) return ofLevel;
  return ofLevel + (exception.handled && EXPECTED.test(exception.text) ? -3.25 : -0.1 * chain.indexOf(exception));
}

/** Of two lines that say as much, the one that names whom it concerns, or a kind of error. */
export function namingOf({ text, heading }: LogLine, { known }: Signature): number {
  const namesError = heading !== undefined && /[a-z]Error\b/.test(text);
  const namesHost = known?.rule.follow === 'address' && /\bhost=|:\/\/|\d\.\d{1,3}\.\d{1,3}\.\d/.test(text);
  return namesError || namesHost ? 0.5 : 0;
}

/** Whether one line has another's message in it, as the exceptions of a chain often do. */
export function repeats({ text }: Pick<LogLine, 'text'>, { text: other }: LogLine): boolean {
  return text.includes(other.slice(other.indexOf(': ') + 1, 120).trim());
}
