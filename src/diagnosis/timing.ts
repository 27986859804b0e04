// The statuses whose age a diagnosis rests on, and the histories that can date them.
import { compareText, groupBy } from '../snapshot/collections';
import { isUnwell } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { statusesOf, unitsNotActiveAndIdle, type ReportedStatus } from '../snapshot/statuses';
import { isLeaving } from '../snapshot/units';
import type { Check } from './check';
import type { Lookup } from './finding';
import type { Thresholds } from './thresholds';

/** One of each application, then a second of each, and so on, so that a limit on their number starves none. */
function inTurns(statuses: readonly ReportedStatus[]): ReportedStatus[] {
  return [...groupBy(statuses, ({ application }) => application).values()]
    .flatMap((own) => own.map((status, turn) => ({ status, turn })))
    .sort((a, b) => a.turn - b.turn || compareText(a.status.application, b.status.application))
    .map(({ status }) => status);
}

/** Those of every unwell unit and application, and the active ones that a check times. */
export function timedStatuses(checks: readonly Check[], snapshot: Snapshot, thresholds: Thresholds): ReportedStatus[] {
  const ofAgents = unitsNotActiveAndIdle(snapshot)
    .filter(({ unit }) => isUnwell(unit) && ['active', 'unknown'].includes(unit.workload.value))
    .map((each) => ({ ...each, state: each.unit.workload }));
  return inTurns([
    ...statusesOf(snapshot).filter(({ state }) => state.value !== 'unknown'),
    ...ofAgents,
    ...checks.flatMap(({ times }) => times?.(snapshot, thresholds) ?? []),
  ]);
}

/** Also those of units that run a hook or an action, which may hide a failure. */
export function historiesFor(snapshot: Snapshot, timed: readonly ReportedStatus[]): Lookup[] {
  const executing = unitsNotActiveAndIdle(snapshot).filter(({ unit }) => unit.agent.value === 'executing');
  return [...timed, ...executing].flatMap(({ unit }) =>
    // Juju erases the history of a unit that is being removed, and records nothing of a lost agent.
    unit && !isLeaving(unit) && !['lost', 'allocating'].includes(unit.agent.value)
      ? [{ kind: 'status-history', unit: unit.name }]
      : [],
  );
}
