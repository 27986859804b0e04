import pLimit from 'p-limit';
import { HopError } from '../../ports/hop-error';
import type { JobOf } from '../../ports/job';
import type { Call } from '../../ports/models';
import { groupBy } from '../../snapshot/collections';
import { matchesModel } from '../../snapshot/model-pattern';
import { SECOND } from '../../text/time';
import { alertChannel } from '../alerts/post';
import { alerts, ALERTS } from '../alerts/record';
import type { Bot } from '../bot';
import { coversModel, openWindows } from '../maintenance/windows';
import { listFleet } from '../surveys/listing';
import type { SurveyResults } from '../surveys/readings';
import { resultsOf, startSurvey } from '../surveys/survey';
import { surveyTime } from '../time';
import { incidentKey, incidents, INCIDENTS, type Incident } from './incidents';
import { allWatches, type Watch } from './record';
import { patternsOf, ROUND_KEY, roundLeases, rounds } from './schedule';
import { track } from './track';

const WRITES_AT_ONCE = 25;

/** Reads each watched model once, however many channels watch it. */
export async function startRound(bot: Bot, { requestId, survey }: JobOf<'start-round'>, call: Call): Promise<void> {
  const [round, watches] = await Promise.all([rounds.get(bot.store, ROUND_KEY), allWatches(bot)]);
  if (round?.survey !== survey) return;
  const patterns = patternsOf(bot, watches);
  const { models, hidden, answered, failures } = await listFleet(bot, { ...call, fresh: true });
  const { watchSeconds } = bot.settings.timing;
  await startSurvey(bot, {
    id: survey,
    requestId,
    models: models.filter((model) => matchesModel(patterns, model)),
    unlisted: hidden.filter((model) => matchesModel(patterns, model)),
    answered,
    failures,
    sequels: [{ type: 'finish-round', requestId, survey }],
    keepUntil: bot.clock.now() + 3 * watchSeconds * SECOND + surveyTime(bot.settings),
  });
}

async function updateIncidents(
  bot: Bot,
  survey: string,
  results: SurveyResults,
  watches: Watch[],
): Promise<Incident[]> {
  const { store, clock, settings } = bot;
  const [known, windows] = await Promise.all([incidents.list(store, INCIDENTS), openWindows(bot)]);
  const current = track(known, {
    survey,
    results,
    now: clock.now(),
    patterns: patternsOf(bot, watches),
    inMaintenance: (model) => windows.some((window) => coversModel(window, model)),
    flapMs: settings.timing.flapSeconds * SECOND,
  });
  const [unchanged, kept] = [new Set(known), new Set(current.map(({ id }) => id))];
  const limit = pLimit(WRITES_AT_ONCE);
  await limit.map(
    current.filter((incident) => !unchanged.has(incident)),
    (incident) => incidents.put(store, incidentKey(incident), incident),
  );
  await limit.map(
    known.filter(({ id }) => !kept.has(id)),
    (incident) => store.delete(incidentKey(incident)),
  );
  return current;
}

/** Gives whether anything is left that a later round must close. */
async function actOnResults(bot: Bot, { requestId, survey }: JobOf<'finish-round'>, call: Call): Promise<boolean> {
  const watches = await allWatches(bot);
  const [results, posted] = await Promise.all([resultsOf(bot, survey), alerts.list(bot.store, ALERTS)]);
  if (!results) return true;
  const current = await updateIncidents(bot, survey, results, watches);
  const [watchesIn, alertsIn] = [groupBy(watches, ({ channel }) => channel), groupBy(posted, ({ channel }) => channel)];
  const models = results.readings.map(({ model }) => model);
  await Promise.all(
    [...new Set([...watchesIn.keys(), ...alertsIn.keys()])].map(async (channel) => {
      const own = { channel, watches: watchesIn.get(channel) ?? [], alerts: alertsIn.get(channel) ?? [] };
      const failure = await HopError.caught(alertChannel(bot, own, { survey, models, incidents: current, call }));
      if (failure) bot.log.warn({ requestId, channel, reason: failure.message }, 'alerts wait for the next round');
    }),
  );
  // After Slack, so that a page can link to its message, and in a job of its own, so that it holds nothing up.
  if (bot.pager) await bot.queue.send([{ type: 'send-pages', requestId }]);
  return current.length + posted.length > 0;
}

/** A worker that dies here loses nothing: the next round works out again what each channel has yet to be told. */
export async function finishRound(bot: Bot, job: JobOf<'finish-round'>, call: Call): Promise<void> {
  await roundLeases.hold(
    bot,
    ROUND_KEY,
    ({ survey, finished }) => survey === job.survey && !finished,
    async ({ release }) => void (await release({ leftOpen: await actOnResults(bot, job, call), finished: true })),
  );
}
