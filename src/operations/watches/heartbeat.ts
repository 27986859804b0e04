import { HopError } from '../../ports/hop-error';
import type { JobOf } from '../../ports/job';
import type { Call } from '../../ports/models';
import { sendPages } from '../alerts/pager';
import type { Bot } from '../bot';

/** The last of a round. The heartbeat goes only if every alert reached every channel and Alertmanager. */
export async function pageAndSendHeartbeat(bot: Bot, { delivered }: JobOf<'send-pages'>, call: Call): Promise<void> {
  if (!(await sendPages(bot, call)) || !delivered || !bot.heartbeat) return;
  const failure = await HopError.caught(bot.heartbeat());
  if (!failure) return;
  bot.log.error({ requestId: call.requestId, ...failure.failure }, 'the heartbeat failed');
  bot.metrics.record('Failures', 1, 'Count');
}
