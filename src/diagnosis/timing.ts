// The statuses whose age a diagnosis rests on, and the histories that can date them.
import { compareText, groupBy, inTurns } from '../snapshot/collections';
import { isUnwell } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { statusesOf, unitsNotActiveAndIdle, type ReportedStatus } from '../snapshot/statuses';
import { isLeaving } from '../snapshot/units';
import type { Check } from './check';
import type { Lookup } from './finding';
import type { Thresholds } from './thresholds';

/** Those of every unwell unit and application, and the active ones that a check times. */
export function timedStatuses(checks: readonly Check[], snapshot: Snapshot, thresholds: Thresholds): ReportedStatus[] {
  const ofAgents = unitsNotActiveAndIdle(snapshot)
    .filter(({ unit }) => isUnwell(unit) && ['active', 'unknown'].includes(unit.workload.value))
    .map((each) => ({ ...each, state: each.unit.workload }));
  const all = [
    ...statusesOf(snapshot).filter(({ state }) => state.value !== 'unknown'),
    ...ofAgents,
    ...checks.flatMap(({ times }) => times?.(snapshot, thresholds) ?? []),
  ].sort((a, b) => compareText(a.application, b.application));
  return inTurns(groupBy(all, ({ application }) => application).values());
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
