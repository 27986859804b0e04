import { knowledge } from 'virtual:knowledge';
import { applicationNamed } from '../snapshot/applications';
import { groupBy, memoized } from '../snapshot/collections';
import { linksOf, type RelationEnd } from '../snapshot/links';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import { applicationOf } from '../snapshot/units';
import { familyOf, usualEndsFor } from './families';
import { deployedByCharm } from './stand-ins';

// Which of two related applications depends on the other.

const MOST_PARTNERS = 20;

/** What passes over these is of no use to the workload, so it does not stop for want of it. */
const OBSERVES = /juju-info|cos[-_]agent|metrics|prometheus|grafana|logging|loki|tracing|nrpe|monitors|catalogue/;

/** Whether the workload can stop for want of what comes over this relation. */
export function mayDependOn(snapshot: Snapshot, end: RelationEnd): boolean {
  return sideOf(snapshot, end) !== 'server' && !OBSERVES.test(`${end.own.name ?? ''} ${end.relation.interface ?? ''}`);
}

export interface Supplier {
  readonly application: string;
  /** False where the input does not tell which end of the relation needs the other. */
  readonly isCertain: boolean;
}

/** The deployed applications that usually serve an endpoint of this one, each with its own endpoint, the best first. */
export function usualPartners(
  snapshot: Snapshot,
  application: string,
  endpoint: string,
): { application: string; endpoint: string }[] {
  return usualEndsFor(applicationNamed(snapshot, application), endpoint).flatMap((partner) => {
    const [charm = '', name = ''] = partner.split(':');
    const deployed = deployedByCharm(snapshot).get(charm)?.slice(0, MOST_PARTNERS) ?? [];
    return deployed
      .filter((each) => each.name !== application)
      .map((each) => ({ application: each.name, endpoint: name }));
  });
}

/** Whether what we know of the two charms says that this end needs the other. */
function needs(
  snapshot: Snapshot,
  { application, name = '' }: RelationEnd['own'],
  other: RelationEnd['other'],
): boolean {
  const charm = applicationNamed(snapshot, other.application)?.charm ?? '';
  const isService = knowledge.services.some(
    ({ endpoints, charms }) => charms.includes(charm) && endpoints.includes(other.name ?? name),
  );
  return isService || usualPartners(snapshot, application, name).some((each) => each.application === other.application);
}

/** Juju's YAML and JSON give no roles, and a charm's "provider" is not always the one that serves. */
function sideOf(snapshot: Snapshot, { own, other }: RelationEnd): 'client' | 'server' | undefined {
  const [isClient, isServer] = [needs(snapshot, own, other), needs(snapshot, other, own)];
  if (isClient !== isServer) return isClient ? 'client' : 'server';
  return own.role === undefined ? undefined : own.role === 'requirer' ? 'client' : 'server';
}

/** The applications that depend on this one, and on which it does not depend. */
export const clientsOf = perSnapshot((snapshot) =>
  memoized((application: string): ReadonlySet<string> => {
    const byNeighbour = groupBy(linksOf(snapshot, application), ({ other }) => other.application);
    const isServed = (link: RelationEnd): boolean =>
      needs(snapshot, link.other, link.own) && sideOf(snapshot, link) === 'server';
    return new Set([...byNeighbour].flatMap(([name, links]) => (links.every(isServed) ? name : [])));
  }),
);

function findSuppliers(snapshot: Snapshot, application: string): Supplier[] {
  const own = applicationNamed(snapshot, application);
  const principal = own?.units[0]?.principal;
  const beneath = principal === undefined ? [] : [{ application: applicationOf(principal), isCertain: false }];
  if (!snapshot.status.relations) {
    const endpoints = Object.keys(familyOf(own)?.partners ?? {}).filter((name) => !OBSERVES.test(name));
    const usual = endpoints.flatMap((name) => usualPartners(snapshot, application, name));
    return [...usual.map((each) => ({ application: each.application, isCertain: true })), ...beneath];
  }
  const required = linksOf(snapshot, application)
    .filter((end) => mayDependOn(snapshot, end))
    .map((end) => ({ application: end.other.application, isCertain: sideOf(snapshot, end) === 'client' }));
  return [...required, ...beneath];
}

const suppliersIn = perSnapshot((snapshot) => memoized((application: string) => findSuppliers(snapshot, application)));

/** The applications that this one's workload depends on: its principal, and the providers of what it requires. */
export function suppliersOf(snapshot: Snapshot, application: string): readonly Supplier[] {
  return suppliersIn(snapshot)(application);
}
