import type { Call } from '../../ports/models';
import type { Bot } from '../bot';
import { cleanUpAndEnd } from './clean-up';
import { canStop, hasWritten, type PlanRecord } from './record';
import { step } from './step';
import { abandonedAt } from './timing';
import { cleanUpFirst, end, giveUp, LOOK_YOURSELF, type PlanUpdate, type Save } from './plan-update';
import { verify } from './verify';

/** Does the one thing that a running plan needs next, and says what to store. */
export async function takeTurn(bot: Bot, record: PlanRecord, save: Save, call: Call): Promise<PlanUpdate> {
  if (record.state === 'cleaning-up') return cleanUpAndEnd(bot, record, call);
  if (record.stopped && canStop(record)) {
    const offer = record.plan.request;
    if (!hasWritten(record)) return end(bot, record, 'stopped', '', { offer });
    return cleanUpFirst(bot, 'stopped', 'What its steps have done stays done.', { offer });
  }
  if (bot.clock.now() >= abandonedAt(bot.settings, record)) {
    if (!hasWritten(record)) return giveUp(bot, record, 'The run was interrupted, and its time ran out.');
    const note = 'The run was interrupted, and I lost sight of it.';
    return end(bot, record, 'outcome-unknown', note, { next: LOOK_YOURSELF });
  }
  return record.state === 'running' ? step(bot, record, save, call) : verify(bot, record, call);
}
