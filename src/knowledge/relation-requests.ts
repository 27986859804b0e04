import { applicationNamed } from '../snapshot/applications';
import { episodeOf } from '../snapshot/episodes';
import { textOf } from '../snapshot/juju-messages';
import { linksOf, type RelationEnd } from '../snapshot/links';
import { sentOver } from '../snapshot/sent';
import { ageOf, perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { State } from '../snapshot/status';
import { type ReportedStatus } from '../snapshot/statuses';
import { MINUTE } from '../text/time';
import { endpointsOf } from './declared-names';
import { wordsOf } from './message-names';
import { areRelated, deployedNamed, isEndpointRelated, isServiceRelated, relatedNamed } from './neighbours';
import { readMessage } from './messages';
import type { Meaning } from './schema';
import { mayDependOn } from './suppliers';

/** A bundle adds its relations within this long of its applications. */
const LONG_WAIT = 10 * MINUTE;

// Charms have no standard way to say that a relation is missing. These patterns follow published charms.

const RELATION = /\b(relations?|relationships?|integrations?)\b/;
const ABSENT =
  /\b(missing|requires?|required|needs?|needed|must|add|provide|no|without|waiting|awaiting|absent|not (yet )?(established|created|found|joined|present|available|added|set up))\b/;
const RELATE = /\b(relate|integrate)\b|\b(not|be|or|unless|until) (yet )?(related|integrated)\b/;
const NEED = /\b(missing|requires?|required|needs?|needed|waiting (for|on)|awaiting)\b/;
const SERVICE =
  /\b(database|db|mysql|mariadb|postgres|postgresql|mongodb|redis|zookeeper|kafka|rabbitmq|amqp|ingress|etcd|keystone|elasticsearch|opensearch|certificate authority)\b/;

/** The relation is there, but something about it is wrong or unfinished. */
const PRESENT_BUT_WRONG =
  /(?<![\w-])(incomplete|data|databag|ready|complete|invalid|too many|only one|more than one|multiple|remove|conflicts?|conflicting|exclusive|failed|unsupported|incompatible|mismatch)(?![\w-])/;

/** Charms say this both of a relation that has sent too little, and of one that is not there. */
const UNFINISHED_RELATION =
  /(?<![\w-])([a-z][\w-]{1,60})['"`]? (?:relation|integration)\b[^.;,]{0,30}?\b(?:data|to be ready|not (?:yet )?ready|incomplete)\b/;

/** A peer relation always exists. A "peer cluster" is another application. */
const OWN_PEERS = /\bpeers?\b(?![ -]cluster)/;

/** What is wanted is not a relation at all. */
const SETTING =
  /\b(config|configs|configuration|option|options|setting|settings|resource|image|name|password|credentials?|secret|storage|volume|migrations?|upgrade|restart|action|backup|restore|units?|peers?|members?|nodes?|quorum|start|service|initiali[sz]\w+|host|hostname|uri|url)\b/;

/** A name that is no plain word: it is quoted, or has a hyphen or an underscore. */
const MARKED_NAME =
  /(?<![\w-])[a-z][a-z\d]{0,30}(?:[_-][a-z\d]{1,30}){1,5}(?![\w-])|(?<=[`'"])[a-z][a-z\d]{1,30}(?=[`'"])/g;

/** `endpoints` is empty where the message asks in prose that names none. */
export interface RequestedRelation {
  readonly endpoints: readonly string[];
  readonly words: readonly string[];
}

/** A label such as "Invalid configuration:" and a remark in brackets are no part of what is asked for. */
function clausesOf(text: string): string[] {
  return text
    .replace(
      /^invalid [\w ]{1,40}config\w{0,10}: (?=missing|the \S{1,60} relation is required)| \((?:which|because|when|as) [^()]{1,200}\)/g,
      '',
    )
    .split(/;|\. /);
}

function asksInProse(clause: string, endpoints: ReadonlySet<string>): boolean {
  if (PRESENT_BUT_WRONG.test(clause)) return false;
  if (RELATE.test(clause)) return true;
  if (RELATION.test(clause)) return ABSENT.test(clause) && !OWN_PEERS.test(clause);
  if (!NEED.test(clause) || SETTING.test(clause)) return false;
  return SERVICE.test(clause) || wordsOf(clause).some((word) => endpoints.has(word));
}

const downOf = perSnapshot(({ status }) => {
  const down = status.applications.filter(
    ({ units }) => units.length > 0 && units.every(({ workload }) => workload.value !== 'active'),
  );
  return new Set(down.map(({ name }) => name));
});

/** With no relations to go by, waiting for an application that is down is better explained by that. */
function awaitsOutage(snapshot: Snapshot, application: string, words: readonly string[]): boolean {
  if (snapshot.status.relations || !words.some((word) => word === 'waiting' || word === 'awaiting')) return false;
  return deployedNamed(snapshot, application, words).some((other) => downOf(snapshot).has(other));
}

/** With no list of endpoints to go by, the names in a message that is about relations alone are taken for some. */
function markedNamesIn(snapshot: Snapshot, text: string): string[] {
  const clauses = clausesOf(text).filter((clause) => RELATION.test(clause) || RELATE.test(clause));
  const names = clauses.flatMap((clause) => (/\b(config|set)\b/.test(clause) ? [] : (clause.match(MARKED_NAME) ?? [])));
  const last = /^missing (?:required )?(?:relation|integration) ([a-z]{2,30})\.?$/.exec(text)?.[1];
  return [...new Set([...names, ...(last === undefined ? [] : [last])])].filter(
    (name) => !applicationNamed(snapshot, name),
  );
}

/** An endpoint that a message calls a relation, and that the model's relations show to have none. */
function namedAndAbsent(snapshot: Snapshot, { application, state }: ReportedStatus): string | undefined {
  const links = linksOf(snapshot, application);
  if (!snapshot.status.relations || links.some(({ own }) => own.name === undefined)) return undefined;
  const name = UNFINISHED_RELATION.exec(textOf(state))?.[1] ?? '';
  const own = endpointsOf(snapshot, application);
  const isEndpoint =
    own.has(name) ||
    (/[_-]/.test(name) && !/peer/.test(name) && links.every(({ relation }) => relation.interface !== name));
  return isEndpoint && relatedNamed(snapshot, application, [name.replaceAll('_', '-')]).length === 0 ? name : undefined;
}

/** A charm that is waiting expects the relation to come, unless it says otherwise or has waited long. */
function waitsInVain(snapshot: Snapshot, reported: ReportedStatus, means: Meaning | undefined): boolean {
  const { state } = reported;
  if (means === 'needs-relation' || /\bmissing\b/.test(textOf(state))) return true;
  if (PRESENT_BUT_WRONG.test(textOf(state))) return false;
  const age = ageOf(snapshot, episodeOf(snapshot, reported).presumedStart);
  return (
    snapshot.status.relations !== undefined && (age === undefined ? RELATION.test(textOf(state)) : age >= LONG_WAIT)
  );
}

/** The relations that it may depend on, and whose far end has sent nothing or has no active unit. */
export function idleRelationsOf(snapshot: Snapshot, application: string): RelationEnd[] {
  const isDown = (name: string): boolean =>
    downOf(snapshot).has(name) ||
    snapshot.status.remoteApplications.some((each) => each.name === name && each.status.value !== 'active');
  return linksOf(snapshot, application).filter(
    (end) =>
      mayDependOn(snapshot, end) && (sentOver(snapshot, end)?.keys.length === 0 || isDown(end.other.application)),
  );
}

/** Some charms wait under `active`. */
function isWait({ value }: State, means: Meaning | undefined): boolean {
  return value === 'waiting' || (value === 'active' && (means === 'awaits' || means === 'needs-relation'));
}

function readRequest(snapshot: Snapshot, reported: ReportedStatus): RequestedRelation | undefined {
  const { application, state } = reported;
  const text = textOf(state);
  const said = readMessage(snapshot, reported);
  const { means, endpoint } = said.rule ?? {};
  if (!said.isKnown && said.speaksOf('forbids-change')) return undefined;
  const waits = isWait(state, means);
  const isFresh = waits && (ageOf(snapshot, episodeOf(snapshot, reported).presumedStart) ?? Infinity) < LONG_WAIT;
  const absent = isFresh ? undefined : namedAndAbsent(snapshot, reported);
  if (absent !== undefined) return { endpoints: [absent], words: [absent] };
  if (waits && !waitsInVain(snapshot, reported, means)) return undefined;
  if (said.isKnown && !['needs-relation', 'awaits', 'progress'].includes(means ?? '')) return undefined;
  // A wait for a relation is one for its data, unless the relation is known to be absent.
  if (endpoint !== undefined && (means === 'needs-relation' || (snapshot.status.relations && said.isKnown))) {
    return isEndpointRelated(snapshot, application, endpoint)
      ? undefined
      : { endpoints: [endpoint], words: [endpoint] };
  }
  const own = endpointsOf(snapshot, application);
  // A name that is not known as an endpoint may be that of a service or of an application.
  const isAbsent = (name: string): boolean =>
    !isEndpointRelated(snapshot, application, name) &&
    (own.has(name) || !(isServiceRelated(snapshot, application, name) || areRelated(snapshot, application, name)));

  const listed = said.names.relations;
  const unmet = listed.filter(isAbsent);
  if (listed.length > 0) return unmet.length > 0 ? { endpoints: unmet, words: unmet } : undefined;

  const clause = clausesOf(text).find((each) => asksInProse(each, own));
  if (clause === undefined && means !== 'needs-relation') return undefined;
  const words = wordsOf(clause ?? text);
  const named = words.filter((word) => own.has(word) && word !== application);
  if (named.length > 0) return named.some(isAbsent) ? { endpoints: named.filter(isAbsent), words } : undefined;
  const isThere = relatedNamed(snapshot, application, words).length > 0 || awaitsOutage(snapshot, application, words);
  // A waiting charm may call a relation that it has by any name.
  const mayBeThere =
    waits && means !== 'needs-relation' && !RELATION.test(text) && linksOf(snapshot, application).length > 0;
  if (isThere || mayBeThere) return undefined;
  const endpoints = own.size > 0 ? [] : markedNamesIn(snapshot, text);
  // A charm that names no relation asks in the same words whether it has none or one that gives it nothing.
  const isUnnamed =
    endpoints.length === 0 && !SERVICE.test(text) && deployedNamed(snapshot, application, words).length === 0;
  return isUnnamed && idleRelationsOf(snapshot, application).length > 0 ? undefined : { endpoints, words };
}

const requestsIn = perSnapshot(() => new Map<string, RequestedRelation | undefined>());

/** The relation that a status asks for, unless the model's relations show that it is there. */
export function requestedRelation(snapshot: Snapshot, reported: ReportedStatus): RequestedRelation | undefined {
  const { application, state } = reported;
  if (state.value !== 'blocked' && !isWait(state, readMessage(snapshot, reported).means)) return undefined;
  // An application's units mostly say the same. Only a wait is judged by its time.
  const since = state.value === 'blocked' ? '' : episodeOf(snapshot, reported).presumedStart;
  const key = `${application} ${state.value} ${since ?? ''} ${state.message}`;
  const requests = requestsIn(snapshot);
  if (!requests.has(key)) requests.set(key, readRequest(snapshot, reported));
  return requests.get(key);
}
