import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { HopError } from '../ports/hop-error';
import type { Model } from '../snapshot/model';
import { Connection } from './connection';
import { clusterError } from './failures';
import { proveNamespace } from './model-namespace';
import type { Manifest } from './rbac';

/** A login program may wait for a person in a browser. */
const TIMEOUT_MS = 120_000;

/** A controller of the cluster fills a token's Secret a moment after it is made. */
const TOKEN_WAIT = { looks: 60, everyMs: 500 };

const secretSchema = z.object({ data: z.object({ token: z.base64(), 'ca.crt': z.base64().optional() }) });

const decoded = (base64: string): string => Buffer.from(base64, 'base64').toString();

function pathOf({ apiVersion, kind, metadata: { name, namespace } }: Manifest): string {
  const group = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  const scope = namespace === undefined ? '' : `/namespaces/${encodeURIComponent(namespace)}`;
  return `${group}${scope}/${kind.toLowerCase().replace(/y$/, 'ie')}s/${encodeURIComponent(name)}`;
}

/** A cluster as its administrator reaches it, by a context of their own kubeconfig. Only set-up uses this. */
export class ClusterAdministration {
  private readonly connection: Connection;

  constructor(readonly context: string) {
    this.connection = new Connection({ name: context, context, timeoutMs: TIMEOUT_MS });
  }

  /** Applies them in order, and stops at the first that is refused. */
  apply(manifests: readonly Manifest[]): Promise<void> {
    return this.connection.session(undefined, async (ask) => {
      for (const each of manifests) {
        const error = await HopError.caught(
          ask(`apply ${each.kind} ${each.metadata.name}`, ({ applyJson }) => applyJson(pathOf(each), each)),
        );
        if (!(error instanceof HopError)) continue;
        if (each.kind !== 'ValidatingAdmissionPolicy' || error.failure.code !== '404') throw error;
        throw clusterError({
          fault: 'refused',
          problem: `Cluster ${this.context} has no ValidatingAdmissionPolicy, which came with Kubernetes 1.30, so the right to create pods was not given.`,
          next: 'Allow the other operations without create-placeholders, or see "Creating pods" in docs/security.md.',
        });
      }
    });
  }

  /** The token in the Secret among these manifests, and the authority that the cluster gives its own pods. */
  tokenOf(manifests: readonly Manifest[]): Promise<{ token: string; ca?: string }> {
    const secret = manifests.find(({ kind }) => kind === 'Secret');
    if (!secret) throw new Error('The manifests have no Secret.');
    const { name } = secret.metadata;
    return this.connection.session(undefined, async (ask) => {
      for (let look = 0; look < TOKEN_WAIT.looks; look++) {
        const reply = await ask(`read Secret ${name}`, ({ getJson }) => getJson(pathOf(secret), {}));
        const data = secretSchema.safeParse(reply).data?.data;
        if (data) return { token: decoded(data.token), ca: data['ca.crt'] && decoded(data['ca.crt']) };
        await sleep(TOKEN_WAIT.everyMs);
      }
      const problem = `Cluster ${this.context} has put no token in Secret ${name}.`;
      throw clusterError({ fault: 'timeout', problem, next: 'Check that its controller manager runs.' });
    });
  }

  /** Whether the model's namespace is here. A namespace of the same name may be another model's. */
  async holds(model: Model): Promise<boolean> {
    const proof = this.connection.session(undefined, (ask) => proveNamespace(ask, this.context, model));
    const error = await HopError.caught(proof);
    if (error && error.failure.fault !== 'not-found') throw error;
    return !error;
  }

  close(): void {
    this.connection.close();
  }
}
