import { retryDelay } from '../../ports/delivery-rules';
import { HopError } from '../../ports/hop-error';
import type { JobOf } from '../../ports/job';
import type { Call } from '../../ports/models';
import { matchesModel } from '../../snapshot/model-pattern';
import { SECOND } from '../../text/time';
import { alertChannel, type ChannelOutcome } from '../alerts/channel';
import { alerts, ALERTS } from '../alerts/record';
import { allUndelivered } from '../alerts/undelivered';
import type { Bot } from '../bot';
import { updateIncidents } from '../incidents/update';
import { listFleet } from '../surveys/listing';
import { resultsOf, startSurvey } from '../surveys/survey';
import { surveyTime } from '../time';
import { deepModelsOf } from './depth';
import { allWatches, followMigrations } from './record';
import { patternsOf, ROUND_KEY, roundLeases, rounds, type RoundRecord } from './schedule';

/** Slack allows a channel about one message a second. */
const PAUSE_SECONDS = 1;

/** After this many failures, what is left waits for the next round. A rate limit does not count. */
const MAX_FAILURES = 3;

/** Reads each watched model once, however many channels watch it. */
export async function startRound(bot: Bot, { requestId, survey }: JobOf<'start-round'>, call: Call): Promise<void> {
  const [round, watches] = await Promise.all([rounds.get(bot.store, ROUND_KEY), allWatches(bot)]);
  if (round?.survey !== survey) return;
  const { models, unlisted, answered, failures } = await listFleet(bot, { ...call, fresh: true });
  const patterns = patternsOf(bot, await followMigrations(bot, watches, models));
  const { watchSeconds } = bot.settings.timing;
  await startSurvey(bot, {
    id: survey,
    requestId,
    models: models.filter((model) => matchesModel(patterns, model)),
    unlisted: unlisted.filter((model) => matchesModel(patterns, model)),
    isDeep: await deepModelsOf(bot, survey),
    watched: patterns,
    answered,
    failures,
    sequels: [{ type: 'finish-round', requestId, survey }],
    keepUntil: bot.clock.now() + 3 * watchSeconds * SECOND + surveyTime(bot.settings),
  });
}

interface Pass {
  readonly channels: readonly ChannelOutcome[];
  /** Something is left that a later round must close. */
  readonly leftOpen: boolean;
}

async function actOnResults(bot: Bot, survey: string, call: Call): Promise<Pass | undefined> {
  // The watches are read first, since converting an old one stores alerts.
  const watches = await allWatches(bot);
  const [results, posted, undelivered] = await Promise.all([
    resultsOf(bot, survey),
    alerts.list(bot.store, ALERTS),
    allUndelivered(bot.store),
  ]);
  if (!results) return undefined;
  const incidents = await updateIncidents(bot, survey, results, patternsOf(bot, watches));
  const round = {
    survey,
    models: results.readings.map(({ model }) => model),
    watched: results.watched ?? [],
    incidents,
    call,
  };
  const names = new Set([...watches, ...posted, ...undelivered].map(({ channel }) => channel));
  const channels = await Promise.all(
    [...names].map(async (channel) => {
      const isHere = (each: { readonly channel: string }): boolean => each.channel === channel;
      const own = {
        channel,
        watches: watches.filter(isHere),
        alerts: posted.filter(isHere),
        undelivered: undelivered.filter(isHere),
      };
      const outcome = await HopError.caught(alertChannel(bot, own, round));
      return outcome instanceof HopError ? { hasMore: false, hasFailed: true, transient: outcome } : outcome;
    }),
  );
  return { channels, leftOpen: incidents.length + posted.length > 0 };
}

/** In how many seconds to go on with the round. With none, what is left waits for the next one. */
function nextPass(
  { log }: Bot,
  { failures: before = 0 }: RoundRecord,
  channels: readonly ChannelOutcome[],
): { delaySeconds?: number; failures: number } {
  const errors = channels.flatMap(({ transient }) => transient ?? []);
  for (const { message } of errors) log.warn({ reason: message }, 'alerts are held up');
  const failures = before + Number(errors.some(({ failure }) => failure.retryAfterSeconds === undefined));
  const retries = failures > MAX_FAILURES ? [] : errors.map((error) => retryDelay(error, failures));
  const delays = [...retries, ...(channels.some(({ hasMore }) => hasMore) ? [PAUSE_SECONDS] : [])];
  return { delaySeconds: delays.length > 0 ? Math.max(...delays) : undefined, failures };
}

/** A worker that dies here loses nothing: the next round works out again what each channel has yet to be told. */
export async function finishRound(bot: Bot, job: JobOf<'finish-round'>, call: Call): Promise<void> {
  const { requestId, survey, pass = 0 } = job;
  const isOurs = (round: RoundRecord): boolean =>
    round.survey === survey && !round.finished && (round.pass ?? 0) === pass;
  await roundLeases.hold(bot, ROUND_KEY, isOurs, async ({ value: round, release }) => {
    const done = await actOnResults(bot, survey, call);
    const { delaySeconds, failures } = nextPass(bot, round, done?.channels ?? []);
    const finished = delaySeconds === undefined;
    const delivered = finished && done?.channels.every(({ hasMore, hasFailed }) => !hasMore && !hasFailed);
    // After the chat, so that a page can link to its message, but not held up by it.
    if ((bot.pager ?? bot.heartbeat) && (finished || pass === 0)) {
      await bot.queue.send([{ type: 'send-pages', requestId, delivered }]);
    }
    await release({ leftOpen: done?.leftOpen ?? true, finished, failures, pass: pass + 1 });
    if (!finished) await bot.queue.send([{ ...job, pass: pass + 1 }], { delaySeconds });
  });
}
