import type { Pod } from '../../snapshot/cluster';
import { podOf, unitOf } from '../../snapshot/pods';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Unit } from '../../snapshot/status';
import { perSnapshot } from './collections';
import { unitNamed } from './statuses';

const placesOf = perSnapshot((snapshot) => {
  const pods = snapshot.namespace?.pods ?? [];
  const operators = new Map(pods.filter(({ role }) => role === 'operator').map((pod) => [pod.application, pod]));
  const units = new Map<Pod, Unit>();
  for (const pod of pods.filter(({ role }) => role === 'workload')) {
    // Juju ties a pod to its unit only once it runs, but a sidecar unit's number is always its pod's ordinal.
    const isSidecar = pod.ownerKind === 'StatefulSet' && !operators.has(pod.application);
    const byOrdinal = isSidecar ? unitNamed(snapshot, pod.name.replace(/-(\d+)$/, '/$1')) : undefined;
    const unit = unitOf(snapshot, pod) ?? byOrdinal;
    if (unit) units.set(pod, unit);
  }
  return { operators, units, pods: new Map([...units].map(([pod, unit]) => [unit, pod])) };
});

export function unitBehind(snapshot: Snapshot, pod: Pod): Unit | undefined {
  return placesOf(snapshot).units.get(pod);
}

export function podBehind(snapshot: Snapshot, unit: Unit): Pod | undefined {
  return placesOf(snapshot).pods.get(unit) ?? podOf(snapshot, unit);
}

export function operatorOf(snapshot: Snapshot, application: string): Pod | undefined {
  return placesOf(snapshot).operators.get(application);
}

/** The pod in which a unit's agent runs: the operator for a podspec charm, otherwise its own. */
export function agentPod(snapshot: Snapshot, application: string, unit: Unit): Pod | undefined {
  return operatorOf(snapshot, application) ?? podBehind(snapshot, unit);
}
