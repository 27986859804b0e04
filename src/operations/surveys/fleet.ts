import { accessOf } from '../access/access';
import { findModels } from '../access/find-model';
import type { Bot, Request } from '../bot';
import { readMaintenance } from '../maintenance/windows';
import { Refusal } from '../refusal';
import { failuresFor } from './failures';
import { listFleet } from './listing';
import { resultsOf, startSurvey } from './survey';
import { tally, unreadOfListing } from './tally';

export async function surveyFleet(bot: Bot, request: Request, patterns: readonly string[]): Promise<void> {
  const { id, at, asker, call } = request;
  const { requestId } = call;
  const [{ models }, listing] = await Promise.all([findModels(bot, request, patterns), listFleet(bot, call)]);
  const [answered, failures] = [listing.answered, failuresFor(patterns, listing)];
  const sequel = { type: 'post-fleet', requestId, survey: id, id: `${id}-answer`, at, asker } as const;
  await startSurvey(bot, { id, requestId, models, answered, failures, sequels: [sequel] });
}

export async function showFleet(bot: Bot, { asker }: Request, survey: string, from = 0): Promise<void> {
  const [access, results, inMaintenance] = await Promise.all([
    accessOf(bot, asker),
    resultsOf(bot, survey),
    readMaintenance(bot),
  ]);
  if (!results) throw new Refusal('I no longer have that list. Type "all" again.');
  const visible = results.readings.filter(({ model }) => access.mayLook(model));
  const heeded = visible.filter(({ model }) => !inMaintenance(model));
  const fleet = tally(heeded, unreadOfListing(results.failures), visible.length - heeded.length);
  await bot.chat.reply(asker, { kind: 'fleet', fleet, survey, from }, access.audience);
}
