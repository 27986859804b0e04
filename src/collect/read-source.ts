import type { Cluster } from '../ports/cluster';
import { readEach } from '../ports/each-target';
import type { Call, Models } from '../ports/models';
import type { ClusterEvidence, Evidence } from '../snapshot/evidence';
import type { Model } from '../snapshot/model';
import type { SourceName } from '../snapshot/snapshot';
import { isFromJuju, type Target } from '../snapshot/sources';

export interface Readers {
  readonly models: Models;
  readonly cluster: Cluster;
  /** Whether a report on this model may quote its logs and its charms' source. */
  readonly mayQuoteLog: (model: Model) => boolean;
}

/** Rejects with a `HopError`. */
export async function readSource(
  { models, cluster }: Readers,
  model: Model,
  source: SourceName,
  targets: readonly Target[],
  call: Call,
): Promise<Evidence & ClusterEvidence> {
  if (isFromJuju(source)) return models.evidence(model, source, targets, call);
  if (source !== 'containerLogs') return { [source]: (await cluster.underlying(model, source, call))[source] };
  const { values, gap } = await readEach(targets, async ({ pod = '', container = '', previous = false }) => {
    const request = { pod, container, previous };
    return { ...request, lines: await cluster.containerLog(model, request, call) };
  });
  return { containerLogs: values, gap };
}
