import { readMessage } from '../knowledge/messages';
import { isReady, podOf } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { State, Unit } from '../snapshot/status';
import { applicationOf, isAgentUp, isLeaving } from '../snapshot/units';

/** A charm can be active and say that it is degraded. */
export function saysWell(snapshot: Snapshot, application: string, state: State): boolean {
  return state.value === 'active' && (readMessage(snapshot, { application, state }).means ?? 'fine') === 'fine';
}

/** By Juju's two states alone, whatever its message or its pod says. */
export function readsActive(unit: Unit): boolean {
  return unit.workload.value === 'active' && isAgentUp(unit);
}

/** Whether a unit's charm, its agent and its pod, where that is known, all show it in working order. */
export function isWell(snapshot: Snapshot, unit: Unit): boolean {
  const pod = podOf(snapshot, unit);
  const podIsUp = pod === undefined || isReady(pod);
  return isAgentUp(unit) && podIsUp && !isLeaving(unit) && saysWell(snapshot, applicationOf(unit.name), unit.workload);
}
