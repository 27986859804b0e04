import { HopError, isTransient } from '../../ports/hop-error';
import type { JobOf } from '../../ports/job';
import { SECOND } from '../../text/time';
import { standingAccess } from '../access/access';
import { cannotPost, tellPrivately } from '../access/invitation';
import type { Bot } from '../bot';
import { readMaintenance } from '../maintenance/windows';
import { isWebhook } from '../settings';
import type { Lease } from '../storage/leases';
import { resultsOf, reportOf } from '../surveys/survey';
import { POSTING_LEASE } from '../time';
import { compose } from './compose';
import { adopt, recall, stage } from './memory';
import { runKey, runLeases, runs, type DigestRun } from './runs';
import { scopeOf, type DigestScope } from './start';

type Headline = NonNullable<DigestRun['posted']>;

/** Whoever holds the run may be dead, so the job comes back once the lease has run out. */
const held = {
  hop: 'store',
  fault: 'busy',
  problem: 'Another worker is posting this digest.',
  next: 'It is tried again.',
  retryAfterSeconds: POSTING_LEASE / SECOND,
} as const;

async function postHeadline(
  bot: Bot,
  { value: run, save }: Lease<DigestRun>,
  scope: DigestScope,
): Promise<Headline | undefined> {
  const { channel } = run;
  const [results, remembered, inMaintenance, mayShow] = await Promise.all([
    resultsOf(bot, run.survey),
    recall(bot, channel),
    readMaintenance(bot),
    standingAccess(bot, { channel, by: scope.by }),
  ]);
  if (!results) return undefined;
  const at = bot.clock.now();
  const { digest, memory } = compose({
    now: at,
    patterns: scope.models,
    results,
    memory: remembered,
    mayShow,
    asked: run.asked !== undefined,
    inMaintenance,
  });
  const staged = await stage(bot, memory);
  // A webhook has no thread to hold the reports.
  const details = isWebhook(channel) ? [] : digest.detailed;
  const grantedOnly = !bot.settings.grantsNewModels && scope.models.some((pattern) => pattern.includes('*'));
  const { ts } = await bot.chat.post(
    { channel },
    { kind: 'digest', digest: { ...digest, detailed: details }, grantedOnly },
  );
  const posted = { ts, at, memory: staged, details };
  await save({ posted });
  bot.metrics.record('Digests', 1, 'Count');
  return posted;
}

/** Each message is recorded after it is posted, so a crash can repeat one but loses none. */
async function postWithThread(bot: Bot, lease: Lease<DigestRun>, scope: DigestScope): Promise<void> {
  const run = lease.value;
  const posted = run.posted ?? (await postHeadline(bot, lease, scope));
  if (!posted) return;
  await adopt(bot, run.channel, posted.memory, posted.at);
  for (const [index, uuid] of posted.details.entries()) {
    const report = await reportOf(bot, run.survey, uuid);
    if (report) await bot.chat.post({ channel: run.channel, thread: posted.ts }, { kind: 'report', report });
    if (!(await lease.save({ posted: { ...posted, details: posted.details.slice(index + 1) } }))) return;
  }
  await lease.release({ done: true });
}

/** The run stays open, so the schedule starts it afresh until the cause is mended or the day is over. */
async function reportBlocked(
  bot: Bot,
  { value: run, release }: Lease<DigestRun>,
  { by }: DigestScope,
  failure: HopError,
): Promise<void> {
  bot.log.warn({ channel: run.channel, reason: failure.message }, 'cannot post the digest');
  bot.metrics.record('DigestsBlocked', 1, 'Count');
  const text = `I cannot post your digest. ${cannotPost(failure) ? 'Invite me to its channel: /invite @juju-check.' : failure.message}`;
  if (by !== undefined && !run.warned) await tellPrivately(bot, by, { kind: 'problem', text, channel: run.channel });
  await release({ warned: true });
}

export async function postDigest(bot: Bot, job: JobOf<'post-digest'>): Promise<void> {
  const isOurs = (run?: DigestRun): boolean => run?.survey === job.survey && !run.done;
  const wasFree = await runLeases.hold(bot, runKey(job), isOurs, async (lease) => {
    const scope = await scopeOf(bot, lease.value);
    const failure = scope && (await HopError.caught(postWithThread(bot, lease, scope)));
    if (failure && !isTransient(failure)) return reportBlocked(bot, lease, scope, failure);
    await lease.release(scope ? {} : { done: true });
    if (!failure) return;
    const { retryAfterSeconds } = failure.failure;
    if (retryAfterSeconds === undefined) throw failure;
    // A long thread can meet the rate limit many times, which is no reason to give up on it.
    await bot.queue.send([job], { delaySeconds: retryAfterSeconds });
  });
  if (!wasFree && isOurs(await runs.get(bot.store, runKey(job)))) throw new HopError(held);
}
