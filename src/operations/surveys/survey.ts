// A survey is one look at each of many models, by background jobs, which other jobs then report on.
import * as z from 'zod';
import type { JobOf, Sequel } from '../../ports/job';
import type { Key } from '../../ports/store';
import { groupBy } from '../../snapshot/collections';
import { modelSchema, type Model } from '../../snapshot/model';
import { DAY, SECOND } from '../../text/time';
import { reportSchema, type Report } from '../reports/report';
import type { ScheduleContext } from '../schedule-context';
import { loadChunks, saveInChunks } from '../storage/chunks';
import { Records } from '../storage/records';
import { failureHiding, listFailureSchema, type ListOutcome } from './failures';
import { readingsOf, type SurveyReading, type SurveyResults } from './readings';

/** How many background jobs serverless.yml runs at once. A survey of no more models gives each a job of its own. */
const JOBS_AT_ONCE = 50;
const MAX_MODELS_A_JOB = 10;
const LONGEST_POLL_SECONDS = 5;

const surveySchema = z.object({
  /** The name of the chunks that list its models. */
  models: z.string(),
  /** How many of them are to be read. */
  count: z.number(),
  failures: z.array(listFailureSchema),
  answered: z.array(z.string()),
  /** For a round: the patterns that were watched as it began. Only a round stores first sightings. */
  watched: z.array(z.string()).optional(),
  startedAt: z.number(),
  deadline: z.number(),
  keepUntil: z.number(),
});

export type Survey = z.infer<typeof surveySchema>;

const surveys = new Records(surveySchema, ({ keepUntil }) => keepUntil);

const surveyKey = (id: string): Key => ({ partition: `survey#${id}`, sort: 'survey' });

export const reportKey = (id: string, uuid: string): Key => ({ partition: `reports#${id}`, sort: uuid });

export function surveyNamed({ store }: ScheduleContext, id: string): Promise<Survey | undefined> {
  return surveys.get(store, surveyKey(id));
}

export interface SurveyOrder extends ListOutcome {
  readonly id: string;
  readonly requestId: string;
  readonly models: readonly Model[];
  /** Models that are known from before, and that one of the `failures` hides. They count as unread. */
  readonly unlisted?: readonly Model[];
  /** Which of them get the deep look. Without it, all do. */
  readonly isDeep?: (model: Model) => boolean;
  /** Sent once every model is read, or the deadline passes. */
  readonly sequels: Sequel[];
  readonly watched?: string[];
  readonly keepUntil?: number;
}

/**
 * A batch is of one controller, so that a slow one holds up no other's models. The controllers take turns: a proxy
 * caps the calls to each, so jobs that all went to one would wait there while the others stood idle.
 */
function inBatches(models: readonly Model[]): Model[][] {
  const size = Math.min(Math.ceil(models.length / JOBS_AT_ONCE), MAX_MODELS_A_JOB);
  return [...groupBy(models, ({ controller }) => controller).values()]
    .flatMap((own) =>
      Array.from({ length: Math.ceil(own.length / size) }, (_, index) => ({
        turn: (index * size) / own.length,
        batch: own.slice(index * size, (index + 1) * size),
      })),
    )
    .sort((a, b) => a.turn - b.turn)
    .map(({ batch }) => batch);
}

/** Starting it again reads no model twice. */
export async function startSurvey(
  { store, queue, clock, settings }: ScheduleContext,
  order: SurveyOrder,
): Promise<void> {
  const { id: survey, requestId, models, unlisted = [], isDeep = () => true, sequels } = order;
  const startedAt = clock.now();
  const keepUntil = order.keepUntil ?? startedAt + DAY;
  await surveys.create(store, surveyKey(survey), {
    models: await saveInChunks(store, [...models, ...unlisted], keepUntil),
    count: models.length,
    failures: [...order.failures],
    answered: [...order.answered],
    watched: order.watched,
    startedAt,
    deadline: startedAt + settings.timing.digestSeconds * SECOND,
    keepUntil,
  });
  await queue.send(
    inBatches(models).map((batch) => ({
      type: 'read-models',
      requestId,
      survey,
      models: batch,
      shallow: batch.filter((model) => !isDeep(model)).map(({ uuid }) => uuid),
    })),
  );
  if (sequels.length > 0) await queue.send([{ type: 'await-survey', requestId, survey, sequels }]);
}

export async function awaitSurvey(bot: ScheduleContext, job: JobOf<'await-survey'>): Promise<void> {
  const { store, queue, clock } = bot;
  const [survey, readings] = await Promise.all([surveyNamed(bot, job.survey), readingsOf(store, job.survey)]);
  if (!survey) return;
  if (readings.size >= survey.count || clock.now() >= survey.deadline) {
    await queue.send(job.sequels);
    return;
  }
  const waited = (clock.now() - survey.startedAt) / SECOND;
  await queue.send([job], { delaySeconds: Math.min(LONGEST_POLL_SECONDS, 1 + Math.floor(waited / 30)) });
}

/** Nothing, if the survey was never started or has expired. */
export async function resultsOf(bot: ScheduleContext, id: string): Promise<SurveyResults | undefined> {
  const [survey, readings] = await Promise.all([surveyNamed(bot, id), readingsOf(bot.store, id)]);
  const models = survey && (await loadChunks(bot.store, survey.models, z.array(modelSchema)));
  if (!models) return undefined;
  const { failures, answered, watched } = survey;
  const unread = (model: Model): SurveyReading => ({
    failure: failureHiding(model, survey)?.reason ?? `Controller ${model.controller} did not answer in time.`,
  });
  const all = models.map((model) => ({ model, reading: readings.get(model.uuid) ?? unread(model) }));
  return { readings: all, failures, answered, watched };
}

/** Kept only for a model with alarms. */
export function reportOf({ store }: ScheduleContext, id: string, uuid: string): Promise<Report | undefined> {
  return new Records(reportSchema).get(store, reportKey(id, uuid));
}
