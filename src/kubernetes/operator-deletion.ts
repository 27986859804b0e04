import type { Pod } from '../snapshot/cluster';
import type { WriteResult } from '../writes/senders';
import type { Ask } from './connection';
import { unlessMissing } from './failures';
import { toPod } from './objects';
import { deleteByUid } from './send-once';

export interface OperatorTarget {
  readonly namespace: string;
  readonly application: string;
  readonly uid: string;
}

export async function readOperator(ask: Ask, { namespace, application }: OperatorTarget): Promise<Pod | undefined> {
  const read = (name: string): Promise<Pod | undefined> =>
    ask(`read pod ${name} in ${namespace}`, ({ core }) =>
      unlessMissing(core.readNamespacedPod({ namespace, name }).then(toPod)),
    );
  // Very old applications have the second name.
  return (await read(`${application}-operator-0`)) ?? read(`juju-operator-${application}-0`);
}

function objectionTo(pod: Pod, { application, uid }: OperatorTarget): WriteResult | undefined {
  if (pod.uid !== uid) return { outcome: 'moved', reason: `Pod ${pod.name} has been replaced.` };
  if (pod.role !== 'operator' || pod.application !== application) {
    return { outcome: 'refused', reason: `Pod ${pod.name} is not labelled as the Juju operator of ${application}.` };
  }
  if (pod.deletedAt !== undefined) return { outcome: 'moved', reason: `Pod ${pod.name} is already being deleted.` };
  return undefined;
}

/** Sends the deletion at most once, and only for the operator that the target names. */
export async function deleteOperator(ask: Ask, pod: Pod | undefined, target: OperatorTarget): Promise<WriteResult> {
  const { namespace, application } = target;
  if (!pod) return { outcome: 'moved', reason: `${application} has no operator pod now.` };
  return objectionTo(pod, target) ?? deleteByUid(ask, namespace, pod);
}
