import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { rbacProbes } from '../../app/doctor/clusters';
import { attempt } from '../../app/doctor/probe';
import { KubernetesCluster } from '../../kubernetes/cluster';
import { neededPermissions, rbacManifests } from '../../kubernetes/rbac';
import { localSecrets } from '../../local/secrets';
import { HopError } from '../../ports/hop-error';
import { InputError } from '../../ports/input-error';
import { offerChanges, type SetupChange } from '../site/setup-change';
import {
  administering,
  clusterEntries,
  describeManifests,
  isSameCluster,
  ownContexts,
  type ClusterEntry,
  type KubeContext,
} from '../site/cluster-access';
import { askSome, say, sayProbes } from '../site/dialogue';
import { savePrivately, type SiteFiles } from '../site/files';
import { rbacForLooking } from './grants';
import { paths } from './layout';

type Reviews = Awaited<ReturnType<KubernetesCluster['permissions']>>;

/** A new binding takes a moment to reach every API server. */
const GRANT_WAIT = { looks: 10, everyMs: 300 };

const accessSchema = z.object({ name: z.string(), server: z.string(), ca: z.string().optional(), token: z.string() });

/** Asks the cluster, with the proxy's own credentials, what they may do. */
async function reviewsOf({ proxy }: SiteFiles, entry: ClusterEntry): Promise<Reviews> {
  const { token, ...address } = proxy.loaded(entry, accessSchema);
  const cluster = new KubernetesCluster({ ...address, token: () => localSecrets.get(token) });
  try {
    return await cluster.permissions();
  } finally {
    cluster.close();
  }
}

function mayLook(reviews: Reviews): boolean {
  return neededPermissions
    .filter(({ neededTo }) => neededTo !== 'fix')
    .every(({ verb, resource }) =>
      reviews.some((each) => each.allowed && each.verb === verb && each.resource === resource),
    );
}

async function settledReviews(site: SiteFiles, entry: ClusterEntry): Promise<Reviews> {
  for (let look = 1; ; look++) {
    const reviews = await reviewsOf(site, entry);
    if (mayLook(reviews) || look === GRANT_WAIT.looks) return reviews;
    await sleep(GRANT_WAIT.everyMs);
  }
}

/** The first cluster takes the file names of the manual steps. */
function newEntry(context: KubeContext, others: readonly ClusterEntry[]): ClusterEntry {
  const isFree = (stem: string): boolean => others.every(({ token }) => token !== `file:${stem}.token`);
  const stem = isFree('cluster') ? 'cluster' : `cluster-${encodeURIComponent(context.name)}`;
  const hasAuthority = context.unverified || context.ca() !== undefined;
  return {
    name: context.name,
    server: context.server,
    ...(hasAuthority && { ca: `${stem}-ca.pem` }),
    token: `file:${stem}.token`,
  };
}

function lacksAuthority({ proxy }: SiteFiles, { ca }: ClusterEntry): boolean {
  return ca !== undefined && !ca.includes('-----BEGIN') && !existsSync(proxy.beside(ca));
}

function roleChange({ folder }: SiteFiles, context: KubeContext): SetupChange {
  const manifests = rbacManifests({ access: 'look' });
  return {
    title: `Apply the looking role of ${paths.rbacLook} to ${context.server}, as context ${context.name}`,
    lines: describeManifests(manifests),
    async apply() {
      await administering(context, (cluster) => cluster.apply(manifests));
      savePrivately(join(folder, paths.rbacLook), rbacForLooking());
    },
  };
}

/** The entry is added only once it works, since the proxy does not start with a broken one. */
function tokenChange(site: SiteFiles, context: KubeContext, entry: ClusterEntry): SetupChange {
  const { proxy } = site;
  const others = clusterEntries(proxy);
  const isNew = !others.some((each) => isSameCluster(each, context));
  const tokenFile = proxy.beside(entry.token ?? '');
  return {
    title: "Give the proxy that account's token",
    lines: [`save it in ${tokenFile}`, ...(isNew ? [`add ${entry.name} to clusters in ${proxy.path}`] : [])],
    async apply() {
      const account = await administering(context, (cluster) => cluster.tokenOf(rbacManifests({ access: 'look' })));
      savePrivately(tokenFile, account.token);
      if (entry.ca !== undefined && (isNew || lacksAuthority(site, entry))) {
        savePrivately(proxy.beside(entry.ca), context.ca() ?? account.ca ?? '');
      }
      await reviewsOf(site, entry);
      if (isNew) proxy.set(['clusters'], [...others, entry]);
    },
  };
}

async function letProxyLook(site: SiteFiles, context: KubeContext): Promise<boolean> {
  const entries = clusterEntries(site.proxy);
  const known = entries.find((each) => isSameCluster(each, context));
  if (!known && context.needsKubeconfig !== undefined) {
    say.problem(
      `Context ${context.name} sets ${context.needsKubeconfig}, so its server and a token are not enough for the proxy.`,
      `Apply ${paths.rbacLook}, put that account's token in a copy of the kubeconfig, and list it in the proxy's clusters with kubeconfig and context.`,
    );
    return false;
  }
  const entry = known ?? newEntry(context, entries);
  const before = known && !lacksAuthority(site, known) ? await HopError.caught(reviewsOf(site, known)) : undefined;
  const reviews = before instanceof HopError ? undefined : before;
  // A token that works is kept, as it may be the fixing account's. So is one whose cluster is merely out of reach.
  const isDown =
    before instanceof HopError && before.failure.hop === 'cluster' && before.failure.fault !== 'unauthorized';
  const changes = [
    ...(isDown || (reviews && mayLook(reviews)) ? [] : [roleChange(site, context)]),
    ...(isDown || reviews || !entry.token?.startsWith('file:') ? [] : [tokenChange(site, context, entry)]),
  ];
  if (!(await offerChanges(changes))) return false;
  const hop = `Cluster ${entry.name}`;
  const probes = await attempt(
    hop,
    settledReviews(site, entry).then((after) => rbacProbes(hop, after, { restarts: false })),
  );
  sayProbes(probes);
  return probes.every(({ outcome }) => outcome === 'passed' || outcome === 'warning');
}

/** A context may run a login program, so none is used that the person has not chosen. */
async function chooseContexts({ proxy }: SiteFiles, named: readonly string[]): Promise<KubeContext[]> {
  const contexts = ownContexts();
  const names = contexts.map(({ name }) => name);
  const unknown = named.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError(`The kubeconfig has no context ${unknown}. It has: ${names.join(', ')}.`);
  const entries = clusterEntries(proxy);
  if (named.length === 0 && entries.length > 0) {
    return entries.flatMap((entry) => contexts.find((context) => isSameCluster(entry, context)) ?? []);
  }
  const chosen = named.length > 0 ? named : await askSome('Which clusters run the models?', names, names.slice(0, 1));
  return contexts.filter(({ name }) => chosen.includes(name));
}

/** Gives the parts that failed: each chosen cluster at which the proxy cannot look. */
export async function askClusters(site: SiteFiles, named: readonly string[]): Promise<string[]> {
  const contexts = await HopError.caught(chooseContexts(site, named));
  if (contexts instanceof HopError) {
    if (clusterEntries(site.proxy).length > 0) return [];
    say.problem(`${contexts.failure.problem} Without one, no pod is checked.`, contexts.failure.next);
    return ['Kubernetes'];
  }
  const failed: string[] = [];
  for (const context of contexts) if (!(await letProxyLook(site, context))) failed.push(`Kubernetes (${context.name})`);
  return failed;
}
