// When a row of the table of causes applies, by where the effect is.
import type { Condition } from '../../diagnosis/causes';
import { applicationNamed } from '../../snapshot/applications';
import { groupBy } from '../../snapshot/collections';
import { readPodMessage } from '../../snapshot/pod-messages';
import { podBehind } from '../../snapshot/pod-places';
import { hasAllPods, isReady, operatorPod, workloadPods } from '../../snapshot/pods';
import { perSnapshot, type Snapshot } from '../../snapshot/snapshot';

export function all(...conditions: Condition[]): Condition {
  return (symptom, others) => conditions.every((holds) => holds(symptom, others));
}

export function not(holds: Condition): Condition {
  return (symptom, others) => !holds(symptom, others);
}

export const unit: Condition = (symptom) => symptom.unit !== undefined;
export const application: Condition = (symptom) => !symptom.unit && symptom.application !== undefined;
export const model: Condition = (symptom) => symptom.application === undefined;

export const unitInError: Condition = (symptom) => symptom.unit?.workload.value === 'error';

export const startedUnit = all(unit, ({ place }, others) => !others.on(place, ['agent-not-started']));

export const withUnitInError: Condition = ({ place }, { snapshot }) =>
  applicationNamed(snapshot, place)?.units.some(({ workload }) => workload.value === 'error') ?? false;

/** A finding that names machines tells of their loss as its own cause. */
export const namingMachines: Condition = ({ found }) => (found.draft.machines ?? []).length > 0;

export const everyMachine: Condition = ({ found }, { snapshot }) =>
  found.draft.machines?.length === snapshot.status.machines?.length;

export const underOperator: Condition = (symptom, { snapshot }) =>
  operatorPod(snapshot, symptom.application ?? '') !== undefined;

/** With no pods to read, Juju shows the operator's fault as the application's status. */
export const operatorSuspect: Condition = (symptom, { snapshot }) => {
  const operator = operatorPod(snapshot, symptom.application ?? '');
  return operator ? !isReady(operator) : !snapshot.namespace?.pods;
};

/** A sidecar's agent outlives a crash of the workload's container beside it. */
const agentRuns: Condition = (symptom, { snapshot }) => {
  const pod = symptom.unit && podBehind(snapshot, symptom.unit);
  if (!pod || pod.deletedAt !== undefined) return false;
  return pod.containers.some(({ name, state, ready }) => name === 'charm' && state?.kind === 'running' && ready);
};

export const agentDownWithPod = all(not(underOperator), not(agentRuns));

export const unitWithoutPod: Condition = (symptom, { snapshot }) =>
  symptom.unit !== undefined && !podBehind(snapshot, symptom.unit);

/** A node that is short of disk space or memory both evicts pods and takes no new ones. */
export const refusedForPressure: Condition = (symptom, { snapshot }) => {
  const pods = workloadPods(snapshot, symptom.application ?? '');
  const refusals = pods.flatMap(({ conditions }) => conditions.filter(({ type }) => type === 'PodScheduled'));
  const status = symptom.unit?.workload ?? applicationNamed(snapshot, symptom.place)?.status;
  return [...refusals, status]
    .flatMap((each) => readPodMessage(snapshot, each?.message ?? '').nodeTroubles)
    .some((trouble) => trouble === 'disk' || trouble === 'memory');
};

const livePodsIn = perSnapshot(({ namespace }: Snapshot) =>
  groupBy(
    namespace?.pods?.filter(({ role, phase }) => role === 'workload' && phase !== 'Failed') ?? [],
    (pod) => pod.application,
  ),
);

const shortOfPods: Condition = ({ application: name = '' }, { snapshot }) =>
  hasAllPods(snapshot) &&
  (livePodsIn(snapshot).get(name)?.length ?? 0) < (applicationNamed(snapshot, name)?.scale ?? 0);

export const podMissing = all(unitWithoutPod, shortOfPods);

export const notShortOfPods = all(application, not(shortOfPods));

export const overScale: Condition = ({ place }, { snapshot }) => {
  const { units = [], scale = 0 } = applicationNamed(snapshot, place) ?? {};
  return units.length > scale;
};
