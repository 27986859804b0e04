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
  withRunnersUp,
  type Candidate,
} from './candidates';
import { linesOfRun, type LogLine, type Run } from './runs';
import { isHarmless, signatureOf, strengths, tellsOfFailure, type Signature } from './signatures';

/** A log with none of Juju's own lines is one long run, of which only the end is the present. */
const PRESENT_LINES = 40;

/** They are in messages and log lines about anything. */
const COMMON =
  /^(?:wait|fail|erro|unab|cann|coul|chec|plea|with|from|that|this|have|been|will|unit|char|juju|read|need|logs|stat|rela|work|serv)/;

/** A charm that gives up on a hook for now says why, often at DEBUG. */
const WHY_IT_WAITS = /\bdeferr(?:ing|ed)\b|\bearly exit\b|\bnot (?:yet )?ready\b/i;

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

export function tellingLineOfUnit(snapshot: Snapshot, application: Application, unit: Unit): Candidate | undefined {
  const runs = runsOf(snapshot, unit);
  const peers = wellPeersOf(snapshot, application, unit).flat();
  const isAgentUp = unit.agent.value === 'idle' || unit.agent.value === 'executing';
  const said = stemsOf(isAgentUp ? unit.workload.message : unit.agent.message);
  const saysFailed = tellsOfFailure(unit.workload.message);
  const setAt = Date.parse(unit.workload.since ?? '');
  const lastEnded = runs.findLastIndex(({ hook }) => hook !== undefined);
  const common = { author: unit.name, quotable: snapshot.log?.quotable ?? false };

  const byRun = runs.map((run, index) => {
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
      const { strength } = signature;
      const loudness = loudnessOf(line);
      if (!mayTell(line, signature)) return [];
      if (isHarmless(line) || isLoggedIn(peers, line)) return [];

      const isPresent = index >= lastEnded && (run.hook !== undefined || at >= lines.length - PRESENT_LINES);
      const setsStatus = Math.abs(Date.parse(line.time ?? '') - setAt) <= MINUTE;
      const stands = !isOver(line, run, later);
      const isTied = isOfAgent ? isPresent && !isAgentUp : isPresent || setsStatus || (isAboutStatus && stands);
      if (!isTied && (!stands || strength < strengths.signature || loudness <= 0)) return [];
      const nearness = 3 * Number(isTied) + Math.min(sharedStems(line), 2) / 2 + Number(isAboutStatus);
      const score =
        Math.max(strength, Number(signature.known !== undefined)) +
        loudness +
        nearness +
        depthOf(line) +
        namingOf(line);
      return [{ ...common, line, signature, score, isTied }];
    });
  });
  const best = bestOf(byRun.flat());
  return withRunnersUp(best, byRun.find((own) => own.some((each) => each === best)) ?? []);
}
