import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Job } from '../../ports/job';
import type { Key } from '../../ports/store';
import { DAY } from '../../text/time';
import type { ScheduleContext } from '../schedule-context';
import { Leases } from '../storage/leases';
import { Records } from '../storage/records';
import { POSTING_LEASE, surveyTime } from '../time';
import { allSubscriptions, comingTimes, dueDay, type Subscription } from './subscriptions';

const runSchema = z.object({
  channel: z.string(),
  /** The channel's local date or, for `digest now`, the request's id. */
  day: z.string(),
  /** For `digest now`, which needs no subscription. */
  asked: z.object({ models: z.array(z.string()), by: z.string() }).optional(),
  /** The subscription's patterns as the survey began. Under any others, models that it left out would look vanished. */
  models: z.array(z.string()).optional(),
  survey: z.string(),
  /** When the schedule takes it for lost. */
  dueAt: z.number(),
  leaseUntil: z.number().optional(),
  /** Set once the headline is out: its place, the memory to keep, and the models still to detail in its thread. */
  posted: z.object({ ts: z.string(), at: z.number(), memory: z.string(), details: z.array(z.string()) }).optional(),
  done: z.boolean(),
  /** The subscriber has been told that the bot cannot post. */
  warned: z.boolean().optional(),
});

/** One channel's digest for one day. That there is one item for it is why it goes out once. */
export type DigestRun = z.infer<typeof runSchema>;

const RUNS = 'digest-runs';

export const runs = new Records(runSchema, ({ dueAt }) => dueAt + 3 * DAY);

export const runLeases = new Leases(runs, POSTING_LEASE);

export function runKey({ channel, day }: Pick<DigestRun, 'channel' | 'day'>): Key {
  return { partition: RUNS, sort: `${channel}#${day}` };
}

/** When the channel's next digest is due. A day that has had one, at an earlier subscription's time, gets no other. */
export async function nextTime(
  { store }: ScheduleContext,
  subscription: Subscription,
  now: number,
): Promise<number | undefined> {
  for (const { at, day } of comingTimes(subscription, now)) {
    const run = await runs.get(store, runKey({ channel: subscription.channel, day }));
    if (!run?.done && !run?.posted) return at;
  }
  return undefined;
}

/** Starts the digests that are due with one survey between them, and picks up any that were dropped on the way. */
export async function wakeDueDigests(bot: ScheduleContext, requestId: string): Promise<void> {
  const { store, queue, clock, settings } = bot;
  const now = clock.now();
  const [all, known] = await Promise.all([allSubscriptions(bot), runs.list(store, RUNS)]);
  const isSettled = (run?: DigestRun): boolean => run !== undefined && (run.done || run.dueAt > now);
  const settled = new Set(known.filter(isSettled).map((run) => runKey(run).sort));
  const due = all
    .flatMap((subscription) => {
      const day = dueDay(subscription, now);
      return day === undefined ? [] : [{ channel: subscription.channel, day, models: subscription.models }];
    })
    .filter((each) => !settled.has(runKey(each).sort));

  const survey = randomUUID();
  const dueAt = now + surveyTime(settings);
  const claims = await Promise.all(
    due.map((each) =>
      runs.update(store, runKey(each), (run) =>
        isSettled(run) ? undefined : { ...run, ...each, done: false, dueAt, survey: run?.posted ? run.survey : survey },
      ),
    ),
  );
  const claimed = claims.filter((run) => run !== undefined);
  const starting = claimed.filter(({ posted }) => !posted).map(({ channel, day }) => ({ channel, day }));
  const jobs = claimed
    .filter(({ posted }) => posted)
    .map((run): Job => ({ type: 'post-digest', requestId, survey: run.survey, channel: run.channel, day: run.day }));
  if (starting.length > 0) jobs.push({ type: 'start-digests', requestId, survey, runs: starting });
  if (jobs.length > 0) await queue.send(jobs);
}
