import { knowledge } from 'virtual:knowledge';
import { applicationNamed } from '../snapshot/applications';
import { memoized } from '../snapshot/collections';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application, State } from '../snapshot/status';
import type { ReportedStatus } from '../snapshot/statuses';
import { charmNameOf, familyOf, trackOf } from './families';
import { matchStatus, MOST_READ, type Captures, type Match } from './matcher';
import { namesIn, type MessageNames } from './message-names';
import type { Meaning, StatusRule, Topic } from './schema';
import { matchVocabulary } from './vocabulary';

type Fit = Match<StatusRule> & { readonly from: 'user' | 'charm' | 'library' | 'vocabulary' };

/** A user's rule that says what a status means. */
export interface UserStatusRule {
  readonly concerns: (application: Application) => boolean;
  readonly match: (state: State) => Match<StatusRule> | undefined;
}

/** A symbol, so that the rules go with each copy of a snapshot and into none of its JSON. */
const USER_RULES = Symbol('user rules');

type RuledSnapshot = Snapshot & { readonly [USER_RULES]?: readonly UserStatusRule[] };

/** The same snapshot, whose messages are read by these rules before any of ours. */
export function withUserRules(snapshot: Snapshot, rules: readonly UserStatusRule[]): RuledSnapshot {
  return rules.length === 0 ? snapshot : { ...snapshot, [USER_RULES]: rules };
}

/** All that is understood of one status message. Its names and topics are worked out when they are first asked for. */
export class StatusMessage {
  /** The first rule that fits it, if any does, and whose rule that is. */
  readonly rule?: StatusRule;
  readonly from?: Fit['from'];
  readonly means?: Meaning;
  readonly captures: Captures;
  readonly #state: State;
  #names?: MessageNames;
  #topics?: Partial<Record<Topic, boolean>>;

  constructor(state: State, fit?: Fit) {
    this.#state = state;
    this.rule = fit?.rule;
    this.from = fit?.from;
    this.means = fit?.rule.means;
    this.captures = fit?.captures ?? {};
  }

  /** Whether its rule was written for this charm, and not for any that words things alike. */
  get isKnown(): boolean {
    return this.from === 'user' || this.from === 'charm';
  }

  /** Whether a user has said that nothing is wrong, even if it is blocked or waiting. */
  get isCalledNormal(): boolean {
    return this.from === 'user' && this.means === 'fine';
  }

  get names(): MessageNames {
    return (this.#names ??= namesIn(this.#state.message.toLowerCase()));
  }

  /** Whether it has any of these topics of `topics.yaml`. */
  speaksOf(...topics: Topic[]): boolean {
    const known = (this.#topics ??= {});
    const fits = (when: StatusRule['when']): boolean => matchStatus([{ when }], this.#state) !== undefined;
    return topics.some((topic) => (known[topic] ??= knowledge.topics[topic].when.some(fits)));
  }
}

function ownRules(application: Application | undefined): StatusRule[] {
  if (!application) return [];
  const [charm, track] = [charmNameOf(application), trackOf(application)];
  return (familyOf(application)?.rules ?? []).filter(
    ({ charms, tracks }) =>
      (charms?.includes(charm) ?? true) && (track === undefined || (tracks?.includes(track) ?? true)),
  );
}

interface Rules {
  readonly user: readonly UserStatusRule[];
  readonly charm: readonly StatusRule[];
}

/** The more particular rules come first. Juju's own errors are no charm's words. */
function fitOf({ user, charm }: Rules, state: State, now: string | undefined): Fit | undefined {
  const { value, message } = state;
  if (value === 'error' || value === 'terminated') return undefined;
  const from = (source: Fit['from'], match?: Match<StatusRule>): Fit | undefined => match && { ...match, from: source };
  const [ofUser] = user.flatMap(({ match }) => from('user', match(state)) ?? []);
  if (ofUser ?? message === '') return ofUser;
  return (
    from('charm', matchStatus(charm, state)) ??
    from('library', matchStatus(knowledge.libraries, state)) ??
    from('vocabulary', matchVocabulary(state, now))
  );
}

type Reader = (value: string) => (message: string) => StatusMessage;

function readerOf(rules: Rules, now: string | undefined): Reader {
  return memoized((value: string) =>
    memoized((message: string) => {
      const state = { value, message: message.slice(0, MOST_READ) };
      return new StatusMessage(state, fitOf(rules, state, now));
    }),
  );
}

/** Thousands of units say the same few things, so each is read once for all the applications that share their rules. */
const readersIn = perSnapshot((snapshot: RuledSnapshot) => {
  const byCharm = new Map<string, Reader>();
  return memoized((name: string): Reader => {
    const application = applicationNamed(snapshot, name);
    const user = snapshot[USER_RULES]?.filter(({ concerns }) => application && concerns(application)) ?? [];
    if (user.length > 0) return readerOf({ user, charm: ownRules(application) }, snapshot.now);
    const family = familyOf(application);
    const key = application && family ? `${family.name} ${charmNameOf(application)} ${application.channel ?? ''}` : '';
    const reader = byCharm.get(key) ?? readerOf({ user, charm: ownRules(application) }, snapshot.now);
    byCharm.set(key, reader);
    return reader;
  });
});

export function readMessage(snapshot: Snapshot, { application, state }: ReportedStatus): StatusMessage {
  return readersIn(snapshot)(application)(state.value)(state.message);
}
