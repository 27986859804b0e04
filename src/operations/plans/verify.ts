import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { judge } from '../../remedies/fixed';
import type { Verification } from '../../remedies/plan';
import { SECOND } from '../../text/time';
import type { Bot } from '../bot';
import type { PlanRecord } from './record';
import { situationOf } from './situation';
import { end, isPatient, LOOK_YOURSELF, nextLook, progressAfter, type PlanUpdate } from './plan-update';

function afterGoodLook(bot: Bot, record: PlanRecord, seen: string): PlanUpdate {
  const now = bot.clock.now();
  // A repeated job can come early, and two looks a moment apart count as one.
  const spaced = now - (record.lastGoodLookAt ?? 0) >= (bot.settings.timing.lookSeconds * SECOND) / 2;
  const { goodLooks, lastGoodLookAt } = spaced ? { goodLooks: record.goodLooks + 1, lastGoodLookAt: now } : record;
  if (goodLooks >= record.plan.looks) return end(bot, record, 'fixed', seen);
  return { goodLooks, lastGoodLookAt, note: `${seen} Looking again to be sure.`, dueAt: nextLook(bot) };
}

function afterLook(bot: Bot, record: PlanRecord, verification: Verification): PlanUpdate {
  const { kind, seen } = verification;
  if (kind === 'fixed') return afterGoodLook(bot, record, seen);
  const isFinal = kind !== 'unknown' && verification.final === true;
  const progress = progressAfter(bot, record, kind === 'unknown' ? undefined : verification.signs);
  if (!isFinal && isPatient(bot, { ...record, progress })) {
    return { goodLooks: 0, note: seen, progress, dueAt: nextLook(bot) };
  }
  if (kind === 'unknown' || (kind === 'not-yet' && !isFinal && record.steps.includes('unknown'))) {
    return end(bot, record, 'outcome-unknown', seen, { next: LOOK_YOURSELF });
  }
  return end(bot, record, kind === 'not-yet' ? 'not-fixed' : kind, seen, {
    next: verification.next,
    offer: verification.offer,
  });
}

/** One look at the model after the plan's last write. */
export async function verify(bot: Bot, record: PlanRecord, call: Call): Promise<PlanUpdate> {
  const situation = await situationOf(bot, record, call);
  if (situation instanceof HopError) return afterLook(bot, record, { kind: 'unknown', seen: situation.message });
  const changes = afterLook(
    bot,
    record,
    judge(record.plan, situation, record.baseline ?? [], record.unwellBefore ?? []),
  );
  return situation.action ? { ...changes, output: situation.action.output } : changes;
}
