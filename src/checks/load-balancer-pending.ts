import type { Check } from '../diagnosis/check';
import type { Draft, Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { applicationBehind, isKubernetes } from '../snapshot/applications';
import type { Service } from '../snapshot/cluster';
import { groupBy, sortedNames } from '../snapshot/collections';
import { kubectl } from '../snapshot/commands';
import { firstStartOf } from '../snapshot/episodes';
import { warningsAbout } from '../snapshot/events';
import type { Snapshot } from '../snapshot/snapshot';
import { earliest } from '../snapshot/times';
import { shellLine } from '../text/shell';
import { listOf, quoted } from '../text/wording';
import { gradedStatuses, type GradedStatus } from './shared/grades';
import { isYounger } from './shared/progress';
import { firstLines, lasting, statusLines } from './shared/sighting';

/** Kubernetes itself warns of these on any Service. */
const NOT_OF_THE_PROVIDER = /Endpoint|TopologyAware|^ClusterIP|^Port/;

function ownerOf(snapshot: Snapshot, { name, application }: Service): string | undefined {
  return applicationBehind(snapshot, name, application)?.name;
}

function causeOf(
  snapshot: Snapshot,
  pending: readonly Service[],
  served: readonly Service[],
): Pick<Wording, 'cause' | 'certainty'> {
  const warning = pending
    .flatMap(({ name }) => warningsAbout(snapshot, 'Service', name))
    .find(({ reason }) => !NOT_OF_THE_PROVIDER.test(reason));
  if (warning)
    return { cause: `The cluster's load balancer provider says ${quoted(warning.message, 250)}`, certainty: 'shown' };
  const [other] = served;
  return other
    ? {
        cause: `${other.name} has an address, so the provider works: its address pool or quota has probably run out.`,
        certainty: 'likely',
      }
    : {
        cause:
          'Nothing has given it an address. Usual causes: the cluster has no load balancer provider, such as MetalLB, or its address pool is empty or used up.',
        certainty: 'likely',
      };
}

function draftOf(
  snapshot: Snapshot,
  pending: readonly Service[],
  served: readonly Service[],
  statuses: readonly GradedStatus[],
): Draft {
  const applications = sortedNames([
    ...pending.map((each) => ownerOf(snapshot, each)),
    ...statuses.map((each) => each.application),
  ]);
  const names = pending.map(({ name }) => name);
  const time = lasting(
    snapshot,
    earliest([...pending.map(({ createdAt }) => createdAt), firstStartOf(snapshot, statuses)]),
  );
  const look =
    names.length > 0
      ? kubectl(snapshot, 'describe', 'service', ...names.slice(0, 5))
      : kubectl(snapshot, 'get', 'services');
  return {
    severity: 'warning',
    applications,
    units: statuses.flatMap(({ unit }) => unit?.name ?? []),
    summary: `${listOf(applications.length > 0 ? applications : names, 4)}: no external address for its LoadBalancer${time}`,
    ...causeOf(snapshot, pending, served),
    evidence: firstLines([...names.map((name) => `Service ${name}: LoadBalancer, pending`), ...statusLines(statuses)]),
    advice: [
      {
        title: "Read the Service's events, and see which addresses are taken",
        commands: [look, shellLine('kubectl', 'get', 'services', '--all-namespaces')],
      },
      {
        title: `${served.length > 0 ? "Add addresses to the provider's pool" : 'Enable a load balancer provider, or add addresses to its pool'}; the Service then gets one by itself`,
        commands: [],
      },
    ],
    lookups: [{ kind: 'services' }],
  };
}

function find(snapshot: Snapshot, thresholds: Thresholds): Draft[] {
  if (!isKubernetes(snapshot)) return [];
  const balancers = snapshot.namespace?.services?.filter(({ type }) => type === 'LoadBalancer') ?? [];
  const served = balancers.filter(({ addresses }) => addresses.length > 0);
  const pending = balancers.filter(
    ({ addresses, createdAt }) =>
      addresses.length === 0 && !isYounger(snapshot, createdAt, thresholds.pendingPodMinutes),
  );
  const owned = groupBy(balancers, (each) => ownerOf(snapshot, each));
  const waiting = new Set(pending.map((each) => ownerOf(snapshot, each)));
  // Where its Services were read, they decide: the charm's message can outlive the wait.
  const statuses = gradedStatuses(snapshot, thresholds).filter(
    ({ application, means, severity }) =>
      means === 'no-load-balancer' && (owned.has(application) ? waiting.has(application) : severity !== 'info'),
  );
  // One provider serves them all, so they are one incident.
  return pending.length + statuses.length > 0 ? [draftOf(snapshot, pending, served, statuses)] : [];
}

export const loadBalancerPending: Check = {
  id: 'load-balancer-pending',
  explanation: {
    finds: 'A LoadBalancer Service that gets no external address, or a charm that says it is waiting for one.',
    matters: 'An ingress with no address serves nobody, and the applications behind it wait for their URLs.',
    fix: "Enable the cluster's load balancer provider, or add addresses to its pool.",
  },
  needs: ['asked-services'],
  find,
};
