// The far end of a relation writes its data, so a wait on a relation that exists is explained there.
import type { Wording } from '../../diagnosis/draft';
import type { Advice, TrailStep } from '../../diagnosis/finding';
import { relationsAwaited } from '../../knowledge/awaited';
import { awaitedBy } from '../../knowledge/neighbours';
import { applicationNamed } from '../../snapshot/applications';
import { juju } from '../../snapshot/commands';
import type { RelationEnd } from '../../snapshot/links';
import { consumedOfferNamed } from '../../snapshot/offers';
import { leadingUnit } from '../../snapshot/units';
import { whereOffered } from '../shared/consumed-offers';
import { sentOver, type Sent } from '../../snapshot/sent';
import type { Snapshot } from '../../snapshot/snapshot';
import type { State, Unit } from '../../snapshot/status';
import { listOf, oneLine, quoted } from '../../text/wording';
import { offeringModelAdvice } from './consumed-offers';
import type { GradedStatus } from './grades';
import { unitLog } from './unit-advice';

const MOST_COMPARED = 20;
const MOST_KEYS = 8;

export type FarEndWording = Required<Pick<Wording, 'cause' | 'certainty' | 'trail' | 'advice' | 'lookups'>>;

interface FarEnd {
  readonly name: string;
  readonly endpoint?: string;
  /** Absent for an offer, and for an application with no units. */
  readonly leader?: Unit;
  readonly state?: State;
  readonly sent?: Sent;
}

function farEndOf(snapshot: Snapshot, name: string, end?: RelationEnd): FarEnd {
  const leader = leadingUnit(applicationNamed(snapshot, name));
  const state = leader?.workload ?? consumedOfferNamed(snapshot, name)?.status;
  return { name, endpoint: end?.own.name, leader, state, sent: end && sentOver(snapshot, end) };
}

const isSilent = ({ sent }: FarEnd): boolean => sent?.keys.length === 0;
const readsUnwell = ({ state }: FarEnd): boolean => state?.value !== 'active' && state?.value !== 'unknown';

function stateClause(snapshot: Snapshot, { name, state }: FarEnd): string {
  if (!state) return snapshot.status.unitsOmitted ? 'whose units are not shown' : 'which has no units';
  const message = state.message && ` (${quoted(state.message, 120)})`;
  const offer = consumedOfferNamed(snapshot, name);
  return `${offer ? `an offer ${whereOffered(snapshot, offer)} that` : 'which'} reads ${state.value}${message}`;
}

function sentText({ name }: FarEnd, { keys, hasJoined }: Sent): string {
  if (keys.length > 0) return `${name} has sent ${oneLine(listOf(keys, MOST_KEYS), 200)}`;
  return hasJoined ? `${name} has sent nothing` : `No unit of ${name} has joined the relation, and it has sent nothing`;
}

function adviceFor(snapshot: Snapshot, { unit }: GradedStatus, far: FarEnd): Advice[] {
  const { name, endpoint, leader, sent } = far;
  const look = unit &&
    !isSilent(far) && {
      title: `${sent ? 'Check the values that' : 'See what'} ${name} has sent; the data can hold passwords`,
      commands: [juju(snapshot, 'show-unit', unit.name, ...(endpoint === undefined ? [] : ['--endpoint', endpoint]))],
    };
  // It has no kind, since it is not the log that the evidence was read from.
  const log = leader && { ...unitLog(snapshot, leader, `Read why in the log of ${name}`), kind: undefined };
  const offer = consumedOfferNamed(snapshot, name);
  return [...(look ? [look] : []), ...(log ? [log] : []), ...(offer ? [offeringModelAdvice(snapshot, offer)] : [])];
}

/** Whom a status waits for, and what has come from there. Undefined if it is about no relation that the model has. */
export function explainByFarEnd(snapshot: Snapshot, status: GradedStatus): FarEndWording | undefined {
  const { application, said } = status;
  const all = snapshot.status.relations
    ? relationsAwaited(snapshot, status)
        .slice(0, MOST_COMPARED)
        .map((end) => farEndOf(snapshot, end.other.application, end))
    : awaitedBy(snapshot, status).map((name) => farEndOf(snapshot, name));
  const far = all.find(isSilent) ?? all.find(readsUnwell) ?? all[0];
  if (!far) return undefined;

  const { name, endpoint, sent } = far;
  const who = `${name}, ${stateClause(snapshot, far)}`;
  const over = endpoint === undefined ? '' : ` on its ${endpoint} endpoint`;
  const isAskingAgain = said.means === 'needs-relation' || said.speaksOf('wants-relation');
  const opening = isAskingAgain
    ? `It asks for a relation, but is already related${over} to ${who}.`
    : `It waits${over} for ${who}.`;
  const data = sent && sentText(far, sent);
  const trail: TrailStep[] = data === undefined ? [] : [{ subject: name, fact: data, source: 'relation-data' }];
  return {
    cause: data === undefined ? opening : `${opening} ${data}.`,
    certainty: isSilent(far) || readsUnwell(far) ? 'likely' : 'unknown',
    trail,
    advice: adviceFor(snapshot, status, far),
    lookups: [{ kind: 'relation-data', application }],
  };
}
