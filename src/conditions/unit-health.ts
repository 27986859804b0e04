import { readMessage } from '../knowledge/messages';
import { isReady, podOf } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { State, Unit } from '../snapshot/status';
import { applicationOf, isLeaving } from '../snapshot/units';

/** A charm can be active and say that it is degraded. */
export function saysWell(snapshot: Snapshot, application: string, state: State): boolean {
  return state.value === 'active' && (readMessage(snapshot, { application, state }).means ?? 'fine') === 'fine';
}

/** Whether a unit's charm, its agent and its pod, where that is known, all show it in working order. */
export function isWell(snapshot: Snapshot, unit: Unit): boolean {
  const pod = podOf(snapshot, unit);
  const agentIsUp = unit.agent.value === 'idle' || unit.agent.value === 'executing';
  const podIsUp = pod === undefined || isReady(pod);
  return agentIsUp && podIsUp && !isLeaving(unit) && saysWell(snapshot, applicationOf(unit.name), unit.workload);
}
