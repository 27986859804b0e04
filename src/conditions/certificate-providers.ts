import { CERTIFICATES, CERTIFICATES_INTERFACE } from '../knowledge/certificates';
import { knownOf } from '../knowledge/families';
import type { Protocol } from '../knowledge/schema';
import { groupBy } from '../snapshot/collections';
import { linksOf, type RelationEnd } from '../snapshot/links';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { isLeaving } from '../snapshot/units';

/** Whether this end gets its certificates over the link. */
export function bringsCertificates({ own, other, relation }: RelationEnd): boolean {
  if (own.role === 'provider') return false;
  if (own.name === CERTIFICATES || relation.interface === CERTIFICATES_INTERFACE) return true;
  return own.name === undefined && (other.name === CERTIFICATES || other.name === 'client');
}

export function certificateLinks(snapshot: Snapshot, application: string): RelationEnd[] {
  return linksOf(snapshot, application).filter(bringsCertificates);
}

export interface Provider {
  readonly name: string;
  readonly endpoint: string;
  /** Unknown for another model's offer, and for a charm that is not listed. */
  readonly protocol?: Protocol;
  /** Why it cannot be relied on to issue now. */
  readonly obstacle?: string;
}

function offerOf(application: Application): Pick<Provider, 'endpoint' | 'protocol'> | undefined {
  const { endpoint, protocol } = knownOf(application)?.charm.issuesCertificates ?? {};
  return endpoint !== undefined && mayHaveEndpoint(application, endpoint) ? { endpoint, protocol } : undefined;
}

export function mayHaveEndpoint({ endpoints }: Application, endpoint: string): boolean {
  return !endpoints?.length || endpoints.includes(endpoint);
}

/** Only the leader issues, and only the leader says when there is no CA. */
function obstacleToIssuing({ name, life, units }: Application): string | undefined {
  if (isLeaving({ life })) return `${name} is being removed`;
  const issuer = units.find(({ leader }) => leader) ?? (units.length === 1 ? units[0] : undefined);
  if (!issuer) return `${name} has no ${units.length === 0 ? 'units' : 'leader'}`;
  const { workload, agent } = issuer;
  if (isLeaving(issuer)) return `${issuer.name} is being removed`;
  if (agent.value === 'lost' || agent.value === 'failed') return `the agent of ${issuer.name} is ${agent.value}`;
  if (workload.value === 'active') return undefined;
  return `${issuer.name} reads ${workload.value}${workload.message && ` (${workload.message})`}`;
}

function findProviders({ status }: Snapshot): Provider[] {
  const local = status.applications.flatMap((application) => {
    const offer = offerOf(application);
    return offer ? [{ name: application.name, ...offer, obstacle: obstacleToIssuing(application) }] : [];
  });
  const remote = status.remoteApplications.flatMap(({ name, endpoints }) => {
    const offered = endpoints?.find((each) => each.interface === CERTIFICATES_INTERFACE && each.role === 'provider');
    const obstacle = `${name} is in another model, where its charm and its state cannot be seen`;
    return offered ? [{ name, endpoint: offered.name, obstacle }] : [];
  });
  return [...local, ...remote].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Every certificate authority in the model, its consumed offers included. */
export const providersOf = perSnapshot<readonly Provider[]>(findProviders);

/** Nobody chooses among more authorities of one kind than this. */
const MOST_OFFERED = 6;

/** The authorities worth offering: a few of each protocol, and those that can issue before those that may not. */
export const shortlistOf = perSnapshot((snapshot): readonly Provider[] => {
  const kinds = groupBy(providersOf(snapshot), ({ protocol, obstacle }) => `${protocol ?? ''} ${String(!obstacle)}`);
  const kept = new Set([...kinds.values()].flatMap((alike) => alike.slice(0, MOST_OFFERED)));
  return providersOf(snapshot).filter((provider) => kept.has(provider));
});

export const providersByName = perSnapshot(
  (snapshot) => new Map(providersOf(snapshot).map((each) => [each.name, each])),
);
