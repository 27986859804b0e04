// The telling line of a unit that has failed no hook: it is blocked or waiting, or its agent is unwell.
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { MINUTE } from '../text/time';
import {
  bestOf,
  depthOf,
  isLoggedIn,
  isQuiet,
  namingOf,
  runsOf,
  templatesOf,
  wellPeersOf,
  type Candidate,
} from './candidates';
import { linesOfRun, type LogLine, type Run } from './runs';
import { isHarmless, signatureOf, strengths, tellsOfFailure } from './signatures';

/** A log with none of Juju's own lines is one long run, of which only the end is the present. */
const PRESENT_LINES = 40;

/** They are in messages and log lines about anything. */
const COMMON =
  /^(?:wait|fail|erro|unab|cann|coul|chec|plea|with|from|that|this|have|been|will|unit|char|juju|read|need|logs|stat|rela|work|serv)/;

/** The stems of the words that could tie a line to a message. */
export function stemsOf(text: string): Set<string> {
  const words = text.slice(0, 1000).match(/[A-Za-z][a-z]{3,40}/g) ?? [];
  return new Set(words.map((word) => word.toLowerCase().slice(0, 5)).filter((stem) => !COMMON.test(stem)));
}

function loudnessOf(line: LogLine): number {
  if (line.level === 'CRITICAL') return 1.5;
  if (line.level === 'ERROR' || line.exception) return 1;
  return isQuiet(line) && line.by !== 'command' ? -1.5 : 0;
}

/** A hook that has run again without logging a line has got over it. */
function isOver(line: LogLine, { hook }: Run, later: readonly Run[]): boolean {
  const again = later.findLast((run) => run.hook === hook);
  return again !== undefined && !templatesOf(again).has(line.template);
}

export function tellingLineOfUnit(snapshot: Snapshot, application: Application, unit: Unit): Candidate | undefined {
  const runs = runsOf(snapshot, unit);
  const peers = wellPeersOf(snapshot, application, unit).flat();
  const isAgentUp = unit.agent.value === 'idle' || unit.agent.value === 'executing';
  const said = stemsOf(isAgentUp ? unit.workload.message : unit.agent.message);
  const saysFailed = tellsOfFailure(unit.workload.message);
  const setAt = Date.parse(unit.workload.since ?? '');
  const lastEnded = runs.findLastIndex(({ hook }) => hook !== undefined);
  const common = { author: unit.name, quotable: snapshot.log?.quotable ?? false };

  const candidates = runs.flatMap((run, index) => {
    const lines = linesOfRun(run);
    const later = runs.slice(index + 1);
    const sharedStems = (line: LogLine): number => [...stemsOf(line.text)].filter((stem) => said.has(stem)).length;
    // The charm often says that something failed in one line, and why in the next.
    const isAboutStatus = lines.some(
      (line) => loudnessOf(line) > 0 && (saysFailed || sharedStems(line) > 0) && !isHarmless(line),
    );

    return lines.flatMap((line, at): Candidate[] => {
      const isOfAgent = line.by === 'juju';
      // A hook that ran afterwards shows that the agent got over it. While the agent is down, the charm is not at fault.
      if (isOfAgent ? run.hook !== undefined : !isAgentUp) return [];
      const signature = signatureOf(line, application);
      const { strength, known } = signature;
      const loudness = loudnessOf(line);
      const least = loudness > 0 ? strengths.none : loudness === 0 && !isOfAgent ? strengths.signature : Infinity;
      if (strength < least && !(known && (loudness >= 0 || !isOfAgent))) return [];
      if (strength === strengths.none && (line.heading !== undefined || (signature.isWrapper && !known))) return [];
      if (isHarmless(line) || isLoggedIn(peers, line)) return [];

      const isPresent = index >= lastEnded && (run.hook !== undefined || at >= lines.length - PRESENT_LINES);
      const setsStatus = Math.abs(Date.parse(line.time ?? '') - setAt) <= MINUTE;
      const stands = !isOver(line, run, later);
      const isTied = isOfAgent ? isPresent && !isAgentUp : isPresent || setsStatus || (isAboutStatus && stands);
      if (!isTied && (!stands || strength < strengths.signature || loudness <= 0)) return [];
      const nearness = 3 * Number(isTied) + Math.min(sharedStems(line), 2) / 2 + Number(isAboutStatus);
      const score = strength + loudness + nearness + depthOf(line) + namingOf(line);
      return [{ ...common, line, signature, score, isTied }];
    });
  });
  return bestOf(candidates);
}
