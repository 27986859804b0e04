// The telling line of a unit whose hook has failed.
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import {
  bestOf,
  depthOf,
  isLoggedIn,
  isQuiet,
  namingOf,
  ownLevelOf,
  runsOf,
  wellPeersOf,
  withRunnersUp,
  type Candidate,
} from './candidates';
import { isRunOf, linesOfRecord, linesOfRun, type LogLine, type Run } from './runs';
import { isHarmless, signatureOf, strengths } from './signatures';

const UNCAUGHT = /Uncaught exception|Hook error/;

/** The runs in which this hook has failed since it last passed, oldest first. */
export function failedRunsOf(runs: readonly Run[], hook: string): Run[] {
  const own = runs.filter((run) => isRunOf(run, hook));
  const failed = own.slice(own.findLastIndex((run) => !run.failed) + 1);
  // Without Juju's line about the hook, it is whatever was logged last.
  return failed.length > 0 ? failed : runs.slice(-1).filter((run) => run.hook === undefined);
}

/** The lines of the traceback that ended a run. A charm can also log one and go on. */
function fatalLinesOf({ records }: Run): LogLine[] {
  const raised = records.filter((record) => linesOfRecord(record).some(({ exception }) => exception));
  const fatal = raised.findLast(({ message }) => UNCAUGHT.test(message.slice(0, 200))) ?? raised.at(-1);
  return fatal ? linesOfRecord(fatal).filter(({ exception }) => exception) : [];
}

/** What a command printed is nearer to its failure than what the charm logged on the way. */
function nearnessOf(line: LogLine): number {
  if (line.by === 'command') return isQuiet(line) ? 0.5 : 0.9;
  return isQuiet(line) ? -2 : line.level === 'WARNING' ? -0.5 : 0.5;
}

/** What a charm or a program logs below ERROR, it has gone on from. */
function isAside(line: LogLine): boolean {
  return ownLevelOf(line) === 'lower' || (line.by === 'charm' && !['ERROR', 'CRITICAL'].includes(line.level));
}

/** The exception that ended the run, unless it only wraps a failure that another line of the run names. */
export function tellingLineOfRun(
  snapshot: Snapshot,
  application: Application,
  unit: Unit,
  run: Run,
): Candidate | undefined {
  const fatal = new Set(fatalLinesOf(run));
  const raised = [...fatal].map((line) => ({ line, signature: signatureOf(line, application) }));
  const last = raised.filter(({ line }) => line.exception === line.chain.at(-1));
  const ending = last.findLast(({ signature }) => signature.isWrapper && signature.known) ?? last[0];
  // That something does not answer follows from whatever stopped it.
  const isSymptom = raised.some(({ signature }) => signature.known?.rule.there !== undefined);
  const passed = [...runsOf(snapshot, unit), ...wellPeersOf(snapshot, application, unit).flat()].filter(
    ({ hook, failed }) => hook !== undefined && !failed,
  );
  // A passed run may have logged the very fault that now stops the hook, so only the usual ones count against a line.
  const usual = passed.filter(({ hook }) => hook === 'update-status' || hook === run.hook);
  const common = { isTied: true, author: unit.name, quotable: snapshot.log?.quotable ?? false, ending };

  const candidates = linesOfRun(run).flatMap((line): Candidate[] => {
    const signature = signatureOf(line, application);
    const { strength, known } = signature;
    const isFailure = fatal.has(line) ? ownLevelOf(line) !== 'lower' : (run.failed || fatal.size > 0) && !isAside(line);
    if (fatal.has(line)) {
      const own =
        strength === strengths.none ? 0.75 + Number(known !== undefined) / 2 : 2 + strength + namingOf(line, signature);
      return strength === strengths.none && line.heading && !known
        ? []
        : [{ ...common, line, signature, isFailure, score: own + depthOf(line) }];
    }
    if (isHarmless(line) || isLoggedIn(usual, line)) return [];
    // A script that fails with no traceback has only its last words.
    const mayBeLastWords = line.by === 'command' && fatal.size === 0;
    if (strength === strengths.none && !mayBeLastWords && !known) return [];
    if (line.by === 'juju' && strength < strengths.signature) return [];
    const score = strength === strengths.none ? Number(known !== undefined) : strength + nearnessOf(line);
    const saysWhy = isSymptom && strength === strengths.explained && known?.rule.there === undefined && !isQuiet(line);
    return [{ ...common, line, signature, isFailure, score: score + depthOf(line) + 2 * Number(saysWhy) }];
  });
  return withRunnersUp(bestOf(candidates), candidates);
}
