// A failed hook over time. Juju dates the error by its last retry, and hides it while a retry or an action runs.
import { MINUTE } from '../text/time';
import type { PastState } from './history';
import { hookFailedIn, hookRunningIn } from './juju-messages';
import { hookEndOf } from './log';
import { pastStatesOf } from './past-states';
import { perSnapshot, type Snapshot } from './snapshot';
import type { Unit } from './status';
import { unitsNotActiveAndIdle } from './statuses';
import { earliest, timeBetween } from './times';
import { recordsOf } from './unit-log';
import { failedHook, runningHook } from './units';

/** Juju retries at least every five minutes. This leaves a slow hook as long again to fail. */
const LONGEST_RETRY_GAP = 10 * MINUTE;

/** An unbroken run of failures, up to the present. */
export interface FailedRun {
  /** The hook that failed last. */
  readonly hook: string;
  readonly start: string | undefined;
}

/** Whether anything but the status itself can date its states. */
export const hasPast = ({ histories, log, firstSeen }: Snapshot): boolean =>
  (histories ?? log ?? firstSeen) !== undefined;

export const failureKey = (unit: string, hook: string): string => `${unit} failed ${hook}`;

/** Going back, the run ends where the agent was idle or got on to another hook. An action does not end it. */
function runInHistory(states: readonly PastState[]): FailedRun | undefined {
  let run: FailedRun | undefined;
  let attempted: string | undefined;
  for (const state of states.toReversed()) {
    const failed = hookFailedIn(state);
    const hook = failed ?? hookRunningIn(state);
    if (failed === undefined && state.value !== 'executing') break;
    if (hook !== undefined && hook !== (attempted ??= hook)) break;
    if (failed !== undefined) run = { hook: failed, start: state.since };
  }
  return run;
}

/** A log may leave out the hooks that passed, so only failures as close together as retries make a run. */
function runInLog(snapshot: Snapshot, unit: Unit): FailedRun | undefined {
  let run: FailedRun | undefined;
  for (const record of recordsOf(snapshot, unit.name).toReversed()) {
    const end = hookEndOf(record);
    if (!end) continue;
    const [{ hook, failed }, { time }] = [end, record];
    const isRetried = timeBetween(time, run?.start ?? unit.agent.since ?? snapshot.now) <= LONGEST_RETRY_GAP;
    if (!failed || !isRetried || hook !== (run?.hook ?? hook)) break;
    run = { hook, start: time };
  }
  return run;
}

const hooksSeenFailing = perSnapshot(
  ({ firstSeen = {} }) =>
    new Map(
      Object.entries(firstSeen).flatMap(([key, start]) => {
        const [unit = '', what, hook = ''] = key.split(' ');
        return what === 'failed' ? [[unit, { hook, start }] as const] : [];
      }),
    ),
);

/** The failure that a unit shows, or that its running hook or action hides. */
export function failedRunOf(snapshot: Snapshot, unit: Unit): FailedRun | undefined {
  const shown = failedHook(unit);
  if (shown === undefined && unit.agent.value !== 'executing') return undefined;
  const history = pastStatesOf(snapshot, unit.name, 'agent');
  const recorded = runInHistory(history);
  // The history is the one source that shows every hook that passed.
  if (shown === undefined && history.length > 0 && !recorded) return undefined;
  const known = [recorded, runInLog(snapshot, unit), hooksSeenFailing(snapshot).get(unit.name)];
  const hook = shown ?? runningHook(unit) ?? known.find((run) => run !== undefined)?.hook;
  const starts = known.flatMap((run) => (run && run.hook === hook ? [run.start] : []));
  if (hook === undefined || (shown === undefined && starts.length === 0)) return undefined;
  return { hook, start: earliest([...starts, unit.agent.since]) };
}

/** The last run of failures in a unit's history, whether or not it has ended. */
export function lastFailureOf(snapshot: Snapshot, unit: Unit): { start?: string; end?: string } | undefined {
  const history = pastStatesOf(snapshot, unit.name, 'agent');
  const upToLast = history.slice(0, history.findLastIndex((state) => hookFailedIn(state) !== undefined) + 1);
  const run = runInHistory(upToLast);
  return run && { start: run.start, end: upToLast.at(-1)?.since };
}

/** The snapshot with each hidden failure shown as Juju shows it between retries. The agent still reads `executing`. */
export function withHiddenFailures(snapshot: Snapshot): Snapshot {
  if (!hasPast(snapshot)) return snapshot;
  const failing = new Map<Unit, Unit>();
  for (const { unit } of unitsNotActiveAndIdle(snapshot)) {
    const run = failedHook(unit) === undefined ? failedRunOf(snapshot, unit) : undefined;
    if (run)
      failing.set(unit, {
        ...unit,
        workload: { value: 'error', message: `hook failed: "${run.hook}"`, since: run.start },
      });
  }
  if (failing.size === 0) return snapshot;
  const applications = snapshot.status.applications.map((application) => {
    const [failed] = application.units.flatMap((unit) => failing.get(unit) ?? []);
    const units = application.units.map((unit) => failing.get(unit) ?? unit);
    return failed ? { ...application, status: failed.workload, units } : application;
  });
  return { ...snapshot, status: { ...snapshot.status, applications } };
}
