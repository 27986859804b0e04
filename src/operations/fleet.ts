import type { JobOf } from '../ports/job';
import { accessOf } from './access';
import type { Bot, Request } from './bot';
import { findModels } from './find-model';
import { coversModel, openWindows } from './maintenance/windows';
import { findingsOf, startSurvey } from './survey';
import { tally, unlisted } from './tally';
import { DAY } from './time';

export async function surveyFleet(bot: Bot, request: Request, patterns: readonly string[]): Promise<void> {
  const { id, asker, call } = request;
  const { requestId } = call;
  const { models, failures } = await findModels(bot, request, patterns);
  const sequel = { type: 'post-fleet', requestId, survey: id, asker } as const;
  await startSurvey(bot, { id, requestId, models, failures, sequels: [sequel] });
}

export async function postFleet(bot: Bot, { survey, asker }: JobOf<'post-fleet'>): Promise<void> {
  const sent = { partition: `survey#${survey}`, sort: 'sent' };
  const [access, findings, windows, done] = await Promise.all([
    accessOf(bot, asker),
    findingsOf(bot, survey),
    openWindows(bot),
    bot.store.get(sent),
  ]);
  if (!findings || done) return;
  const visible = findings.readings.filter(({ model }) => access.mayLook(model));
  const heeded = visible.filter(({ model }) => !windows.some((window) => coversModel(window, model)));
  const fleet = tally(heeded, unlisted(findings.failures), visible.length - heeded.length);
  await bot.chat.reply(asker, { kind: 'fleet', fleet }, access.audience);
  await bot.store.put(sent, true, { expiresAt: bot.clock.now() + DAY });
}
