import type { PastState } from './history';
import type { Snapshot } from './snapshot';

/** For an input that does not say whose each entry is. Juju files a failed hook under the agent. */
const AGENT_STATES = new Set(['allocating', 'executing', 'idle', 'error', 'failed', 'rebooting', 'lost']);

export function sideOf({ of, value }: PastState): 'workload' | 'agent' {
  return of ?? (AGENT_STATES.has(value) ? 'agent' : 'workload');
}

/** Oldest first. Empty where the unit's history was not read. */
export function pastStatesOf({ histories }: Snapshot, unit: string, side: 'workload' | 'agent'): PastState[] {
  return histories?.get(unit)?.states.filter((state) => sideOf(state) === side) ?? [];
}
