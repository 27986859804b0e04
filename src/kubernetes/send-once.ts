import { V1DeleteOptions, V1Preconditions } from '@kubernetes/client-node';
import { HopError } from '../ports/hop-error';
import type { Pod } from '../snapshot/cluster';
import type { WriteResult } from '../writes/senders';
import type { Ask } from './connection';
import { unlessMissing } from './failures';
import { toPod } from './objects';

type Request = Parameters<Ask>[1];

interface WriteWording {
  /** Ends the sentence "The cluster was asked to …". */
  readonly action: string;
  /** Why Kubernetes would answer 409 Conflict. */
  readonly conflict: string;
  /** What is in doubt if no answer comes. */
  readonly doubt: string;
}

/** Sends a change once, and tells a refusal from a lost answer. */
export async function sendOnce(
  ask: Ask,
  { action, conflict, doubt }: WriteWording,
  request: (...apis: Parameters<Request>) => Promise<WriteResult>,
): Promise<WriteResult> {
  const progress = { sent: false };
  const result = await HopError.caught(ask(action, request, () => (progress.sent = true)));
  if (!(result instanceof HopError)) return result;
  const { code = '', problem } = result.failure;
  if (code === '409') return { outcome: 'moved', reason: conflict };
  // A 5xx can come after the change was stored; only a 4xx says that nothing changed.
  if (!progress.sent || /^4\d\d$/.test(code)) return { outcome: 'refused', reason: result.message };
  return { outcome: 'unknown', reason: `${problem} ${doubt}` };
}

/** Deletes this very pod, and no successor of the same name, with its own grace period. */
export function deleteByUid(ask: Ask, namespace: string, { name, uid }: Pod): Promise<WriteResult> {
  const preconditions = Object.assign(new V1Preconditions(), { uid });
  const body = Object.assign(new V1DeleteOptions(), { preconditions });
  const change = {
    action: `delete pod ${name} in ${namespace}`,
    conflict: `Pod ${name} has been replaced.`,
    doubt: `Pod ${name} may or may not have been deleted.`,
  };
  return sendOnce(ask, change, async ({ core }) => {
    const deleted = await unlessMissing(core.deleteNamespacedPod({ namespace, name, body }).then(toPod));
    return deleted ? { outcome: 'done' } : { outcome: 'moved', reason: `Pod ${name} has gone.` };
  });
}
