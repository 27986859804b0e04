// The telling line of a unit that has failed no hook: it is blocked or waiting, or its agent is unwell.
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { MINUTE } from '../text/time';
import {
  bestOf,
  depthOf,
  isLoggedIn,
  isQuiet,
  isTelling,
  namingOf,
  runsOf,
  templatesOf,
  wellPeersOf,
  withRunnersUp,
  type Candidate,
  type Layer,
} from './candidates';
import { linesOfRun, type LogLine, type Run } from './runs';
import { isHarmless, signatureOf, strengths, tellsOfFailure, type Signature } from './signatures';

/** A log with none of Juju's own lines is one long run, of which only the end is the present. */
const PRESENT_LINES = 40;

const LONGEST_HOOK = 10 * MINUTE;

/** They are in messages and log lines about anything. */
const COMMON =
  /^(?:wait|fail|erro|unab|cann|coul|chec|plea|with|from|that|this|have|been|will|unit|char|juju|read|need|logs|stat|rela|work|serv)/;

/** A charm that gives up on a hook for now says why, often at DEBUG. */
const WHY_IT_WAITS = /\bdeferr(?:ing|ed)\b|\bearly exit\b|\bnot (?:yet )?ready\b/i;

const EXCEPTION_TYPE = /^[\w.]{1,200}: /;

/** The stems of the words that could tie a line to a message. */
export function stemsOf(text: string): Set<string> {
  const words = text.slice(0, 1000).match(/[A-Za-z][a-z]{3,40}/g) ?? [];
  return new Set(words.map((word) => word.toLowerCase().slice(0, 5)).filter((stem) => !COMMON.test(stem)));
}

function loudnessOf(line: LogLine): number {
  if (line.level === 'CRITICAL' || line.exception) return 1.5;
  if (line.level === 'ERROR') return 1;
  return isQuiet(line) && line.by !== 'command' ? -1.5 : 0;
}

/** The quieter a line, the more it must say. */
function mayTell(line: LogLine, { strength, known, isWrapper }: Signature): boolean {
  if (line.by === 'juju' && isQuiet(line)) return false;
  if (known) return true;
  if (isWrapper || (strength === strengths.none && line.heading !== undefined)) return false;
  if (loudnessOf(line) > 0) return true;
  if (line.by === 'charm' && WHY_IT_WAITS.test(line.text)) return true;
  return loudnessOf(line) === 0 && line.by !== 'juju' && strength >= strengths.signature;
}

/** A hook that has run again without logging a line has got over it. */
export function isOver(line: LogLine, { hook }: Run, later: readonly Run[]): boolean {
  const again = later.findLast((run) => run.hook === hook);
  return again !== undefined && !templatesOf(again).has(line.template);
}

/** The run that set a unit's status: by the words that its errors share with the message, and by the status's time. */
function runThatSet({ workload }: Unit, runs: readonly Run[], shared: (line: LogLine) => number): Run | undefined {
  const setAt = Date.parse(workload.since ?? '');
  const endOf = ({ records }: Run): number => Date.parse(records.at(-1)?.time ?? '');
  const atThatTime = runs.find((run) => endOf(run) >= setAt && endOf(run) - setAt <= LONGEST_HOOK);
  const ranked = runs.flatMap((run) => {
    const errors = linesOfRun(run).filter((line) => line.by !== 'juju' && loudnessOf(line) >= 0 && !isHarmless(line));
    const score = Math.max(0, ...errors.map(shared)) + 2 * Number(run === atThatTime);
    // A message that only says that something failed is of the last run that logged an error.
    const mayHaveSet = score > 0 || (tellsOfFailure(workload.message) && errors.some((line) => loudnessOf(line) > 0));
    return errors.length > 0 && mayHaveSet ? [{ run, score }] : [];
  });
  return bestOf(ranked)?.run;
}

export function tellingLineOfUnit(
  snapshot: Snapshot,
  application: Application,
  unit: Unit,
  layer: Layer,
): Candidate | undefined {
  const runs = runsOf(snapshot, unit);
  const peers = wellPeersOf(snapshot, application, unit).flat();
  const isOfCharm = layer === 'charm';
  const { message } = isOfCharm ? unit.workload : unit.agent;
  const said = stemsOf(message);
  const shared = (line: LogLine): number => [...stemsOf(line.text)].filter((stem) => said.has(stem)).length;
  const echoes = ({ text }: LogLine): boolean =>
    message.toLowerCase().includes(text.replace(EXCEPTION_TYPE, '').toLowerCase());
  const setter = runThatSet(unit, runs, shared);
  const lastEnded = runs.findLastIndex(({ hook }) => hook !== undefined);
  const common = { author: unit.name, quotable: snapshot.log?.quotable ?? false };

  const byRun = runs.map((run, index) => {
    const lines = linesOfRun(run);
    const later = runs.slice(index + 1);
    return lines.flatMap((line, at): Candidate[] => {
      const isOfAgent = line.by === 'juju';
      // A hook that ran afterwards shows that the agent got over it.
      if (isOfAgent ? run.hook !== undefined : !isOfCharm) return [];
      const signature = signatureOf(line, application);
      if (!mayTell(line, signature) || isHarmless(line) || isLoggedIn(peers, line)) return [];
      if (echoes(line) && !signature.known) return [];

      const isPresent = index >= lastEnded && (run.hook !== undefined || at >= lines.length - PRESENT_LINES);
      const stands = !isOver(line, run, later);
      const isTied = isOfAgent ? isPresent && !isOfCharm : isPresent || (run === setter && stands);
      const loudness = loudnessOf(line);
      // Once the run that set the status is known, an error of some other run is only noise.
      if (!isTied && (setter || !stands || !isTelling({ signature }) || loudness <= 0)) return [];
      const nearness = 3 * Number(isTied) + Math.min(shared(line), 2) / 2 + Number(run === setter);
      const strength = Math.max(signature.strength, Number(signature.known !== undefined));
      const score = strength + loudness + nearness + depthOf(line) + namingOf(line, signature);
      return [{ ...common, line, signature, score, isTied }];
    });
  });
  const best = bestOf(byRun.flat());
  return withRunnersUp(best, byRun.find((own) => own.some((each) => each === best)) ?? []);
}
