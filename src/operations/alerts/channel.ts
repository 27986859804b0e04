// Brings one channel's alerts up to date, and sees that someone learns of it when that cannot be done.
import { worstSeverity } from '../../diagnosis/finding';
import { HopError, isTransient } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import type { Model } from '../../snapshot/model';
import { SECOND } from '../../text/time';
import { contactsOf, privateAccess, standingAccess } from '../access/access';
import type { Bot } from '../bot';
import { foldIncidents } from '../incidents/across-models';
import type { Incident } from '../incidents/record';
import { isWebhook } from '../settings';
import type { Watch } from '../watches/record';
import { assign, type Assignment, type Destination } from './assign';
import { audienceOf, rightsOf, stopIfForbidden, type Audience } from './audience';
import { deliver, type Progress } from './deliver';
import type { Alert } from './record';
import { forgetFailure, recordFailure, reportBroken, type ChannelFailures } from './undelivered';
import { whomToMention, type MentionRule } from './view';

export interface ChannelState extends ChannelFailures {
  readonly watches: readonly Watch[];
  readonly alerts: readonly Alert[];
}

export interface RoundResults {
  readonly survey: string;
  readonly models: readonly Model[];
  /** A watch that was set after the round began is not among these, and `models` may hold only some of its own. */
  readonly watched: readonly string[];
  readonly incidents: readonly Incident[];
  readonly call: Call;
}

/** An effect of another model's fault gets no alert, unless it has one already or calls people whom its cause does not. */
function assignmentsFor(
  destination: Destination,
  own: ChannelState,
  { shown, mustWait }: Audience,
  rules: readonly MentionRule[],
  models: readonly Model[],
): Assignment[] {
  const alerts = own.alerts.filter(({ owner }) => owner === destination.owner);
  const told = new Set(alerts.flatMap(({ members }) => members.map(({ incident }) => incident)));
  const called = (incident: Incident): string[] => Object.values(whomToMention([incident], rules)).flat();
  const incidents = foldIncidents(shown, models, (effect, cause) => {
    const asAlerted = { ...cause, alarm: { ...cause.alarm, severity: worstSeverity([cause.alarm, effect.alarm]) } };
    return !told.has(effect.id) && called(effect).every((each) => called(asAlerted).includes(each));
  });
  return assign(destination, incidents, alerts, mustWait);
}

async function alertInChannel(
  bot: Bot,
  own: ChannelState,
  round: RoundResults,
): Promise<Progress & { isBroken?: boolean }> {
  const { channel, watches } = own;
  const rights = await rightsOf(watches, (watch) => standingAccess(bot, watch));
  const audience = audienceOf(round.incidents, rights);
  const broken = new Map(audience.broken);
  for (const [watch, mayShow] of rights) {
    if (!round.watched.includes(watch.pattern)) continue;
    const failure = await HopError.caught(stopIfForbidden(bot, watch, round.models, mayShow));
    if (failure) broken.set(watch, failure);
  }
  const assignments = assignmentsFor({ channel }, own, audience, watches, round.models);
  const { acknowledgeSeconds, watchSeconds } = bot.settings.timing;
  // Rounds drift, and a few seconds short should not cost a whole round.
  const raiseAfterMs = isWebhook(channel) ? undefined : (acknowledgeSeconds - watchSeconds / 10) * SECOND;
  const viewer = { channel, mayLook: audience.mayShow };
  const context = { ...round, now: bot.clock.now(), rules: watches, raiseAfterMs, viewer };
  const progress = await deliver(bot, assignments, context);
  await reportBroken(bot, own, broken);
  return { ...progress, isBroken: broken.size > 0 };
}

/** A watch from the configuration has no owner, so the bot's contacts stand in. */
const ownersOf = ({ settings }: Bot, { by }: Watch): readonly string[] =>
  by === undefined ? contactsOf(settings).users : [by];

/** An alert that has gone to a person is followed there to its end, but new ones go only while the channel is blocked. */
async function alertOwner(
  bot: Bot,
  own: ChannelState,
  owner: string,
  isBlocked: boolean,
  round: RoundResults,
): Promise<Progress> {
  const { channel } = own;
  const watches = own.watches.filter((watch) => ownersOf(bot, watch).includes(owner));
  const rights = await rightsOf(watches, () => privateAccess(bot, { channel, user: owner }));
  const audience = audienceOf(round.incidents, rights);
  const all = assignmentsFor({ channel, owner }, own, audience, [], round.models);
  const context = { ...round, now: bot.clock.now(), rules: [], viewer: { channel: owner, mayLook: audience.mayShow } };
  return deliver(
    bot,
    all.filter(({ alert }) => isBlocked || alert.message),
    context,
  );
}

export interface ChannelOutcome {
  /** Some message waits for its turn. */
  readonly hasMore: boolean;
  /** Some alert did not reach the channel, or would not. */
  readonly hasFailed: boolean;
  /** A failure that may pass. */
  readonly transient?: HopError;
}

export async function alertChannel(bot: Bot, own: ChannelState, round: RoundResults): Promise<ChannelOutcome> {
  const result = await HopError.caught(alertInChannel(bot, own, round));
  const { failure, hasPosted, hasMore, isBroken } =
    result instanceof HopError ? { failure: result, hasPosted: false, hasMore: false, isBroken: false } : result;
  const transient = failure && isTransient(failure) ? failure : undefined;
  const isBlocked = failure !== undefined && !transient;
  const blockage = own.undelivered.find(({ pattern }) => pattern === undefined);
  if (isBlocked) await recordFailure(bot, own, failure);
  else if (blockage && (hasPosted || own.watches.length === 0)) await forgetFailure(bot, blockage);

  const owners = new Set([
    ...(isBlocked && !isWebhook(own.channel) ? own.watches.flatMap((watch) => ownersOf(bot, watch)) : []),
    ...own.alerts.flatMap(({ owner }) => owner ?? []),
  ]);
  const toOwners = await Promise.all([...owners].map((owner) => alertOwner(bot, own, owner, isBlocked, round)));
  return {
    hasMore: hasMore || toOwners.some((each) => each.hasMore),
    hasFailed: failure !== undefined || isBroken === true,
    transient,
  };
}
