import * as z from 'zod';
import { HopError } from '../../ports/hop-error';
import type { Key } from '../../ports/store';
import { HOUR, MINUTE } from '../../text/time';
import type { Request } from '../bot';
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
export async function admit(bot: ScheduleContext, request: Request): Promise<boolean> {
  const result = await HopError.caught(Promise.all([claim(bot, request), countRecent(bot, request)]));
  if (result instanceof HopError) return true;
  const [claimed, recent] = result;
  const limit = bot.settings.requestsPerMinute;
  if (claimed && recent >= limit) {
    throw new Refusal(`You have made ${recent} requests this minute, which is the limit. Try again in a minute.`);
  }
  return claimed;
}

export async function recordServed({ store }: ScheduleContext, request: Request): Promise<void> {
  const { at, call } = request;
  await HopError.caught(claims.put(store, keyOf(request), { requestId: call.requestId, done: true, at }));
}
