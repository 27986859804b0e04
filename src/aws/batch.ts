import type { Context, SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { currentJob } from '../migrations/index';
import { retryDelay } from '../ports/delivery-rules';
import { jobSchema, laneOf, type Job } from '../ports/job';
import { MAX_ATTEMPTS, type JobHandler } from '../ports/queue';
import type { Log, Metrics } from '../ports/runtime';
import type { SqsQueue } from './queue';

/** How long before the function's end a job is told to stop, so that it can still tell the person. */
export const WIND_UP_MS = 10_000;
/** How long before the end a job that has not stopped is booked for another delivery. */
export const LAST_CALL_MS = 2000;
/** By then Lambda has cut the function off, so the two deliveries do not overlap. */
const AFTER_CUT_OFF_SECONDS = 5;

interface Parts {
  readonly handle: JobHandler;
  readonly queue: SqsQueue;
  readonly log: Log;
  readonly metrics: Metrics;
}

type Deadline = Pick<Context, 'getRemainingTimeInMillis'>;

/** Runs the jobs of an SQS event side by side, and names those that SQS must deliver again. */
export async function runBatch(event: SQSEvent, context: Deadline, parts: Parts): Promise<SQSBatchResponse> {
  const done = await Promise.all(event.Records.map((record) => runRecord(record, context, parts)));
  const failed = event.Records.filter((_, index) => !done[index]);
  return { batchItemFailures: failed.map(({ messageId }) => ({ itemIdentifier: messageId })) };
}

async function runRecord(record: SQSRecord, context: Deadline, parts: Parts): Promise<boolean> {
  const { handle, queue, log, metrics } = parts;
  const job = parseJob(record.body);
  if (job === 'obsolete') return true;
  if (!job) {
    // It is kept: in the middle of an upgrade, the next delivery may reach a version that knows it.
    log.error({ messageId: record.messageId }, 'A message is not a job that this version knows');
    return false;
  }

  const attempt = Math.min(Number(record.attributes.ApproximateReceiveCount), MAX_ATTEMPTS);
  const about = { requestId: job.requestId, type: job.type, attempt };
  const redeliver = (seconds: number): Promise<void> =>
    queue.redeliver(laneOf(job), record.receiptHandle, seconds).catch((err: unknown) => {
      log.warn({ ...about, err }, 'A job will come again only after the visibility timeout');
    });

  const left = context.getRemainingTimeInMillis();
  const signal = AbortSignal.timeout(Math.max(left - WIND_UP_MS, 0));
  // Returning early would freeze the job, to wake in some later invocation. Lambda's cut-off really ends it.
  const lastCall = setTimeout(
    () => {
      log.error(about, 'A job is about to be cut off');
      void redeliver(AFTER_CUT_OFF_SECONDS);
    },
    Math.max(left - LAST_CALL_MS, 0),
  );

  try {
    await handle(job, { attempt, signal });
    return true;
  } catch (err) {
    if (attempt < MAX_ATTEMPTS) log.warn({ ...about, err }, 'A job failed');
    else log.error({ ...about, err }, 'A job became a dead letter');
    metrics.record('FailedDeliveries', 1, 'Count');
    await redeliver(attempt < MAX_ATTEMPTS ? retryDelay(err, attempt) : 0);
    return false;
  } finally {
    clearTimeout(lastCall);
  }
}

function parseJob(body: string): Job | 'obsolete' | undefined {
  try {
    const job = currentJob(JSON.parse(body));
    return job === undefined ? 'obsolete' : jobSchema.parse(job);
  } catch {
    return undefined;
  }
}
