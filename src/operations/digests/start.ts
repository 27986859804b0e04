import type { JobOf } from '../../ports/job';
import type { Call } from '../../ports/models';
import { matchesModel } from '../../snapshot/model-pattern';
import type { Bot } from '../bot';
import type { ScheduleContext } from '../schedule-context';
import { listFleet } from '../surveys/listing';
import { startSurvey } from '../surveys/survey';
import { runKey, runs, type DigestRun } from './runs';
import { subscriptionOf, type Subscription } from './subscriptions';

export type DigestScope = Pick<Subscription, 'models' | 'by'>;

/** What a run covers, and on whose authority. Nothing, if the channel has unsubscribed since. */
export async function scopeOf(bot: ScheduleContext, run: DigestRun): Promise<DigestScope | undefined> {
  if (run.asked) return run.asked;
  const subscription = await subscriptionOf(bot, run.channel);
  return subscription && { by: subscription.by, models: run.models ?? subscription.models };
}

/** Reads every model that any of the channels follows, once. */
export async function startDigests(bot: Bot, job: JobOf<'start-digests'>, call: Call): Promise<void> {
  const { requestId, survey } = job;
  const scopes = await Promise.all(
    job.runs.map(async (each) => {
      const run = await runs.get(bot.store, runKey(each));
      return run && scopeOf(bot, run);
    }),
  );
  const patterns = [...new Set(scopes.flatMap((scope) => scope?.models ?? []))];
  const { models, answered, failures } = await listFleet(bot, { ...call, fresh: true });
  await startSurvey(bot, {
    id: survey,
    requestId,
    models: models.filter((model) => matchesModel(patterns, model)),
    answered,
    failures,
    sequels: job.runs.map((run) => ({ type: 'post-digest', requestId, survey, ...run })),
  });
}
