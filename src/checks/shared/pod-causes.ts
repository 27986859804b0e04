import type { Symptom, SymptomIndex } from '../../diagnosis/symptoms';
import { applicationNamed } from '../../snapshot/applications';
import { groupBy } from '../../snapshot/collections';
import { podBehind } from '../../snapshot/pod-places';
import { hasAllPods, isReady, operatorPod } from '../../snapshot/pods';
import { perSnapshot, type Snapshot } from '../../snapshot/snapshot';

// Causes that several checks look for in an application's pods.

const podsByApplication = perSnapshot(({ namespace }) =>
  groupBy(
    namespace?.pods?.filter(({ role, phase }) => role === 'workload' && phase !== 'Failed') ?? [],
    (pod) => pod.application,
  ),
);

export function isShortOfPods(snapshot: Snapshot, application: string): boolean {
  if (!hasAllPods(snapshot)) return false;
  const pods = podsByApplication(snapshot).get(application)?.length ?? 0;
  return pods < (applicationNamed(snapshot, application)?.scale ?? 0);
}

/** A pod fault that names no unit is the operator's. With no pods to read, Juju shows it as the application's status. */
export function operatorFault({ application = '' }: Symptom, others: SymptomIndex): Symptom | undefined {
  const { snapshot } = others;
  const operator = operatorPod(snapshot, application);
  const suspect = operator ? !isReady(operator) : !snapshot.namespace?.pods;
  return (suspect ? others.on(application, 'stops-pod') : undefined) ?? others.on(application, 'stops-operator');
}

export function missingPod({ application = '', unit }: Symptom, others: SymptomIndex): Symptom | undefined {
  const isMissing = unit && !podBehind(others.snapshot, unit) && isShortOfPods(others.snapshot, application);
  return isMissing ? others.on(application, 'lacks-pods') : undefined;
}
