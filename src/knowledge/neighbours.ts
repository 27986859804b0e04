import { knowledge } from 'virtual:knowledge';
import { applicationNamed } from '../snapshot/applications';
import { append, memoized, sortedNames, type Group } from '../snapshot/collections';
import { linksByApplication, type RelationEnd } from '../snapshot/links';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import type { ReportedStatus } from '../snapshot/statuses';
import { readMessage } from './messages';
import { clientsOf } from './suppliers';

/** A hub has thousands of neighbours under one word, and the first few answer any question about it. */
const MOST_PER_WORD = 20;

/** What a message may call an endpoint. */
export function endpointWords(endpoint: string | undefined): string[] {
  if (endpoint === undefined) return [];
  const name = endpoint.replaceAll('_', '-');
  // `pg-database` is a database, and `public-ingress` an ingress.
  const kind = /-(database|db|ingress|certificates)$/.exec(name)?.[1];
  const names = kind === undefined ? [name] : [name, kind];
  return [
    ...names,
    ...knowledge.services.flatMap(({ words, endpoints }) =>
      names.some((each) => endpoints.includes(each)) ? words : [],
    ),
  ];
}

function applicationWords({ name, charm = name }: Pick<Application, 'name' | 'charm'>): string[] {
  return [name, charm, charm.replace(/-k8s$/, '')];
}

/** What a message may call the services that a charm gives. */
function servicesOf(charm: string): string[] {
  return knowledge.services.flatMap(({ words, charms }) => (charms.includes(charm) ? words : []));
}

export function isServiceWord(word: string): boolean {
  return knowledge.services.some(({ words }) => words.includes(word));
}

interface Neighbours {
  readonly others: Set<string>;
  readonly endpoints: Set<string | undefined>;
  readonly endpointWords: Set<string>;
  readonly byWord: Map<string, Group<string>>;
}

function neighboursAlong(snapshot: Snapshot, links: readonly RelationEnd[]): Neighbours {
  const near: Neighbours = { others: new Set(), endpoints: new Set(), endpointWords: new Set(), byWord: new Map() };
  for (const { own, other: end, relation } of links) {
    const other = end.application;
    near.others.add(other);
    near.endpoints.add(own.name);
    const far = applicationNamed(snapshot, other) ?? { name: other, charm: other };
    // "Failed to connect to MySQL" speaks of mysql-innodb-cluster.
    const family = (far.charm ?? other).split('-', 1).filter((word) => !own.application.includes(word));
    const ownWords = [...endpointWords(own.name), ...endpointWords(relation.interface)];
    for (const word of ownWords) near.endpointWords.add(word);
    for (const word of new Set([...ownWords, ...applicationWords(far), ...family])) append(near.byWord, word, other);
  }
  return near;
}

const neighboursOf = perSnapshot(
  (snapshot) =>
    new Map([...linksByApplication(snapshot)].map(([name, links]) => [name, neighboursAlong(snapshot, links)])),
);

const deployedByWord = perSnapshot(({ status }) => {
  const byWord = new Map<string, Group<string>>();
  const offeredBy = memoized(servicesOf);
  for (const each of [
    ...status.applications,
    ...status.remoteApplications.map(({ name }) => ({ name, charm: name })),
  ]) {
    const offered = offeredBy(each.charm ?? each.name);
    for (const word of new Set([...applicationWords(each), ...offered])) append(byWord, word, each.name);
  }
  return byWord;
});

function lookUp(index: Map<string, string[]> | undefined, words: readonly string[], self: string): string[] {
  const found = words.flatMap((word) => (word === self ? [] : (index?.get(word)?.slice(0, MOST_PER_WORD) ?? [])));
  return sortedNames(found).filter((name) => name !== self);
}

export function areRelated(snapshot: Snapshot, application: string, other: string): boolean {
  return neighboursOf(snapshot).get(application)?.others.has(other) ?? false;
}

export function isEndpointRelated(snapshot: Snapshot, application: string, endpoint: string): boolean {
  return neighboursOf(snapshot).get(application)?.endpoints.has(endpoint) ?? false;
}

/** Whether some related endpoint goes by this word, as `shared-db` goes by "database". */
export function isServiceRelated(snapshot: Snapshot, application: string, word: string): boolean {
  return neighboursOf(snapshot).get(application)?.endpointWords.has(word) ?? false;
}

/** The related applications that these words name, by endpoint, service, name or charm. */
export function relatedNamed(snapshot: Snapshot, application: string, words: readonly string[]): string[] {
  return lookUp(neighboursOf(snapshot).get(application)?.byWord, words, application);
}

/** The same among all applications and consumed offers, related or not. */
export function deployedNamed(snapshot: Snapshot, application: string, words: readonly string[]): string[] {
  return lookUp(deployedByWord(snapshot), words, application);
}

/** The applications that a status message speaks of, its own clients aside. Where relations are known, only related ones count. */
export function awaitedBy(snapshot: Snapshot, reported: ReportedStatus): string[] {
  const { application } = reported;
  const { words } = readMessage(snapshot, reported).names;
  if (!snapshot.status.relations) {
    const own = applicationNamed(snapshot, application);
    const served = servicesOf(own?.charm ?? '-');
    return deployedNamed(
      snapshot,
      application,
      words.filter((word) => !served.includes(word)),
    );
  }
  if (!neighboursOf(snapshot).has(application)) return [];
  const clients = clientsOf(snapshot)(application);
  return relatedNamed(snapshot, application, words).filter((name) => !clients.has(name));
}
