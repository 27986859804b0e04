import { saysStoppedByCloud } from './juju-messages';
import { hasAllPods, jujuInit, operatorPod, workloadPods } from './pods';
import { perSnapshot, type Snapshot } from './snapshot';
import type { Application, Unit } from './status';
import { isAtLeast, isJuju4 } from './version';

const byName = perSnapshot(({ status }) => new Map(status.applications.map((each) => [each.name, each])));

export function applicationNamed(snapshot: Snapshot, name: string): Application | undefined {
  return byName(snapshot).get(name);
}

/** Whose a Service is, by its label or else its name: a charm most often adds a word to its application's. */
export function applicationBehind(snapshot: Snapshot, service: string, label = ''): Application | undefined {
  const words = service.split('-');
  const prefixes = words.map((_, dropped) => words.slice(0, words.length - dropped).join('-'));
  return [label, ...prefixes].map((name) => applicationNamed(snapshot, name)).find(Boolean);
}

/** A pod that no StatefulSet owns is known to Juju by its UID, and its unit does not outlive it. */
export function isKnownByUid({ providerId }: Unit): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(providerId ?? '');
}

/** `kubernetes` is a podspec or a sidecar charm, where the input does not tell which. */
export type ApplicationKind = 'machine' | 'podspec' | 'sidecar' | 'kubernetes';

export function kindOf(snapshot: Snapshot, { name, units }: Application): ApplicationKind {
  const { type, version } = snapshot.status.model;
  if (type === undefined ? units.some(({ machine }) => machine !== undefined) : type === 'iaas') return 'machine';

  const inits = new Set(workloadPods(snapshot, name).map((pod) => jujuInit(pod)?.name));
  if (inits.has('charm-init')) return 'sidecar';
  if (inits.has('juju-pod-init') || operatorPod(snapshot, name) || units.some(isKnownByUid)) return 'podspec';
  if (isJuju4({ version })) return 'sidecar';
  if (version !== undefined && !isAtLeast(version, '2.9.0')) return 'podspec';
  // A sidecar unit never keeps this message: the controller removes it at once, or does not set it at all.
  return units.some(({ workload }) => saysStoppedByCloud(workload)) ? 'podspec' : 'kubernetes';
}

export function isKubernetes({ status, namespace }: Snapshot): boolean {
  return status.model.type === undefined ? namespace !== undefined : status.model.type === 'caas';
}

const listsModelOperator = perSnapshot(
  ({ namespace }) => namespace?.pods?.some(({ name }) => name.startsWith('modeloperator')) ?? false,
);

/** Whether the list of pods was filtered to leave an application out. A whole one has the model's operator. */
export function isLeftOutOfPods(snapshot: Snapshot, application: string): boolean {
  if (!snapshot.namespace?.pods?.length || (listsModelOperator(snapshot) && hasAllPods(snapshot))) return false;
  return !operatorPod(snapshot, application) && workloadPods(snapshot, application).length === 0;
}
