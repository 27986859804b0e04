import { V1SelfSubjectAccessReview } from '@kubernetes/client-node';
import * as z from 'zod';
import type { Cluster, ContainerLogRequest } from '../ports/cluster';
import { HopError } from '../ports/hop-error';
import type { Call } from '../ports/models';
import type { Namespace, Underlying, UnderlyingKind } from '../snapshot/cluster';
import type { Model } from '../snapshot/model';
import { maskLines } from '../text/mask';
import { shorten } from '../text/wording';
import type { WriteResult } from '../writes/senders';
import { Connection, type Ask, type ClusterOptions } from './connection';
import { namespaceName, proveNamespace } from './model-namespace';
import { toEvent, toPod } from './objects';
import { deleteOperator, readOperator } from './operator-deletion';
import { listAll } from './paging';
import { apiGroupOf, excessPermission, neededPermissions, type Permission } from './rbac';
import { toBudget, toClaim, toNode, toService, toVolume } from './underlying-objects';

export const MAX_CONTAINER_LOG_LINES = 40;
export const MAX_CONTAINER_LOG_LINE_CHARACTERS = 500;
export const MAX_CONTAINER_LOG_BYTES = 256 * 1024;

/** More is read than is shown, so that a private key that began further up is still known for one. */
const LINES_READ = 3 * MAX_CONTAINER_LOG_LINES;

type Right = Pick<Permission, 'verb' | 'resource'>;

const reviewSchema = z.object({ status: z.object({ allowed: z.boolean() }) });

/** Lines are masked before they are cut, since half a secret may no longer look like one. */
function tailOf(log: string): string[] {
  const text = log.slice(0, MAX_CONTAINER_LOG_BYTES).trimEnd();
  if (text === '') return [];
  const lines = maskLines(text.split(/\r?\n/));
  if (Buffer.byteLength(log) >= MAX_CONTAINER_LOG_BYTES)
    lines.splice(-1, 1, '(the rest of the log is too long to read)');
  return lines.slice(-MAX_CONTAINER_LOG_LINES).map((line) => shorten(line, MAX_CONTAINER_LOG_LINE_CHARACTERS));
}

/** Every object of a resource, in one namespace or, for one that has none, in the cluster. */
function list<T>(
  ask: Ask,
  resource: string,
  namespace: string | undefined,
  convert: (raw: unknown) => T,
): Promise<T[]> {
  const group = apiGroupOf(resource);
  const path = `${group ? `/apis/${group}` : '/api'}/v1/${namespace === undefined ? '' : `namespaces/${encodeURIComponent(namespace)}/`}${resource}`;
  return ask(`list ${resource}${namespace === undefined ? '' : ` in ${namespace}`}`, ({ getJson }) =>
    listAll((page) => getJson(path, page), convert),
  );
}

async function readUnderlying(ask: Ask, kind: UnderlyingKind, namespace: string): Promise<Underlying> {
  switch (kind) {
    case 'nodes':
      return { nodes: await list(ask, 'nodes', undefined, toNode) };
    case 'services':
      return { services: await list(ask, 'services', namespace, toService) };
    case 'claims':
      return { claims: await list(ask, 'persistentvolumeclaims', namespace, toClaim) };
    case 'budgets':
      return { budgets: await list(ask, 'poddisruptionbudgets', namespace, toBudget) };
    case 'volumes': {
      const all = await list(ask, 'persistentvolumes', undefined, toVolume);
      return { volumes: all.filter((volume) => volume.namespace === namespace) };
    }
  }
}

export class KubernetesCluster implements Cluster {
  readonly name: string;
  private readonly connection: Connection;

  constructor(options: ClusterOptions) {
    this.name = options.name;
    this.connection = new Connection(options);
  }

  namespace(model: Model, call: Call): Promise<Namespace> {
    const namespace = namespaceName(model);
    return this.connection.session(call.signal, async (ask) => {
      const pods = list(ask, 'pods', namespace, toPod);
      const events = list(ask, 'events', namespace, toEvent).catch(() => undefined);
      return { name: namespace, pods: await this.onceProven(ask, model, pods), events: await events };
    });
  }

  underlying(model: Model, kind: UnderlyingKind, call: Call): Promise<Underlying> {
    return this.connection.session(call.signal, (ask) =>
      this.onceProven(ask, model, readUnderlying(ask, kind, namespaceName(model))),
    );
  }

  containerLog(model: Model, { pod, container, previous }: ContainerLogRequest, call: Call): Promise<string[]> {
    const namespace = namespaceName(model);
    const limits = { tailLines: LINES_READ, limitBytes: MAX_CONTAINER_LOG_BYTES };
    return this.connection.session(call.signal, (ask) => {
      const log = ask(`read the log of ${container} in pod ${pod}`, async ({ core }) =>
        tailOf(
          z.string().parse(await core.readNamespacedPodLog({ namespace, name: pod, container, previous, ...limits })),
        ),
      );
      return this.onceProven(ask, model, log);
    });
  }

  /** Deletes the pod only if it is labelled as the application's Juju operator and still has this UID. */
  deleteOperatorPod(model: Model, application: string, uid: string, call: Call): Promise<WriteResult> {
    const target = { namespace: namespaceName(model), application, uid };
    return this.writing(call.signal, async (ask) =>
      deleteOperator(ask, await this.onceProven(ask, model, readOperator(ask, target)), target),
    );
  }

  /** Makes a change in the model's namespace, once that is proven to be the model's own. */
  change(model: Model, send: (ask: Ask, namespace: string) => Promise<WriteResult>): Promise<WriteResult> {
    return this.writing(undefined, async (ask) => {
      await proveNamespace(ask, this.name, model);
      return send(ask, namespaceName(model));
    });
  }

  /** What these credentials may do of all that juju-check needs and one thing that it must not, in one namespace or in every one. */
  permissions(namespace?: string): Promise<(Right & { allowed: boolean })[]> {
    const review = (ask: Ask, permission: Right): Promise<Right & { allowed: boolean }> =>
      ask('review our access', async ({ authorization }) => {
        const [resource, subresource] = permission.resource.split('/');
        const spec = {
          resourceAttributes: {
            verb: permission.verb,
            group: apiGroupOf(permission.resource),
            resource,
            subresource,
            namespace,
          },
        };
        const body = Object.assign(new V1SelfSubjectAccessReview(), { spec });
        const { status } = reviewSchema.parse(await authorization.createSelfSubjectAccessReview({ body }));
        return { ...permission, allowed: status.allowed };
      });
    const rights = [...neededPermissions, excessPermission];
    return this.connection.session(undefined, (ask) => Promise.all(rights.map((each) => review(ask, each))));
  }

  close(): void {
    this.connection.close();
  }

  /** `work` rejects only where one of its reads fails, and so before it has changed anything. */
  private async writing(signal: Call['signal'], work: (ask: Ask) => Promise<WriteResult>): Promise<WriteResult> {
    const result = await HopError.caught(this.connection.session(signal, work));
    if (!(result instanceof HopError)) return result;
    return { outcome: result.failure.fault === 'not-found' ? 'moved' : 'refused', reason: result.message };
  }

  /** A read runs beside the proof to save a round trip, but neither its result nor its failure is used before it. */
  private async onceProven<T>(ask: Ask, model: Model, read: Promise<T>): Promise<T> {
    read.catch(() => undefined);
    await proveNamespace(ask, this.name, model);
    return read;
  }
}
