import { standingRisksOf } from '../../conditions/standing-risks';
import { HopError } from '../../ports/hop-error';
import type { JobOf } from '../../ports/job';
import type { Call } from '../../ports/models';
import { eitherSignal } from '../../ports/runtime';
import { MAX_ITEM_BYTES } from '../../ports/store';
import type { Model } from '../../snapshot/model';
import { SECOND } from '../../text/time';
import type { Bot } from '../bot';
import { expiringIn } from '../digests/certificates';
import { inspect } from '../reports/inspect';
import { toReport } from '../reports/report';
import { snoozesOnAny, type Snooze } from '../snoozes/record';
import { saveSightings, sightingsOfAny, type Sightings } from '../watches/first-seen';
import { toLook } from './alarms';
import { batchFrom, saveBatch, type Batch, type SurveyReading } from './readings';
import { reportKey, surveyNamed, type Survey } from './survey';

/** No message has room for more. */
const STORED_FINDINGS = 8;
const STORED_RISKS = 30;

/** A job begins no model after this, which leaves the last one its whole timeout. */
const BEGIN_WITHIN = 15 * SECOND;

/** Nor once its readings are this large, which leaves the last one the rest of an item. */
const BEGIN_BELOW_BYTES = 50_000;
const MAX_READING_BYTES = MAX_ITEM_BYTES - BEGIN_BELOW_BYTES - 1000;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

interface Context {
  readonly id: string;
  readonly survey: Survey;
  readonly snoozes: readonly Snooze[];
  readonly sightings: ReadonlyMap<string, Sightings>;
  readonly shallow?: readonly string[];
  readonly call: Call;
}

async function readModel(bot: Bot, model: Model, context: Context): Promise<SurveyReading> {
  const { id, survey, snoozes, sightings, shallow, call } = context;
  const seen = sightings.get(model.uuid);
  const firstSeen = (): Promise<Sightings['times'] | undefined> =>
    Promise.resolve(seen?.times ?? (survey.watched ? {} : undefined));
  const own = snoozes.filter((snooze) => snooze.model.uuid === model.uuid);
  // Without the deep look a snoozed finding can seem gone, which would end its snooze.
  const deep = !shallow?.includes(model.uuid) || own.some(({ until }) => until === undefined);
  const result = await HopError.caught(inspect({ ...bot, firstSeen }, model, call, { known: own, deep }));
  if (result instanceof HopError) return { failure: result.failure.problem };
  const { visible, snapshot, diagnosis } = result;
  if (survey.watched) await saveSightings(bot, model, diagnosis.firstSeen, seen);
  const { snoozed, ignored } = visible;
  const look = toLook(result, { shown: visible.findings, snoozed: visible.snoozedFindings }, bot.clock.now());
  const reading = {
    look,
    verdict: diagnosis.verdict,
    snoozed,
    ignored,
    partial: snapshot.clusterFailure,
    expiring: expiringIn(snapshot),
    risks: survey.watched ? undefined : standingRisksOf(snapshot).slice(0, STORED_RISKS),
  };
  if (bytesOf(reading) > MAX_READING_BYTES) {
    return { failure: `${model.name} has too many findings to list. Check it by name.` };
  }
  if (look.alarms.length > 0) {
    const report = toReport(result, visible, model);
    const brief = { ...report, findings: report.findings.slice(0, STORED_FINDINGS) };
    await bot.store.put(reportKey(id, model.uuid), brief, { expiresAt: survey.keepUntil });
  }
  return reading;
}

/** One after another, so that a batch puts no more load on a controller than a single model does. */
async function readSome(bot: Bot, models: readonly Model[], context: Context): Promise<Batch> {
  const stopAt = Math.min(bot.clock.now() + BEGIN_WITHIN, context.survey.deadline);
  const batch: Batch = [];
  for (const model of models) {
    batch.push([model.uuid, await readModel(bot, model, context)]);
    if (bot.clock.now() >= stopAt || bytesOf(batch) >= BEGIN_BELOW_BYTES) break;
  }
  await saveBatch(bot.store, context.id, batch, context.survey.keepUntil);
  return batch;
}

/** Reads a batch of a survey's models, and hands those that it has no time or room for to another job. */
export async function readModels(bot: Bot, job: JobOf<'read-models'>, call: Call): Promise<void> {
  const { survey: id, models, shallow } = job;
  if (!models[0]) return;
  const [survey, stored, snoozes, sightings] = await Promise.all([
    surveyNamed(bot, id),
    batchFrom(bot.store, id, models[0]),
    // Without them a snoozed finding would page, so a failure here has the job delivered again.
    snoozesOnAny(bot, models),
    sightingsOfAny(bot.store, models),
  ]);
  const left = (survey?.deadline ?? 0) - bot.clock.now();
  if (!survey || left <= 0) return;
  const signal = eitherSignal(call.signal, AbortSignal.timeout(left));
  const batch =
    stored ?? (await readSome(bot, models, { id, survey, snoozes, sightings, shallow, call: { ...call, signal } }));
  const rest = models.filter(({ uuid }) => !batch.some(([read]) => read === uuid));
  if (rest.length > 0) await bot.queue.send([{ ...job, models: rest }]);
}
