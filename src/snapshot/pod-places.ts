import { applicationNamed, kindOf } from './applications';
import type { Pod } from './cluster';
import { operatorPod, podOf, unitOf } from './pods';
import { perSnapshot, type Snapshot } from './snapshot';
import type { Unit } from './status';
import { unitNamed } from './statuses';
import { applicationOf } from './units';

const placesOf = perSnapshot((snapshot) => {
  const pods = snapshot.namespace?.pods ?? [];
  const units = new Map<Pod, Unit>();
  for (const pod of pods.filter(({ role }) => role === 'workload')) {
    // Juju ties a pod to its unit only once it runs, but a sidecar unit's number is always its pod's ordinal.
    const isSidecar = pod.ownerKind === 'StatefulSet' && !operatorPod(snapshot, pod.application ?? '');
    const byOrdinal = isSidecar ? unitNamed(snapshot, pod.name.replace(/-(\d+)$/, '/$1')) : undefined;
    const unit = unitOf(snapshot, pod) ?? byOrdinal;
    if (unit) units.set(pod, unit);
  }
  return { units, pods: new Map([...units].map(([pod, unit]) => [unit, pod])) };
});

export function unitBehind(snapshot: Snapshot, pod: Pod): Unit | undefined {
  return placesOf(snapshot).units.get(pod);
}

export function podBehind(snapshot: Snapshot, unit: Unit): Pod | undefined {
  return placesOf(snapshot).pods.get(unit) ?? podOf(snapshot, unit);
}

/** The pod in which a unit's agent runs: the operator for a podspec charm, otherwise its own. */
export function agentPod(snapshot: Snapshot, application: string, unit: Unit): Pod | undefined {
  return operatorPod(snapshot, application) ?? podBehind(snapshot, unit);
}

/** With no pods to read, a sidecar unit's pod is still known: it has the unit's number. */
export function podNameOf(snapshot: Snapshot, unit: Unit): string | undefined {
  const application = applicationNamed(snapshot, applicationOf(unit.name));
  const isSidecar = application && kindOf(snapshot, application) !== 'podspec';
  return podBehind(snapshot, unit)?.name ?? (isSidecar ? unit.name.replace('/', '-') : undefined);
}
