import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import type { Clock } from '../../ports/runtime';
import { charmsByApplication, charmUrlsOf } from '../../snapshot/charms';
import type { Namespace } from '../../snapshot/cluster';
import { fullName, type Model } from '../../snapshot/model';
import type { Snapshot } from '../../snapshot/snapshot';
import type { WriteNeed } from '../../writes/kind';
import type { Clusters } from './clusters';
import { refuse } from './refusals';
import type { FarEnds } from './senders';

async function readPods(clusters: Clusters, model: Model, call: Call, needed: boolean): Promise<Namespace | undefined> {
  if (model.type !== 'caas') return undefined;
  const namespace = await HopError.caught(clusters.namespace(model, call));
  if (!(namespace instanceof HopError)) return namespace;
  if (!needed) return undefined;
  if (namespace.failure.fault !== 'not-found') throw namespace;
  const next = "Add it to `clusters` in the proxy's configuration: only the proxy changes pods.";
  throw refuse('not-found', `has no cluster for ${fullName(model)}`, next);
}

/** What a write is judged on. It rejects if something that the write needs cannot be read. */
export async function snapshotForWrite(
  { fleet, clusters, clock }: FarEnds & { readonly clock: Clock },
  model: Model,
  needs: readonly WriteNeed[],
  call: Call,
): Promise<Snapshot> {
  const [status, namespace, retriesHooks] = await Promise.all([
    fleet.status(model, call),
    readPods(clusters, model, call, needs.includes('pods')),
    needs.includes('hook-retries') ? fleet.run(model, call, (controller) => controller.retriesHooks(model)) : undefined,
  ]);
  // These follow the others, which say better what is wrong where a model or its cluster is out of reach.
  const [byUrl, underlying] = await Promise.all([
    needs.includes('charms') ? fleet.charms(model, charmUrlsOf(status), call) : undefined,
    needs.includes('nodes') && namespace ? clusters.underlying(model, 'nodes', call) : undefined,
  ]);
  const charms = byUrl && charmsByApplication(status, byUrl);
  const now = new Date(clock.now()).toISOString();
  return { now, model, status, namespace, retriesHooks, charms, nodes: underlying?.nodes };
}
