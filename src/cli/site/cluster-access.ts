// The proxy's clusters, and the contexts of the person's own kubeconfig that can change them.
import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { ClusterAdministration } from '../../kubernetes/administration';
import { contextNames } from '../../kubernetes/kubeconfig';
import type { Manifest } from '../../kubernetes/rbac';
import { ownKubeconfig } from '../kubeconfig-cluster';
import type { ConfigFile } from './files';

const entrySchema = z.looseObject({
  name: z.string(),
  server: z.string().optional(),
  ca: z.string().optional(),
  token: z.string().optional(),
});

/** An entry of the proxy's `clusters`, as it is written. */
export type ClusterEntry = z.infer<typeof entrySchema>;

export interface KubeContext {
  readonly name: string;
  readonly server: string;
  /** Gives the authority that kubectl trusts for it, in PEM. */
  readonly ca: () => string | undefined;
  /** kubectl checks no certificate there, which the proxy will not do. */
  readonly unverified: boolean;
  /** A setting of its cluster that an entry with `server` and `token` has no place for. */
  readonly needsKubeconfig?: 'tls-server-name' | 'proxy-url';
}

const rulesSchema = z.array(z.object({ verbs: z.array(z.string()), resources: z.array(z.string()) }));

export function clusterEntries(proxy: ConfigFile): ClusterEntry[] {
  return proxy.written(z.object({ clusters: z.array(entrySchema).default([]) })).clusters;
}

/** The current one comes first. Throws a `HopError` where there is none. */
export function ownContexts(): KubeContext[] {
  const config = ownKubeconfig();
  return contextNames(config).flatMap((name) => {
    const cluster = config.getCluster(config.getContextObject(name)?.cluster ?? '');
    if (!cluster) return [];
    const { server, caData, caFile, skipTLSVerify, tlsServerName, proxyUrl } = cluster;
    const needsKubeconfig = tlsServerName ? 'tls-server-name' : proxyUrl ? 'proxy-url' : undefined;
    const ca = (): string | undefined =>
      caData ? Buffer.from(caData, 'base64').toString() : caFile && readFileSync(caFile, 'utf8');
    return [{ name, server, ca, unverified: skipTLSVerify, needsKubeconfig }];
  });
}

export function isSameCluster({ server }: ClusterEntry, context: KubeContext): boolean {
  return server?.replace(/\/$/, '') === context.server.replace(/\/$/, '');
}

export async function administering<T>(
  { name }: KubeContext,
  work: (cluster: ClusterAdministration) => Promise<T>,
): Promise<T> {
  const cluster = new ClusterAdministration(name);
  try {
    return await work(cluster);
  } finally {
    cluster.close();
  }
}

/** One line for each object, with what a role allows. */
export function describeManifests(manifests: readonly Manifest[]): string[] {
  return manifests.map(({ kind, metadata: { name, namespace }, rules }) => {
    const rights = rulesSchema
      .safeParse(rules)
      .data?.map((rule) => `${rule.verbs.join('/')} ${rule.resources.join(' ')}`);
    return `${kind} ${name}${namespace === undefined ? '' : ` in ${namespace}`}${rights ? `: ${rights.join(', ')}` : ''}`;
  });
}
