import { HopError } from '../../ports/hop-error';
import type { JobOf } from '../../ports/job';
import { SECOND } from '../../text/time';
import { standingAccess } from '../access/access';
import { cannotPost, tellPrivately } from '../access/invitation';
import type { Bot } from '../bot';
import { coversModel, openWindows } from '../maintenance/windows';
import { resultsOf, reportOf } from '../surveys/survey';
import { POSTING_LEASE } from '../time';
import { compose } from './compose';
import { adopt, recall, stage } from './memory';
import { runKey, runs, type Run } from './runs';
import { orderOf, type Order } from './start';

type Posted = NonNullable<Run['posted']>;

/** Whoever holds the run may be dead, so the job comes back once the lease has run out. */
const held = {
  hop: 'store',
  fault: 'busy',
  problem: 'Another worker is posting this digest.',
  next: 'It is tried again.',
  retryAfterSeconds: POSTING_LEASE / SECOND,
} as const;

async function save({ store }: Bot, run: Run, changes: Partial<Run>): Promise<void> {
  await runs.update(store, runKey(run), (latest) => latest && { ...latest, ...changes });
}

async function postHeadline(bot: Bot, run: Run, order: Order): Promise<Posted | undefined> {
  const { channel } = run;
  const [results, remembered, windows, mayShow] = await Promise.all([
    resultsOf(bot, run.survey),
    recall(bot, channel),
    openWindows(bot),
    standingAccess(bot, { channel, by: order.by }),
  ]);
  if (!results) return undefined;
  const at = bot.clock.now();
  const { digest, memory } = compose({
    now: at,
    patterns: order.models,
    results,
    memory: remembered,
    mayShow,
    asked: run.asked !== undefined,
    inMaintenance: (model) => windows.some((window) => coversModel(window, model)),
  });
  const staged = await stage(bot, memory);
  const { ts } = await bot.chat.post({ channel }, { kind: 'digest', digest });
  const posted = {
    ts,
    at,
    memory: staged,
    details: digest.detailed,
  };
  await save(bot, run, { posted });
  bot.metrics.record('Digests', 1, 'Count');
  return posted;
}

/** Each message is recorded after it is posted, so a crash can repeat one but loses none. */
async function deliver(bot: Bot, run: Run, order: Order): Promise<void> {
  const posted = run.posted ?? (await postHeadline(bot, run, order));
  if (!posted) return;
  await adopt(bot, run.channel, posted.memory, posted.at);
  for (const [index, uuid] of posted.details.entries()) {
    const report = await reportOf(bot, run.survey, uuid);
    if (report) await bot.chat.post({ channel: run.channel, thread: posted.ts }, { kind: 'report', report });
    const details = posted.details.slice(index + 1);
    await save(bot, run, { posted: { ...posted, details }, leaseUntil: bot.clock.now() + POSTING_LEASE });
  }
  await save(bot, run, { done: true });
}

/** The run stays open, so the schedule starts it afresh until the bot is invited or the day is over. */
async function reportBlocked(bot: Bot, run: Run, { by }: Order): Promise<void> {
  bot.log.warn({ channel: run.channel }, 'cannot post the digest');
  bot.metrics.record('DigestsBlocked', 1, 'Count');
  if (by === undefined || run.warned) return;
  const text = 'I cannot post your digest. Invite me to its channel: /invite @juju-check.';
  await tellPrivately(bot, by, { kind: 'problem', text, channel: run.channel });
  await save(bot, run, { warned: true });
}

export async function postDigest(bot: Bot, job: JobOf<'post-digest'>): Promise<void> {
  const { store, queue, clock } = bot;
  const isOurs = (run?: Run): run is Run => run?.survey === job.survey && !run.done;
  const run = await runs.update(store, runKey(job), (latest) =>
    isOurs(latest) && (latest.leaseUntil ?? 0) <= clock.now()
      ? { ...latest, leaseUntil: clock.now() + POSTING_LEASE }
      : undefined,
  );
  if (!run) {
    if (isOurs(await runs.get(store, runKey(job)))) throw new HopError(held);
    return;
  }
  const order = await orderOf(bot, run);
  if (!order) {
    await save(bot, run, { done: true });
    return;
  }
  const failure = await HopError.caught(deliver(bot, run, order));
  if (!failure) return;
  await save(bot, run, { leaseUntil: undefined });
  const { retryAfterSeconds } = failure.failure;
  if (cannotPost(failure)) await reportBlocked(bot, run, order);
  // A long thread can meet the rate limit many times, which is no reason to give up on it.
  else if (retryAfterSeconds !== undefined) await queue.send([job], { delaySeconds: retryAfterSeconds });
  else throw failure;
}
