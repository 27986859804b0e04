import { V1DeleteOptions, V1Preconditions } from '@kubernetes/client-node';
import { HopError } from '../ports/hop-error';
import type { WriteResult } from '../ports/models';
import type { Pod } from '../snapshot/cluster';
import type { Ask } from './connection';
import { unlessMissing } from './failures';
import { toPod } from './objects';
import { operatorPodNames } from './rbac';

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
  const [name, oldName] = operatorPodNames(application);
  return (await read(name)) ?? read(oldName);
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
  const { namespace, application, uid } = target;
  if (!pod) return { outcome: 'moved', reason: `${application} has no operator pod now.` };
  const objection = objectionTo(pod, target);
  if (objection) return objection;
  const preconditions = Object.assign(new V1Preconditions(), { uid });
  const body = Object.assign(new V1DeleteOptions(), { preconditions });
  const request = { sent: false };
  try {
    const deleted = await ask(
      `delete pod ${pod.name} in ${namespace}`,
      ({ core }) => unlessMissing(core.deleteNamespacedPod({ namespace, name: pod.name, body }).then(toPod)),
      () => (request.sent = true),
    );
    return deleted ? { outcome: 'done' } : { outcome: 'moved', reason: `Pod ${pod.name} has gone.` };
  } catch (error) {
    if (!(error instanceof HopError)) throw error;
    const { code = '', problem } = error.failure;
    if (code === '409') return { outcome: 'moved', reason: `Pod ${pod.name} has been replaced.` };
    // A 5xx can come after the deletion was stored; only a 4xx says that nothing changed.
    if (!request.sent || /^4\d\d$/.test(code)) return { outcome: 'refused', reason: error.message };
    return { outcome: 'unknown', reason: `${problem} Pod ${pod.name} may or may not have been deleted.` };
  }
}
