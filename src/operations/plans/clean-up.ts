import type { Call } from '../../ports/models';
import { kindOfWrite } from '../../writes/write';
import type { Bot } from '../bot';
import { toCleanUp, type PlanRecord } from './record';
import { authorOf, isPatient, nextLook, type PlanUpdate } from './plan-update';

/** Takes back what the steps so far have left in the model. It gives why it could not, if it could not. */
export async function cleanUp(bot: Bot, record: PlanRecord, call: Call): Promise<string | undefined> {
  for (const write of toCleanUp(record)) {
    const result = await bot.writer.cleanUp(record.model, write, authorOf(record), call);
    if (result.outcome === 'refused' || result.outcome === 'unknown') {
      return `I could not clean up ${kindOfWrite(write).cleanUp?.what ?? ''}. ${result.reason}`;
    }
  }
  return undefined;
}

/** The last turn of a plan that has left something behind. */
export async function cleanUpAndEnd(bot: Bot, record: PlanRecord, call: Call): Promise<PlanUpdate> {
  const { ending = 'outcome-unknown', steps } = record;
  const problem = await cleanUp(bot, record, call);
  if (problem === undefined) return { state: ending, cleanedUp: steps.length, endedAt: bot.clock.now() };
  if (isPatient(bot, record)) return { dueAt: nextLook(bot) };
  const next = `${problem} The proxy goes on trying by itself for a day.`;
  return { state: ending === 'fixed' ? 'fault-remains' : ending, next, endedAt: bot.clock.now() };
}
