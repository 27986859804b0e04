import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Key } from '../../ports/store';
import { MINUTE, SECOND } from '../../text/time';
import type { ScheduleContext } from '../schedule-context';
import { Leases } from '../storage/leases';
import { Records } from '../storage/records';
import { POSTING_LEASE } from '../time';
import { allWatches, type Watch } from './record';

const roundSchema = z.object({
  survey: z.string(),
  startedAt: z.number(),
  /** While a worker is acting on its results. */
  leaseUntil: z.number().optional(),
  /** The `pass` of the job whose turn it is, and how many passes have met a failure. */
  pass: z.number().optional(),
  failures: z.number().optional(),
  finished: z.boolean(),
  /** It left incidents or alerts, which another round must close even if nothing is watched any more. */
  leftOpen: z.boolean(),
});

export type RoundRecord = z.infer<typeof roundSchema>;

/** The latest round: one look at every watched model. That there is one item is why rounds never overlap. */
export const rounds = new Records(roundSchema);

export const roundLeases = new Leases(rounds, POSTING_LEASE);

export const ROUND_KEY: Key = { partition: 'watch-round', sort: 'latest' };

/** What the rounds look at, for the channels and for Alertmanager. */
export function patternsOf({ settings }: ScheduleContext, watches: readonly Watch[]): string[] {
  return [...new Set([...watches.map(({ pattern }) => pattern), ...(settings.pagedModels ?? [])])];
}

/**
 * Ticks drift, so a round is due a little early. One that is only waiting for the chat does not hold up the next, and
 * one that never got that far is given up a minute after its deadline.
 */
function isDue({ settings: { timing }, clock }: ScheduleContext, round: RoundRecord): boolean {
  const age = clock.now() - round.startedAt;
  // It began under a clock that was fast, which is no reason to stop looking until that time comes.
  if (age < -MINUTE) return true;
  const isOver = round.finished || round.pass !== undefined || age >= timing.digestSeconds * SECOND + MINUTE;
  return isOver && !roundLeases.isHeld(round, clock.now()) && age >= timing.watchSeconds * SECOND * 0.8;
}

export async function wakeDueWatches(bot: ScheduleContext, requestId: string): Promise<void> {
  const isWanted = bot.settings.hasHeartbeat || patternsOf(bot, await allWatches(bot)).length > 0;
  const survey = randomUUID();
  const claimed = await rounds.update(bot.store, ROUND_KEY, (last) => {
    if (!(isWanted || last?.leftOpen) || (last && !isDue(bot, last))) return undefined;
    return { survey, startedAt: bot.clock.now(), finished: false, leftOpen: true };
  });
  if (claimed) await bot.queue.send([{ type: 'start-round', requestId, survey }]);
}
