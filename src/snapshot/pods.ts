import type { Container, ContainerState, Pod } from './cluster';
import { append, type Group } from './collections';
import { isPlaceholder } from './placeholders';
import { perSnapshot, type Snapshot } from './snapshot';
import type { Unit } from './status';

interface PodIndex {
  readonly podOfUnit: Map<Unit, Pod>;
  readonly unitOfPod: Map<Pod, Unit>;
  readonly workloads: Map<string, Group<Pod>>;
  readonly operators: Map<string, Pod>;
}

function buildIndex({ status, namespace }: Snapshot): PodIndex {
  const index: PodIndex = { podOfUnit: new Map(), unitOfPod: new Map(), workloads: new Map(), operators: new Map() };
  if (!namespace?.pods) return index;
  const byId = new Map<string, Pod>();
  const byUnit = new Map<string, Pod>();
  for (const pod of namespace.pods) {
    if (isPlaceholder(pod)) continue;
    byId.set(pod.name, pod).set(pod.uid, pod);
    if (pod.unit !== undefined) byUnit.set(pod.unit, pod);
    if (pod.application === undefined) continue;
    if (pod.role === 'operator' && !index.operators.has(pod.application)) index.operators.set(pod.application, pod);
    if (pod.role === 'workload') append(index.workloads, pod.application, pod);
  }
  for (const unit of status.applications.flatMap(({ units }) => units)) {
    // A table has no provider ids, and Juju records one only after it has seen the pod.
    const pod = unit.providerId === undefined ? byUnit.get(unit.name) : byId.get(unit.providerId);
    if (!pod) continue;
    index.podOfUnit.set(unit, pod);
    index.unitOfPod.set(pod, unit);
  }
  return index;
}

const indexOf = perSnapshot(buildIndex);

/** Whether a pod that is not in the snapshot is known not to exist. */
export function hasAllPods({ namespace }: Snapshot): boolean {
  return namespace?.pods !== undefined && !namespace.podsOmitted;
}

export function podOf(snapshot: Snapshot, unit: Unit): Pod | undefined {
  return indexOf(snapshot).podOfUnit.get(unit);
}

export function unitOf(snapshot: Snapshot, pod: Pod): Unit | undefined {
  return indexOf(snapshot).unitOfPod.get(pod);
}

export function workloadPods(snapshot: Snapshot, application: string): readonly Pod[] {
  return indexOf(snapshot).workloads.get(application) ?? [];
}

/** The pod in which a podspec charm's hooks run. A sidecar charm has none. */
export function operatorPod(snapshot: Snapshot, application: string): Pod | undefined {
  return indexOf(snapshot).operators.get(application);
}

export function isReady({ conditions, deletedAt }: Pod): boolean {
  return deletedAt === undefined && conditions.some(({ type, met }) => type === 'Ready' && met);
}

/** A row of `kubectl get pods` names no container. */
export function nameOf({ name }: Container): string | undefined {
  return name === '' ? undefined : name;
}

/** Whether a container's run ended badly. A row of `kubectl get pods` gives the reason and no code. */
export function hasFailed({ exitCode, reason = 'Completed' }: ContainerState): boolean {
  return exitCode === undefined ? reason !== 'Completed' : exitCode !== 0;
}

/** Juju's own init container: `juju-pod-init` for a podspec charm, `charm-init` for a sidecar. */
export function jujuInit({ initContainers }: Pod): Container | undefined {
  return initContainers.find(({ name }) => name === 'juju-pod-init' || name === 'charm-init');
}
