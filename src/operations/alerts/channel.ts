// Brings one channel's alerts up to date, and sees that someone learns of it when that cannot be done.
import { worstSeverity } from '../../diagnosis/finding';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import type { Model } from '../../snapshot/model';
import { SECOND } from '../../text/time';
import { contactsOf, privateAccess, standingAccess } from '../access/access';
import { tellPrivately } from '../access/invitation';
import { isTransient } from '../answer';
import type { Bot } from '../bot';
import { foldIncidents } from '../incidents/across-models';
import type { Incident } from '../incidents/record';
import { webhookOf } from '../settings';
import type { Watch } from '../watches/record';
import { assign } from './assign';
import { audienceOf, stopIfForbidden, type MayShow } from './audience';
import { deliver, type Progress } from './deliver';
import type { Alert } from './record';
import { undelivered, undeliveredKey, type Undelivered } from './undelivered';
import { whomToMention } from './view';

export interface ChannelState {
  readonly channel: string;
  readonly watches: readonly Watch[];
  readonly alerts: readonly Alert[];
  readonly undelivered: readonly Undelivered[];
}

export interface RoundResults {
  readonly survey: string;
  readonly models: readonly Model[];
  /** A watch that was set after the round began is not among these, and `models` may hold only some of its own. */
  readonly watched: readonly string[];
  readonly incidents: readonly Incident[];
  readonly call: Call;
}

/** A webhook has no buttons and no owner. */
const isWebhook = ({ channel }: ChannelState): boolean => webhookOf(channel) !== undefined;

/** Says whether it is news. */
async function recordFailure(bot: Bot, own: ChannelState, { failure }: HopError, pattern?: string): Promise<boolean> {
  const { channel } = own;
  const { problem, next } = failure;
  const earlier = own.undelivered.find((each) => each.pattern === pattern);
  const at = bot.clock.now();
  const record = { channel, pattern, problem, next, since: earlier?.since ?? at, at };
  bot.log.error({ channel, pattern, reason: problem }, 'alerts cannot be delivered');
  bot.metrics.record('AlertsUndelivered', 1, 'Count');
  await undelivered.put(bot.store, undeliveredKey(record), record);
  return !earlier;
}

/** A watch whose owner's rights cannot be read costs only itself. */
async function reportBroken(bot: Bot, own: ChannelState, broken: ReadonlyMap<Watch, HopError>): Promise<void> {
  for (const [{ pattern, by, channel }, failure] of broken) {
    if (isTransient(failure) || !(await recordFailure(bot, own, failure, pattern)) || by === undefined) continue;
    const text = `Your watch on ${pattern} is not alerting, because I cannot tell what you may look at. ${failure.message}`;
    await tellPrivately(bot, by, { kind: 'problem', text, channel });
  }
  const patterns = new Set([...broken.keys()].map(({ pattern }) => pattern));
  const mended = own.undelivered.filter(({ pattern }) => pattern !== undefined && !patterns.has(pattern));
  await Promise.all(mended.map((each) => bot.store.delete(undeliveredKey(each))));
}

async function rightsOf(
  watches: readonly Watch[],
  read: (watch: Watch) => Promise<MayShow>,
): Promise<Map<Watch, MayShow>> {
  return new Map(await Promise.all(watches.map(async (watch) => [watch, await read(watch)] as const)));
}

/** An effect of another model's fault gets no alert, unless it has one already or calls people whom its cause does not. */
function atTheirCauses(
  shown: readonly Incident[],
  alerts: readonly Alert[],
  watches: readonly Watch[],
  { models }: RoundResults,
): Incident[] {
  const told = new Set(alerts.flatMap(({ members }) => members.map(({ incident }) => incident)));
  const called = (incident: Incident): string[] => Object.values(whomToMention([incident], watches)).flat();
  return foldIncidents(shown, models, (effect, cause) => {
    const asAlerted = { ...cause, alarm: { ...cause.alarm, severity: worstSeverity([cause.alarm, effect.alarm]) } };
    return !told.has(effect.id) && called(effect).every((each) => called(asAlerted).includes(each));
  });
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
  const alerts = own.alerts.filter(({ owner }) => owner === undefined);
  const assignments = assign(
    { channel },
    atTheirCauses(audience.shown, alerts, watches, round),
    alerts,
    audience.mustWait,
  );
  const { acknowledgeSeconds, watchSeconds } = bot.settings.timing;
  // Rounds drift, and a few seconds short should not cost a whole round.
  const raiseAfterMs = isWebhook(own) ? undefined : (acknowledgeSeconds - watchSeconds / 10) * SECOND;
  const viewer = { channel, mayLook: audience.mayShow };
  const progress = await deliver(bot, assignments, {
    ...round,
    now: bot.clock.now(),
    rules: watches,
    raiseAfterMs,
    viewer,
  });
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
  const { shown, mayShow, mustWait } = audienceOf(
    round.incidents,
    await rightsOf(watches, () => privateAccess(bot, { channel, user: owner })),
  );
  const alerts = own.alerts.filter((alert) => alert.owner === owner);
  const assignments = assign({ channel, owner }, atTheirCauses(shown, alerts, [], round), alerts, mustWait).filter(
    ({ alert }) => isBlocked || alert.message,
  );
  const viewer = { channel: owner, mayLook: mayShow };
  return deliver(bot, assignments, { ...round, now: bot.clock.now(), rules: [], viewer });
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
  else if (blockage && (hasPosted || own.watches.length === 0)) await bot.store.delete(undeliveredKey(blockage));

  const owners = new Set([
    ...(isBlocked && !isWebhook(own) ? own.watches.flatMap((watch) => ownersOf(bot, watch)) : []),
    ...own.alerts.flatMap(({ owner }) => owner ?? []),
  ]);
  const toOwners = await Promise.all([...owners].map((owner) => alertOwner(bot, own, owner, isBlocked, round)));
  return {
    hasMore: hasMore || toOwners.some((each) => each.hasMore),
    hasFailed: failure !== undefined || isBroken === true,
    transient,
  };
}
