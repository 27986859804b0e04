import { matchesModel } from '../../snapshot/model-pattern';
import { findModels } from '../access/find-model';
import { postOrAskForInvitation, requireOpenChannel } from '../access/invitation';
import { OrderRights, tellOwner } from '../access/standing-orders';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import { failuresFor } from '../surveys/failures';
import { surveyTime } from '../time';
import { forget } from './memory';
import { nextTime, runKey, runs } from './runs';
import { subscriptionKey, subscriptionOf, subscriptions, type Subscription } from './subscriptions';

export interface RequestedDigest extends Pick<Subscription, 'days' | 'at'> {
  readonly timeZone?: string;
  readonly patterns: string[];
}

/** The channel's subscription, if it has one. Refuses unless the asker may replace or stop it. */
async function subscriptionToChange(bot: Bot, request: Request): Promise<Subscription | undefined> {
  const [rights, current] = await Promise.all([
    OrderRights.of(bot, request),
    subscriptionOf(bot, request.asker.channel),
  ]);
  if (!current) return undefined;
  if (current.by === undefined) {
    throw new Refusal("This channel's digest is set in my configuration, and only a change there can alter it.");
  }
  rights.requireChange('digest', current.models, current.by);
  return current;
}

function describe({ models, days, at, timeZone }: Subscription): string {
  return `your digest of ${models.join(' ')}, ${days} at ${at} ${timeZone}`;
}

export async function subscribe(
  bot: Bot,
  request: Request,
  { days, at, patterns, ...requested }: RequestedDigest,
): Promise<void> {
  const { channel, user } = request.asker;
  const { access, models, failures } = await findModels(bot, request, patterns);
  // A mistyped pattern beside a good one would otherwise go unnoticed for good.
  const idle = patterns.find(
    (each) => !models.some((model) => matchesModel([each], model)) && failuresFor([each], { failures }).length === 0,
  );
  if (idle !== undefined) throw new Refusal(`No model that you may look at fits ${idle}.`);
  requireOpenChannel(access);
  const replaced = await subscriptionToChange(bot, request);
  const timeZone = requested.timeZone ?? (await bot.directory.person(user)).timeZone ?? 'UTC';
  const subscription = { channel, models: patterns, days, at, timeZone, by: user, since: request.at };
  const next = await nextTime(bot, subscription, request.at);
  await postOrAskForInvitation(bot, { channel }, { kind: 'subscription', subscription, next, fresh: true });
  await subscriptions.put(bot.store, subscriptionKey(channel), subscription);
  if (replaced) await tellOwner(bot, request, replaced, `replaced ${describe(replaced)}`);
}

export async function showSubscription(bot: Bot, request: Request): Promise<void> {
  const { asker, at } = request;
  const [rights, whole] = await Promise.all([OrderRights.of(bot, request), subscriptionOf(bot, asker.channel)]);
  const models = whole?.models.filter((pattern) => rights.maySee(pattern, whole.by)) ?? [];
  const next = whole && (await nextTime(bot, whole, at));
  const hidden = whole && whole.models.length - models.length;
  const subscription = whole && { ...whole, models };
  await bot.chat.reply(asker, { kind: 'subscription', subscription, hidden, next, fresh: false }, 'asker');
}

export async function unsubscribe(bot: Bot, request: Request): Promise<void> {
  const { asker } = request;
  const stopped = await subscriptionToChange(bot, request);
  if (!stopped) throw new Refusal('This channel has no digest.');
  await bot.store.delete(subscriptionKey(asker.channel));
  await forget(bot, asker.channel);
  await tellOwner(bot, request, stopped, `turned off ${describe(stopped)}`);
  await bot.chat.reply(asker, { kind: 'said', by: asker.user, text: "turned this channel's digest off." }, 'channel');
}

/** With no patterns it covers what the channel follows or, failing that, all that the asker may look at. */
export async function digestNow(bot: Bot, request: Request, patterns: string[]): Promise<void> {
  const { id, asker, call } = request;
  const { channel } = asker;
  const models = patterns.length > 0 ? patterns : ((await subscriptionOf(bot, channel))?.models ?? ['*']);
  const { access } = await findModels(bot, request, models);
  requireOpenChannel(access);
  const run = { channel, day: id };
  const dueAt = bot.clock.now() + surveyTime(bot.settings);
  await runs.create(bot.store, runKey(run), {
    ...run,
    asked: { models, by: asker.user },
    survey: id,
    dueAt,
    done: false,
  });
  await bot.queue.send([{ type: 'start-digests', requestId: call.requestId, survey: id, runs: [run] }]);
}
