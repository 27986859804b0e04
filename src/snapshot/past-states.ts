import type { History, PastState } from './history';
import { perSnapshot, type Snapshot } from './snapshot';
import type { State } from './status';
import { unitNamed } from './statuses';
import { timeBetween } from './times';
import { isLeaving } from './units';
import { isAtLeast } from './version';

/** For an input that does not say whose each entry is. Juju files a failed hook under the agent. */
const AGENT_STATES = new Set(['allocating', 'executing', 'idle', 'error', 'failed', 'rebooting', 'lost']);

export function sideOf({ of, value }: PastState): 'workload' | 'agent' {
  return of ?? (AGENT_STATES.has(value) ? 'agent' : 'workload');
}

/** Oldest first. Empty where the unit's history was not read. */
export function pastStatesOf({ histories }: Snapshot, unit: string, side: 'workload' | 'agent'): PastState[] {
  return histories?.get(unit)?.states.filter((state) => sideOf(state) === side) ?? [];
}

const isSame = (a: State | undefined, b: State): boolean => a?.value === b.value && a.message === b.message;

/** From 4.0 the history has an entry for every time that a workload's status was set. This keeps the first of each run. */
export function withoutRepeats(states: readonly PastState[]): PastState[] {
  let workload: State | undefined;
  return states.filter((state) => {
    if (sideOf(state) === 'agent') return true;
    const isNew = !isSame(workload, state);
    workload = state;
    return isNew;
  });
}

const EMPTY_ON_JUJU_4 =
  "Juju 4 reads a unit's history from the controller's log, and found none: the model's logging-config may be above INFO, or the log was rotated.";

/**
 * A history with the dates that mean "changed at". Up to 3.6, setting a status again moves the time of its entry, and
 * only the status keeps the true one.
 */
export function trueHistory(snapshot: Snapshot, name: string, history: History): History {
  const unit = unitNamed(snapshot, name);
  if (history.states.length === 0 && movesSince(snapshot) && unit && !isLeaving(unit))
    return { ...history, gap: history.gap ?? EMPTY_ON_JUJU_4 };
  const states = withoutRepeats(history.states);
  const last = states.findLast((state) => sideOf(state) === 'workload');
  if (!unit || !last || !isSame(last, unit.workload) || !(timeBetween(unit.workload.since, last.since) > 0))
    return { ...history, states };
  const redated = states.map((state) => (state === last ? { ...state, since: unit.workload.since } : state));
  return { ...history, states: redated.sort((a, b) => timeBetween(b.since, a.since) || 0) };
}

/** From 4.0, setting a status moves its `since` even if nothing changed. */
export const movesSince = perSnapshot(({ status }) => isAtLeast(status.model.version ?? '0', '4.0.0'));
