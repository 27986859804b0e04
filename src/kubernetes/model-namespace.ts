import * as z from 'zod';
import { fullName, type Model } from '../snapshot/model';
import { FOREIGN_NAMESPACE } from './any-cluster';
import type { Ask } from './connection';
import { clusterError, unlessMissing } from './failures';

const marks = z.record(z.string(), z.string()).nullish();
const namespaceSchema = z.object({ metadata: z.object({ name: z.string(), annotations: marks, labels: marks }) });

/** Juju 2.9 and later, Juju 2.7 and 2.8, and what later versions write on a namespace made by those. */
const UUID_ANNOTATIONS = ['model.juju.is/id', 'juju.io/model', 'juju-model'];
const UUID_LABEL = 'model.juju.is/id';

export function namespaceName({ name, controller }: Model): string {
  return name === 'controller' ? `controller-${controller}` : name;
}

/** Rejects with `not-found` unless the namespace carries the model's UUID: a name alone does not prove the cluster. */
export async function proveNamespace(ask: Ask, cluster: string, model: Model): Promise<void> {
  const name = namespaceName(model);
  const found = await ask(`read namespace ${name}`, ({ core }) =>
    unlessMissing(core.readNamespace({ name }).then((raw) => namespaceSchema.parse(raw))),
  );
  const next = 'Add the cluster that runs this model to the configuration.';
  if (!found) throw clusterError({ fault: 'not-found', problem: `Cluster ${cluster} has no namespace ${name}.`, next });
  const { annotations, labels } = found.metadata;
  if (labels?.[UUID_LABEL] === model.uuid || UUID_ANNOTATIONS.some((key) => annotations?.[key] === model.uuid)) return;
  const problem = `Cluster ${cluster} has a namespace ${name}, but it does not belong to ${fullName(model)}.`;
  throw clusterError({ fault: 'not-found', code: FOREIGN_NAMESPACE, problem, next });
}
