import * as z from 'zod';
import { isTransient, type HopError } from '../../ports/hop-error';
import type { Key, Store } from '../../ports/store';
import { DAY } from '../../text/time';
import { tellPrivately } from '../access/invitation';
import type { Bot } from '../bot';
import { Records } from '../storage/records';
import type { Watch } from '../watches/record';

const undeliveredSchema = z.object({
  channel: z.string(),
  /** Where only one watch of the channel fails. */
  pattern: z.string().optional(),
  problem: z.string(),
  next: z.string(),
  /** When it first failed, and when it last did. */
  since: z.number(),
  at: z.number(),
});

/** A channel or a watch whose alerts are not getting through. It is kept for `doctor`, until they do or for a day. */
type Undelivered = z.infer<typeof undeliveredSchema>;

const UNDELIVERED = 'undelivered';

const undelivered = new Records(undeliveredSchema, ({ at }) => at + DAY);

function undeliveredKey({ channel, pattern = '' }: Pick<Undelivered, 'channel' | 'pattern'>): Key {
  return { partition: UNDELIVERED, sort: `${channel}#${pattern}` };
}

export function allUndelivered(store: Store): Promise<Undelivered[]> {
  return undelivered.list(store, UNDELIVERED);
}

export interface ChannelFailures {
  readonly channel: string;
  readonly undelivered: readonly Undelivered[];
}

/** Gives true for a failure that was not on record yet. */
export async function recordFailure(
  bot: Bot,
  own: ChannelFailures,
  { failure }: HopError,
  pattern?: string,
): Promise<boolean> {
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

export async function forgetFailure({ store }: Bot, record: Undelivered): Promise<void> {
  await store.delete(undeliveredKey(record));
}

/** Records each watch whose owner's rights cannot be read, tells its owner once, and forgets those that work again. */
export async function reportBroken(
  bot: Bot,
  own: ChannelFailures,
  broken: ReadonlyMap<Watch, HopError>,
): Promise<void> {
  for (const [{ pattern, by, channel }, failure] of broken) {
    if (isTransient(failure) || !(await recordFailure(bot, own, failure, pattern)) || by === undefined) continue;
    const text = `Your watch on ${pattern} is not alerting, because I cannot tell what you may look at. ${failure.message}`;
    await tellPrivately(bot, by, { kind: 'problem', text, channel });
  }
  const patterns = new Set([...broken.keys()].map(({ pattern }) => pattern));
  const mended = own.undelivered.filter(({ pattern }) => pattern !== undefined && !patterns.has(pattern));
  await Promise.all(mended.map((each) => forgetFailure(bot, each)));
}
