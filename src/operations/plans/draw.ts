import { isDeepStrictEqual } from 'node:util';
import { HopError } from '../../ports/hop-error';
import type { Bot } from '../bot';
import { releaseLocks } from './locks';
import { OPEN_PLANS, planKey, plans, pointerKey, type PlanRecord } from './record';

async function redraw({ chat, log }: Bot, record: PlanRecord): Promise<void> {
  if (record.ts === undefined) return;
  const result = await HopError.caught(
    chat.update({ channel: record.channel, ts: record.ts }, { kind: 'plan', record }),
  );
  if (!(result instanceof HopError)) return;
  if (result.failure.fault !== 'not-found' && result.failure.fault !== 'forbidden') throw result;
  log.warn({ plan: record.id, reason: result.message }, "the plan's message is out of reach");
}

/**
 * Makes the plan's message show its stored state. Two workers can draw at once and land out of order, so each draws
 * until what it drew is still what is stored. A plan leaves the open list only once its end has been drawn.
 */
export async function draw(bot: Bot, id: string): Promise<void> {
  let drawn: PlanRecord | undefined;
  let record = await plans.get(bot.store, planKey(id));
  while (record && !isDeepStrictEqual(record, drawn)) {
    if (record.endedAt !== undefined) await releaseLocks(bot, record);
    await redraw(bot, record);
    drawn = record;
    record = await plans.get(bot.store, planKey(id));
  }
  if (record?.endedAt !== undefined) await bot.store.delete(pointerKey(OPEN_PLANS, id));
}
