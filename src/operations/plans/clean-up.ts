import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { remedies } from '../../remedies';
import type { Aftermath } from '../../remedies/plan';
import { kindOfWrite } from '../../writes/write';
import type { Bot } from '../bot';
import { toCleanUp, type PlanRecord } from './record';
import { situationOf } from './situation';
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

async function aftermathOf(bot: Bot, record: PlanRecord, call: Call): Promise<Aftermath | undefined> {
  const { aftermath } = remedies[record.plan.request.remedy];
  const situation = aftermath && (await situationOf(bot, record, call));
  return situation && !(situation instanceof HopError) ? aftermath(record.plan, situation) : undefined;
}

/** The last turn of a plan that has left something behind. */
export async function cleanUpAndEnd(bot: Bot, record: PlanRecord, call: Call): Promise<PlanUpdate> {
  const { ending = 'outcome-unknown', steps } = record;
  const problem = await cleanUp(bot, record, call);
  if (problem === undefined) {
    const aftermath = ending === 'fixed' ? undefined : await aftermathOf(bot, record, call);
    const now = bot.clock.now();
    const cleaned = { cleanedUp: steps.length };
    if (ending === 'stopped' && aftermath?.isComplete) {
      const unstopped = { stopped: undefined, ending: undefined, offer: undefined, note: undefined };
      return { ...cleaned, ...unstopped, state: 'verifying', waitingSince: now, dueAt: now };
    }
    return {
      ...cleaned,
      state: ending,
      steps: steps.map((step, index) =>
        step === 'done' && aftermath?.takenBack.includes(index) ? 'taken-back' : step,
      ),
      note: ending === 'stopped' ? (aftermath?.seen ?? record.note) : record.note,
      endedAt: now,
    };
  }
  if (isPatient(bot, record)) return { dueAt: nextLook(bot) };
  const next = `${problem} The proxy goes on trying by itself for a day.`;
  return { state: ending === 'fixed' ? 'fault-remains' : ending, next, endedAt: bot.clock.now() };
}
