import { HopError, isTransient } from '../ports/hop-error';
import { InputError } from '../ports/input-error';
import { admit, recordServed } from './access/admission';
import type { Bot, Request } from './bot';
import type { Notice } from './notices';
import { Refusal } from './refusal';

function explain({ log, metrics }: Bot, { call: { requestId } }: Request, error: unknown): Notice {
  if (error instanceof Refusal) return { kind: 'problem', text: error.message, ask: error.ask };
  if (error instanceof InputError) return { kind: 'problem', text: error.message };
  metrics.record('Failures', 1, 'Count');
  if (error instanceof HopError) {
    log.warn({ requestId, ...error.failure }, 'a hop failed');
    return { kind: 'problem', text: error.message };
  }
  log.error({ requestId, stack: error instanceof Error ? error.stack : String(error) }, 'request failed');
  return { kind: 'problem', text: `Something went wrong inside me. My logs have it under request ${requestId}.` };
}

/**
 * Serves a person's request once, and sees that they hear of any failure. On the last attempt a failure that would
 * have been retried is told and then thrown, which sends the job to the dead-letter queue.
 */
export async function answer(
  bot: Bot,
  request: Request,
  lastAttempt: boolean,
  serve: () => Promise<void>,
): Promise<void> {
  try {
    if (!(await admit(bot, request))) return;
    await serve();
  } catch (error) {
    const retry = error instanceof HopError && isTransient(error);
    if (retry && !lastAttempt) throw error;
    const told = await HopError.caught(bot.chat.reply(request.asker, explain(bot, request, error), 'asker'));
    if (retry) throw error;
    if (told instanceof HopError && isTransient(told)) throw told;
  }
  bot.metrics.record('Latency', bot.clock.now() - request.at, 'Milliseconds');
  await recordServed(bot, request);
}
