import { setTimeout as sleep } from 'node:timers/promises';
import { ChangeMessageVisibilityCommand, SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
import pLimit from 'p-limit';
import { allowedDelay, encodeJob, MAX_JOB_BYTES } from '../ports/delivery-rules';
import { laneOf, type Job, type Lane } from '../ports/job';
import type { Queue } from '../ports/queue';
import { Service, type Connection } from './service';

const MAX_BATCH_ENTRIES = 10;
/** Within the 50 sockets that the SDK keeps. */
const BATCHES_AT_ONCE = 25;
/** For entries that SQS fails inside a batch that it accepts, which the SDK does not send again. */
const ENTRY_TRIES = 3;

interface Batch {
  readonly lane: Lane;
  readonly bodies: string[];
  bytes: number;
}

export class SqsQueue implements Queue {
  private readonly service: Service;
  private readonly client: SQSClient;
  private readonly urls: Record<Lane, string>;

  constructor({ urls, ...connection }: Connection & { urls: Record<Lane, string> }) {
    this.service = new Service('SQS', 'queue', connection);
    this.client = new SQSClient({ ...this.service.clientConfig, useQueueUrlAsEndpoint: false });
    this.urls = urls;
  }

  async send(jobs: readonly Job[], { delaySeconds }: { delaySeconds?: number } = {}): Promise<void> {
    const limit = pLimit(BATCHES_AT_ONCE);
    const sends = inBatches(jobs).map((batch) => limit(() => this.sendBatch(batch, allowedDelay(delaySeconds))));
    // Nothing may still be in flight when the function returns and is frozen.
    await Promise.allSettled(sends);
    await Promise.all(sends);
  }

  /** Has a received message delivered again after this long, rather than after the queue's visibility timeout. */
  async redeliver(lane: Lane, receipt: string, seconds: number): Promise<void> {
    const input = { QueueUrl: this.urls[lane], ReceiptHandle: receipt, VisibilityTimeout: seconds };
    await this.service.call(`put a job back on the ${lane} queue`, (options) =>
      this.client.send(new ChangeMessageVisibilityCommand(input), options),
    );
  }

  private async sendBatch({ lane, bodies }: Batch, delaySeconds: number): Promise<void> {
    const action = `send to the ${lane} queue`;
    let entries = bodies.map((body, index) => ({ Id: String(index), MessageBody: body, DelaySeconds: delaySeconds }));
    await this.service.call(action, async (options) => {
      for (let tries = 1; ; tries++) {
        const command = new SendMessageBatchCommand({ QueueUrl: this.urls[lane], Entries: entries });
        const { Successful: sent = [], Failed: failed = [] } = await this.client.send(command, options);
        entries = entries.filter((entry) => !sent.some(({ Id }) => Id === entry.Id));
        if (entries.length === 0) return;
        if (tries === ENTRY_TRIES) throw this.service.failure(action, failed[0]?.Code ?? 'NotAcknowledged');
        await sleep(50 * tries);
      }
    });
  }
}

function inBatches(jobs: readonly Job[]): Batch[] {
  const batches: Batch[] = [];
  for (const job of jobs) {
    const lane = laneOf(job);
    const body = encodeJob(job);
    const bytes = Buffer.byteLength(body);
    const last = batches.findLast((batch) => batch.lane === lane);
    if (last && last.bodies.length < MAX_BATCH_ENTRIES && last.bytes + bytes <= MAX_JOB_BYTES) {
      last.bodies.push(body);
      last.bytes += bytes;
    } else {
      batches.push({ lane, bodies: [body], bytes });
    }
  }
  return batches;
}
