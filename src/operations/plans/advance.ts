import type { JobOf } from '../../ports/job';
import type { Call } from '../../ports/models';
import { MINUTE, SECOND } from '../../text/time';
import type { Bot } from '../bot';
import type { ScheduleContext } from '../schedule-context';
import { Leases, type Lease } from '../storage/leases';
import { draw } from './draw';
import { isUnderWay, isWaiting, OPEN_PLANS, planKey, plans, pointerKey, pointers, type PlanRecord } from './record';
import { TO_CONFIRM, TURN_LEASE } from './timing';
import { takeTurn } from './turn';

const turns = new Leases(plans, TURN_LEASE);

/** Sending this twice is harmless: the second job finds the turn taken. */
export async function scheduleTurn(
  { queue, clock }: ScheduleContext,
  record: PlanRecord,
  requestId: string,
): Promise<void> {
  const delaySeconds = ((record.leaseUntil ?? record.dueAt) - clock.now()) / SECOND;
  await queue.send([{ type: 'advance-plan', requestId, plan: record.id, turn: record.turn }], { delaySeconds });
}

/** A worker that has outlived its lease saves nothing, and so sends nothing. */
async function runTurn(bot: Bot, { value: claimed, save, release }: Lease<PlanRecord>, call: Call): Promise<void> {
  const record = await release({ ...(await takeTurn(bot, claimed, save, call)), turn: claimed.turn + 1 });
  if (!record) return;
  if (isUnderWay(record)) {
    await scheduleTurn(bot, record, call.requestId);
  } else {
    bot.log.info({ requestId: call.requestId, plan: record.id, state: record.state }, 'plan ended');
    bot.metrics.record(record.state === 'fixed' ? 'RemediesFixed' : 'RemediesNotFixed', 1, 'Count');
  }
  if (record.state !== claimed.state || record.note !== claimed.note || record.steps.join() !== claimed.steps.join()) {
    await draw(bot, record.id);
  }
}

/** Moves a plan on by one turn: one step, one look, or its expiry. */
export async function advance(bot: Bot, job: JobOf<'advance-plan'>, call: Call, redelivered: boolean): Promise<void> {
  const key = planKey(job.plan);
  const isThisTurn = (record: PlanRecord): boolean => isUnderWay(record) && record.turn === job.turn;
  if (await turns.hold(bot, key, isThisTurn, (lease) => runTurn(bot, lease, { ...call, fresh: true }))) return;
  const now = bot.clock.now();
  const expired = await plans.update(bot.store, key, (latest) =>
    latest && isWaiting(latest) && now >= latest.deadline ? { ...latest, state: 'expired', endedAt: now } : undefined,
  );
  const record = expired ?? (await plans.get(bot.store, key));
  if (!record) return;
  // A job that comes again may have died holding the turn, or after it and before it sent the next.
  if (redelivered && isUnderWay(record)) await scheduleTurn(bot, record, call.requestId);
  if (redelivered || record.endedAt !== undefined) await draw(bot, record.id);
}

/** For the schedule: wakes every plan that should have expired, moved or been drawn by now. */
export async function wakeOverduePlans(bot: ScheduleContext, requestId: string): Promise<void> {
  const now = bot.clock.now();
  for (const { id, at } of await pointers.list(bot.store, OPEN_PLANS)) {
    const record = await plans.get(bot.store, planKey(id));
    if (record) {
      const late = isUnderWay(record) ? MINUTE : 0;
      if (now >= (record.endedAt ?? record.leaseUntil ?? record.dueAt) + late)
        await scheduleTurn(bot, { ...record, dueAt: now }, requestId);
    } else if (now > at + TO_CONFIRM) {
      await bot.store.delete(pointerKey(OPEN_PLANS, id));
    }
  }
}
