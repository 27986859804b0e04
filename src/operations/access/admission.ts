import * as z from 'zod';
import { HopError } from '../../ports/hop-error';
import type { Key } from '../../ports/store';
import { HOUR, MINUTE } from '../../text/time';
import type { Bot, Request } from '../bot';
import { Refusal } from '../refusal';
import type { ScheduleContext } from '../schedule-context';
import { Records } from '../storage/records';

const claims = new Records(
  z.object({ requestId: z.string(), done: z.boolean(), at: z.number() }),
  ({ at }) => at + 25 * HOUR, // Slack can retry an event for a day.
);

function keyOf({ id }: Request): Key {
  return { partition: `request#${id}`, sort: 'claim' };
}

/**
 * A redelivery of the job that holds the claim may go on, since the first delivery died or failed. A replay or a
 * retry by Slack came through the receiver again, has another request id, and may not.
 */
async function claim({ store }: ScheduleContext, request: Request): Promise<boolean> {
  const { requestId } = request.call;
  if (await claims.create(store, keyOf(request), { requestId, done: false, at: request.at })) return true;
  const holder = await claims.get(store, keyOf(request));
  return holder?.requestId === requestId && !holder.done;
}

async function countRecent({ store, settings }: ScheduleContext, { id, at, asker }: Request): Promise<number> {
  const partition = `rate#${asker.user}#${Math.floor(at / MINUTE)}`;
  const [earlier] = await Promise.all([
    store.list(partition, { limit: settings.requestsPerMinute + 1 }),
    store.put({ partition, sort: id }, null, { expiresAt: at + HOUR }),
  ]);
  return earlier.filter(({ key }) => key.sort !== id).length;
}

/** Whether to serve this delivery. If the store is down it is served: an answer twice is better than none. */
async function admit(bot: Bot, request: Request): Promise<boolean> {
  const result = await HopError.caught(Promise.all([claim(bot, request), countRecent(bot, request)]));
  if (result instanceof HopError) return true;
  const [claimed, recent] = result;
  const limit = bot.settings.requestsPerMinute;
  if (!claimed || 2 * (recent + 1) >= limit) bot.heldBackUntil.set(request.asker.user, bot.clock.now() + MINUTE);
  if (claimed && recent >= limit) {
    throw new Refusal(`You have made ${recent} requests this minute, which is the limit. Try again in a minute.`);
  }
  return claimed;
}

function onceAdmitted(chat: Bot['chat'], admitted: Promise<boolean>): Bot['chat'] {
  const admission = async (): Promise<void> => {
    if (!(await admitted)) throw new Error('The request has been served already.');
  };
  return {
    post: (...words) => admission().then(() => chat.post(...words)),
    update: (...words) => admission().then(() => chat.update(...words)),
    reply: (...words) => admission().then(() => chat.reply(...words)),
    readFile: (id) => admission().then(() => chat.readFile(id)),
  };
}

/**
 * Serves a delivery if it is admitted, and says whether it was. A request that `onlyLooks` does not wait for the store
 * before it reads, but only before it speaks. So that no flood gets through to a controller that way, a person who is
 * halfway to the limit, or whose request was replayed, waits first like any other request.
 */
export async function serveIfAdmitted(
  bot: Bot,
  request: Request,
  serve: (bot: Bot) => Promise<void>,
  onlyLooks: boolean,
): Promise<boolean> {
  const isEarly = onlyLooks && bot.clock.now() >= (bot.heldBackUntil.get(request.asker.user) ?? 0);
  const admitted = admit(bot, request);
  const early = isEarly ? serve({ ...bot, chat: onceAdmitted(bot.chat, admitted) }) : undefined;
  await Promise.allSettled([admitted, early]);
  if (!(await admitted)) return false;
  await (early ?? serve(bot));
  return true;
}

export async function recordServed({ store }: ScheduleContext, request: Request): Promise<void> {
  const { at, call } = request;
  await HopError.caught(claims.put(store, keyOf(request), { requestId: call.requestId, done: true, at }));
}
