import { endpointsOf } from '../knowledge/declared-names';
import { familyOf } from '../knowledge/families';
import { areRelated, deployedNamed, endpointWords, isEndpointRelated, isServiceWord } from '../knowledge/neighbours';
import type { RequestedRelation } from '../knowledge/relation-requests';
import { usualPartners } from '../knowledge/suppliers';
import { applicationNamed } from '../snapshot/applications';
import { append, compareText, type Group } from '../snapshot/collections';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Charm } from '../snapshot/status';

const MOST_CANDIDATES = 20;

/** Parts of endpoints' names that tell none from another. */
const COMMON_PART = /^(consumer|provider|requires?|provides?|endpoint|relation|client|service|info|with)$/;

type CharmEndpoint = Charm['endpoints'][number];

interface End {
  readonly application: string;
  /** Absent where Juju is left to work it out. */
  readonly endpoint?: string;
}

/** A relation that could be added. */
export interface RelationCandidate {
  readonly own: End;
  readonly partner: End;
}

/** As `juju relate` takes it. */
export function endpointText({ application, endpoint }: End): string {
  return endpoint === undefined ? application : `${application}:${endpoint}`;
}

/** Every application's endpoints, by role and interface. */
const offered = perSnapshot(({ charms, status }) => {
  const index = new Map<string, Group<End>>();
  for (const [application, { endpoints, subordinate }] of charms ?? []) {
    for (const each of endpoints) append(index, `${each.role} ${each.interface}`, { application, endpoint: each.name });
    // Every charm provides juju-info without declaring it. It serves to place a subordinate on a principal.
    if (!subordinate && !endpoints.some(({ name }) => name === 'juju-info')) {
      append(index, 'provider juju-info', { application, endpoint: 'juju-info' });
    }
  }
  for (const { name: application, endpoints = [] } of status.remoteApplications) {
    for (const each of endpoints) append(index, `${each.role} ${each.interface}`, { application, endpoint: each.name });
  }
  return index;
});

function fitting(snapshot: Snapshot, application: string, endpoint: CharmEndpoint): RelationCandidate[] {
  const role = endpoint.role === 'provider' ? 'requirer' : 'provider';
  return (offered(snapshot).get(`${role} ${endpoint.interface}`) ?? [])
    .slice(0, MOST_CANDIDATES)
    .filter((other) => other.application !== application)
    .map((partner) => ({ own: { application, endpoint: endpoint.name }, partner }));
}

/** By the endpoint that the message names, else by the application that it names, else whatever the charm requires. */
function fromCharms(
  snapshot: Snapshot,
  application: string,
  charm: Charm,
  request: RequestedRelation,
): RelationCandidate[] {
  const free = charm.endpoints.filter(
    ({ name, role }) => role !== 'peer' && !isEndpointRelated(snapshot, application, name),
  );
  const fit = (endpoints: CharmEndpoint[]): RelationCandidate[] =>
    endpoints.flatMap((each) => fitting(snapshot, application, each));

  const exact = free.filter(({ name }) => request.endpoints.includes(name));
  if (exact.length > 0) return fit(exact);
  const meant = free.filter((each) =>
    [...endpointWords(each.name), each.interface].some((word) => request.words.includes(word)),
  );
  if (meant.length > 0) return fit(meant);
  // "Missing metrics consumer" is about metrics-endpoint, whatever else the charm could be related to.
  const alike = free.filter(({ name }) =>
    name.split(/[_-]/).some((part) => part.length > 3 && !COMMON_PART.test(part) && request.words.includes(part)),
  );
  if (alike.length > 0) return fit(alike);
  const named = deployedNamed(snapshot, application, request.words);
  if (named.length > 0) return fit(free).filter((each) => named.includes(each.partner.application));
  return fit(free.filter(({ role, optional }) => role === 'requirer' && !optional));
}

/** With no charm metadata, only an application that the message names, itself or by its service. Juju works out the endpoints. */
function fromNames(snapshot: Snapshot, application: string, request: RequestedRelation): RelationCandidate[] {
  const stems = request.words.map((word) => word.replace(/-(provider|consumer)$/, ''));
  const [endpoint, another] = request.endpoints.filter((name) => endpointsOf(snapshot, application).has(name));
  const own = { application, endpoint: another === undefined ? endpoint : undefined };
  const named = deployedNamed(snapshot, application, stems);
  if (named.length === 0 && request.endpoints.length === 0 && !request.words.some(isServiceWord))
    return fromNamesakes(snapshot, application);
  return named
    .filter((other) => !areRelated(snapshot, application, other))
    .map((other) => ({ own, partner: { application: other } }));
}

/**
 * For a message that names nothing: the only application that has a free endpoint of the same name, and whose charm is
 * named after it. The name of an endpoint alone would also pair two clients of one service.
 */
function fromNamesakes(snapshot: Snapshot, application: string): RelationCandidate[] {
  const { applications, relations } = snapshot.status;
  if (!relations) return [];
  const ownCharm = applicationNamed(snapshot, application)?.charm;
  const free = [...endpointsOf(snapshot, application)].filter(
    (name) => !isEndpointRelated(snapshot, application, name),
  );
  const [only, another] = applications.flatMap(({ name: other, charm = other, endpoints = [] }) =>
    other === application || charm === ownCharm || areRelated(snapshot, application, other)
      ? []
      : free
          .filter((name) => endpoints.includes(name) && charm.endsWith(`-${name.split(/[_-]/).at(-1) ?? ''}`))
          .map((endpoint) => ({ own: { application, endpoint }, partner: { application: other } })),
  );
  return only && !another ? [only] : [];
}

/** Two charms can share several interfaces, so what we know of them names both endpoints. */
function fromKnowledge(snapshot: Snapshot, application: string, request: RequestedRelation): RelationCandidate[] {
  const own = applicationNamed(snapshot, application);
  // A family's partners are for all of its charms, and each has only some of those endpoints.
  const known = Object.keys(familyOf(own)?.partners ?? {}).filter(
    (name) => !own?.endpoints?.length || own.endpoints.includes(name),
  );
  const isMeant = (name: string): boolean =>
    request.endpoints.includes(name) || endpointWords(name).some((word) => request.words.includes(word));
  return known
    .filter((name) => isMeant(name) && !isEndpointRelated(snapshot, application, name))
    .flatMap((endpoint) =>
      usualPartners(snapshot, application, endpoint).map((partner) => ({ own: { application, endpoint }, partner })),
    );
}

export function candidatesFor(
  snapshot: Snapshot,
  application: string,
  request: RequestedRelation,
): RelationCandidate[] {
  const charm = snapshot.charms?.get(application);
  const usual = fromKnowledge(snapshot, application, request);
  if (!charm && usual.length > 0) return usual;
  const found = charm ? fromCharms(snapshot, application, charm, request) : fromNames(snapshot, application, request);
  const keyOf = ({ own, partner }: RelationCandidate): string => `${endpointText(partner)} ${endpointText(own)}`;
  const usualKeys = new Set(usual.map(keyOf));
  const sensible = found.filter((each) => usualKeys.has(keyOf(each)));
  return (sensible.length > 0 ? sensible : found).sort((a, b) => compareText(keyOf(a), keyOf(b)));
}
