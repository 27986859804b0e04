import { MINUTE } from '../text/time';
import type { History, PastState } from './history';
import { ageOf, perSnapshot, type Snapshot } from './snapshot';
import type { State, Unit } from './status';
import { unitNamed } from './statuses';
import { timeBetween } from './times';
import { isAgentUp, isLeaving } from './units';
import { isJuju4 } from './version';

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

const LACKING_ON_JUJU_4 =
  "Juju 4 reads a unit's history from the controller's log, which lacks it: the model's logging-config may be above INFO, or the log was rotated.";

/** Once `logging-config` is raised a history stops, and its last entry would pass for the present. An entry may be seconds late. */
function hasStopped(snapshot: Snapshot, unit: Unit, last: PastState | undefined): boolean {
  const { workload } = unit;
  // Otherwise the workload's status may be Juju's own, which no history has.
  const isCharmsOwn = isAgentUp(unit) && workload.value !== 'error';
  const isMissed = !isSame(last, workload) && timeBetween(last?.since, workload.since) > 0;
  return isCharmsOwn && isMissed && (ageOf(snapshot, workload.since) ?? 0) > MINUTE / 2;
}

/**
 * A history with the dates that mean "changed at". Up to 3.6, setting a status again moves the time of its entry, and
 * only the status keeps the true one.
 */
export function trueHistory(snapshot: Snapshot, name: string, history: History): History {
  const unit = unitNamed(snapshot, name);
  const states = withoutRepeats(history.states);
  const last = states.findLast((state) => sideOf(state) === 'workload');
  if (movesSince(snapshot) && unit && !isLeaving(unit) && (states.length === 0 || hasStopped(snapshot, unit, last)))
    return { ...history, states: [], gap: history.gap ?? LACKING_ON_JUJU_4 };
  if (!unit || !last || !isSame(last, unit.workload) || !(timeBetween(unit.workload.since, last.since) > 0))
    return { ...history, states };
  const redated = states.map((state) => (state === last ? { ...state, since: unit.workload.since } : state));
  return { ...history, states: redated.sort((a, b) => timeBetween(b.since, a.since) || 0) };
}

/** From 4.0, setting a status moves its `since` even if nothing changed. */
export const movesSince = perSnapshot(({ status }) => isJuju4(status.model));
