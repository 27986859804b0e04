// The changes that let the proxy write to the clusters.
import { join } from 'node:path';
import { fixManifests } from '../../kubernetes/fix-roles';
import { namespaceName } from '../../kubernetes/model-namespace';
import { HopError } from '../../ports/hop-error';
import type { Model } from '../../snapshot/model';
import { listOf } from '../../text/wording';
import type { Operation } from '../../writes/write';
import { rbacForFixing } from '../init/grants';
import type { SetupChange } from '../site/setup-change';
import {
  administering,
  clusterEntries,
  describeManifests,
  isSameCluster,
  ownContexts,
  type KubeContext,
} from '../site/cluster-access';
import { say } from '../site/dialogue';
import { savePrivately, type SiteFiles } from '../site/files';

/** A cluster of the proxy's that the person's kubeconfig reaches, and where the proxy keeps its token. */
interface Reachable {
  readonly context: KubeContext;
  readonly tokenFile: string;
}

function reachableClusters({ proxy }: SiteFiles): Reachable[] {
  let contexts: KubeContext[] = [];
  try {
    contexts = ownContexts();
  } catch (error) {
    if (!(error instanceof HopError)) throw error;
  }
  return clusterEntries(proxy).flatMap((entry) => {
    const context = contexts.find((each) => isSameCluster(entry, each));
    return context && entry.token?.startsWith('file:') ? [{ context, tokenFile: proxy.beside(entry.token) }] : [];
  });
}

function modelsIn(context: KubeContext, models: readonly Model[]): Promise<Model[]> {
  return administering(context, async (cluster) => {
    const held: Model[] = [];
    for (const model of models) if (await cluster.holds(model)) held.push(model);
    return held;
  });
}

function roleChange(
  { context, tokenFile }: Reachable,
  operations: readonly Operation[],
  models: readonly Model[],
): SetupChange {
  const manifests = fixManifests({ operations, namespaces: models.map(namespaceName) });
  return {
    title: `Apply the fixing roles to ${context.server}, as context ${context.name}`,
    lines: [...describeManifests(manifests), `then save that account's token in ${tokenFile}`],
    apply: () =>
      administering(context, async (cluster) => {
        await cluster.apply(manifests);
        savePrivately(tokenFile, (await cluster.tokenOf(manifests)).token);
      }),
  };
}

/** Gives the changes, and the Kubernetes models that none of them covers. For those it writes the roles to a file. */
export async function clusterChanges(
  site: SiteFiles,
  operations: readonly Operation[],
  models: readonly Model[],
): Promise<{ changes: SetupChange[]; left: Model[] }> {
  const changes: SetupChange[] = [];
  let left = operations.length > 0 ? models.filter(({ type }) => type === 'caas') : [];
  for (const cluster of left.length > 0 ? reachableClusters(site) : []) {
    const held = await HopError.caught(modelsIn(cluster.context, left));
    if (held instanceof HopError) say.problem(held.failure.problem);
    else if (held.length > 0) {
      changes.push(roleChange(cluster, operations, held));
      left = left.filter((model) => !held.includes(model));
    }
  }
  if (left.length === 0) return { changes, left };
  const grant = { operations, namespaces: [...new Set(left.map(namespaceName))] };
  const files = Object.entries(rbacForFixing(grant)).map(([name, text]) => ({ path: join(site.folder, name), text }));
  const apply = (): void => {
    for (const { path, text } of files) savePrivately(path, text);
  };
  const title = `Replace ${listOf(files.map(({ path }) => path))} with the roles for the models whose cluster is out of reach`;
  return { changes: [...changes, { title, lines: describeManifests(fixManifests(grant)), apply }], left };
}
