import { accessOf } from '../access/access';
import { findModels } from '../access/find-model';
import type { Bot, Request } from '../bot';
import { coversModel, openWindows } from '../maintenance/windows';
import { Refusal } from '../refusal';
import { failuresFor } from './failures';
import { listFleet } from './listing';
import { resultsOf, startSurvey } from './survey';
import { tally, unlisted } from './tally';

export async function surveyFleet(bot: Bot, request: Request, patterns: readonly string[]): Promise<void> {
  const { id, at, asker, call } = request;
  const { requestId } = call;
  const [{ models }, listing] = await Promise.all([findModels(bot, request, patterns), listFleet(bot, call)]);
  const [answered, failures] = [listing.answered, failuresFor(patterns, listing)];
  const sequel = { type: 'post-fleet', requestId, survey: id, id: `${id}-answer`, at, asker } as const;
  await startSurvey(bot, { id, requestId, models, answered, failures, sequels: [sequel] });
}

/** Whether the survey is still kept. */
async function showFleet(bot: Bot, { asker }: Request, survey: string, from: number): Promise<boolean> {
  const [access, results, windows] = await Promise.all([
    accessOf(bot, asker),
    resultsOf(bot, survey),
    openWindows(bot),
  ]);
  if (!results) return false;
  const visible = results.readings.filter(({ model }) => access.mayLook(model));
  const heeded = visible.filter(({ model }) => !windows.some((window) => coversModel(window, model)));
  const fleet = tally(heeded, unlisted(results.failures), visible.length - heeded.length);
  await bot.chat.reply(asker, { kind: 'fleet', fleet, survey, from }, access.audience);
  return true;
}

export async function postFleet(bot: Bot, request: Request, survey: string): Promise<void> {
  await showFleet(bot, request, survey, 0);
}

export async function showMoreOfFleet(bot: Bot, request: Request, survey: string, from: number): Promise<void> {
  if (!(await showFleet(bot, request, survey, from)))
    throw new Refusal('I no longer have that list. Type "all" again.');
}
