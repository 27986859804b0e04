import { V1Pod } from '@kubernetes/client-node';
import pLimit from 'p-limit';
import { isPlaceholder, placeholderSpec } from '../snapshot/placeholders';
import type { WriteResult } from '../writes/senders';
import type { Ask } from './connection';
import { toPod } from './objects';
import { listAll } from './paging';
import { deleteByUid, sendOnce } from './send-once';

/** Deletions in flight. */
const AT_ONCE = 4;

function create(ask: Ask, namespace: string, name: string): Promise<WriteResult> {
  const change = {
    action: `create pod ${name} in ${namespace}`,
    conflict: `A pod named ${name} exists, or the namespace's quota changed meanwhile.`,
    doubt: `Pod ${name} may or may not have been created.`,
  };
  return sendOnce(ask, change, async ({ core }) => {
    // With no label, neither Juju nor a Service selects it.
    const body = Object.assign(new V1Pod(), {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name },
      spec: placeholderSpec,
    });
    toPod(await core.createNamespacedPod({ namespace, body }));
    return { outcome: 'done' };
  });
}

/** One at a time, since a quota is updated by each, and no further than the first that fails. */
export async function createPlaceholders(ask: Ask, namespace: string, names: readonly string[]): Promise<WriteResult> {
  for (const [made, name] of names.entries()) {
    const result = await create(ask, namespace, name);
    if (result.outcome === 'done') continue;
    return made === 0 || result.outcome === 'unknown'
      ? result
      : { outcome: 'refused', reason: result.reason, partly: true };
  }
  return { outcome: 'done' };
}

/** `done` means that no placeholder of these names is left. Any other pod is left alone, whatever its name. */
export async function deletePlaceholders(ask: Ask, namespace: string, names: readonly string[]): Promise<WriteResult> {
  const pods = await ask(`list pods in ${namespace}`, ({ getJson }) =>
    listAll((page) => getJson(`/api/v1/namespaces/${encodeURIComponent(namespace)}/pods`, page), toPod),
  );
  const ours = pods.filter((pod) => names.includes(pod.name) && isPlaceholder(pod) && pod.deletedAt === undefined);
  const results = await pLimit(AT_ONCE).map(ours, (pod) => deleteByUid(ask, namespace, pod));
  return results.find(({ outcome }) => outcome === 'refused' || outcome === 'unknown') ?? { outcome: 'done' };
}
