import { CERTIFICATES_INTERFACE } from '../knowledge/certificates';
import { knownOf } from '../knowledge/families';
import { endpointWords, isEndpointRelated } from '../knowledge/neighbours';
import { requestedRelation, type RequestedRelation } from '../knowledge/relation-requests';
import { applicationNamed } from '../snapshot/applications';
import { groupBy } from '../snapshot/collections';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import { statusesOf } from '../snapshot/statuses';
import { isStaying } from '../snapshot/units';
import { isRefreshing } from './refresh';
import { candidatesFor, type RelationCandidate } from './relation-candidates';

export interface Endpoint {
  readonly application: string;
  readonly endpoint: string;
}

export interface RelationToAdd {
  readonly own: Endpoint;
  readonly partner: Endpoint;
}

function namesBothEndpoints(candidate: RelationCandidate): candidate is RelationToAdd {
  return candidate.own.endpoint !== undefined && candidate.partner.endpoint !== undefined;
}

/** It is of this model and staying, its charm could be read, and no refresh is under way. */
function mayBeRelated(snapshot: Snapshot, name: string): boolean {
  const application = applicationNamed(snapshot, name);
  if (!application || !snapshot.charms?.has(name)) return false;
  return isStaying(application) && !isRefreshing(snapshot, application);
}

/**
 * That a pair of endpoints fits does not make it the one that is wanted. The message must name the endpoint, or else
 * name the partner's charm and hint at no other endpoint.
 */
function isAskedFor(snapshot: Snapshot, request: RequestedRelation, { own, partner }: RelationToAdd): boolean {
  const endpoints = snapshot.charms?.get(own.application)?.endpoints ?? [];
  const says = (words: readonly string[]): boolean => words.some((word) => request.words.includes(word));
  if (request.endpoints.includes(own.endpoint)) return true;
  if (endpoints.some((each) => each.name === own.endpoint && says([...endpointWords(each.name), each.interface])))
    return true;
  const charm = applicationNamed(snapshot, partner.application)?.charm ?? '';
  const others = endpoints.filter(({ name, role }) => name !== own.endpoint && role !== 'peer' && name !== 'juju-info');
  return says([charm, charm.replace(/-k8s$/, '')]) && !others.some(({ name }) => says(name.split(/[_-]/)));
}

/** Juju would take any of these. Each of the exceptions could do harm, or nothing. */
function isSensible(snapshot: Snapshot, { own, partner }: RelationToAdd): boolean {
  const end = snapshot.charms?.get(partner.application)?.endpoints.find(({ name }) => name === partner.endpoint);
  // juju-info says nothing of what the two have in common, and puts a subordinate on every unit of the partner.
  if (!end || end.interface === 'juju-info' || !mayBeRelated(snapshot, partner.application)) return false;
  // A partner that has its database already must not be handed a second.
  if (end.role === 'requirer' && isEndpointRelated(snapshot, partner.application, end.name)) return false;
  if (end.interface !== CERTIFICATES_INTERFACE) return true;
  // A cluster must share one authority, which is for `relate-certificates`; and the older protocol suits few charms.
  const charms = [own, partner].map(({ application }) => knownOf(applicationNamed(snapshot, application))?.charm);
  return !charms.some((charm) => charm?.needsCertificates ?? charm?.issuesCertificates?.protocol === 'legacy');
}

const statusesByApplication = perSnapshot((snapshot) =>
  groupBy(statusesOf(snapshot), ({ application }) => application),
);

/** By partner, the relations that an application's status asks for, where the charms' metadata leaves no doubt which. */
export function relationsToAdd(snapshot: Snapshot, application: string): Map<string, RelationToAdd[]> {
  const found = new Map<string, RelationToAdd[]>();
  if (snapshot.status.relations === undefined || !mayBeRelated(snapshot, application)) return found;
  const distinct = groupBy(statusesByApplication(snapshot).get(application) ?? [], ({ state }) => state.message);
  for (const [reported] of distinct.values()) {
    const request = requestedRelation(snapshot, reported);
    if (!request) continue;
    const relations = candidatesFor(snapshot, application, request)
      .filter(namesBothEndpoints)
      .filter((relation) => isSensible(snapshot, relation));
    for (const [partner, all] of groupBy(relations, (relation) => relation.partner.application)) {
      const owns = all.map(({ own }) => own.endpoint);
      const eachIsAskedFor =
        new Set(owns).size === owns.length && owns.every((name) => request.endpoints.includes(name));
      const isOnly = all.length === 1 && isAskedFor(snapshot, request, all[0]);
      if (!found.has(partner) && (isOnly || eachIsAskedFor)) found.set(partner, all);
    }
  }
  return found;
}
