import { once } from 'node:events';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { LAST_CALL_MS, runBatch, WIND_UP_MS } from '../../src/aws/batch';
import { cloudWatchLog, cloudWatchMetrics } from '../../src/aws/cloudwatch';
import { SqsQueue } from '../../src/aws/queue';
import { systemClock } from '../../src/ports/runtime';
import { awsError, startEndpoint } from '../support/aws/endpoint';
import { pollOnce } from '../support/aws/event-source';
import { standIn } from '../support/aws/stand-in';
import { backgroundJob, busyFor, jobNamed } from '../support/queue-contract';

let aws, queue, urls, lines;
const inputs = (operation) => aws.calls.filter((call) => call.operation === operation).map(({ input }) => input);
const jobs = (count) => Array.from({ length: count }, (_, index) => jobNamed(String(index)));

beforeEach(async () => {
  aws = await startEndpoint(standIn());
  urls = { interactive: `${aws.connection.endpoint}/fast`, background: `${aws.connection.endpoint}/slow` };
  queue = new SqsQueue({ ...aws.connection, urls, timeoutMs: 100_000 });
  lines = [];
});
afterEach(() => aws.close());

describe('sending', () => {
  const failFirstEntry = async ({ input, ...call }, backend) => {
    const [{ Id }, ...Entries] = input.Entries;
    const { body } = await backend({ ...call, input: { ...input, Entries } });
    return { status: 200, body: { ...body, Failed: [{ Id, Code: 'InternalError', SenderFault: false }] } };
  };

  it('sends batches of ten side by side', async () => {
    const afterAllThree = async (call, backend) => {
      await vi.waitFor(() => expect(aws.calls).toHaveLength(3), { timeout: 30_000 });
      return backend(call);
    };
    aws.failNext('SendMessageBatch', afterAllThree, 3);
    await queue.send(jobs(25));
    expect(inputs('SendMessageBatch').map(({ Entries }) => Entries.length)).toEqual(expect.arrayContaining([10, 5]));
  });

  it("sends each job to its lane's queue", async () => {
    await queue.send([backgroundJob, jobNamed('person'), backgroundJob]);
    const sent = inputs('SendMessageBatch').map(({ QueueUrl, Entries }) => [QueueUrl, Entries.length]);
    expect(Object.fromEntries(sent)).toEqual({ [urls.interactive]: 1, [urls.background]: 2 });
  });

  it('sends again only the entry that SQS failed', async () => {
    aws.failNext('SendMessageBatch', failFirstEntry);
    await queue.send(jobs(3));
    expect(inputs('SendMessageBatch')[1].Entries.map(({ MessageBody }) => JSON.parse(MessageBody))).toEqual(jobs(1));
  });

  it('reports an entry that keeps failing', async () => {
    aws.failNext('SendMessageBatch', failFirstEntry, Infinity);
    await expect(queue.send(jobs(3))).rejects.toThrow(/could not send to the interactive queue.*InternalError/);
  });
});

describe('running a batch', () => {
  async function run(handle, { left = 100_000, alter = () => {} } = {}) {
    const write = (line) => lines.push(JSON.parse(line));
    const parts = { handle, queue, log: cloudWatchLog(write), metrics: cloudWatchMetrics('test', systemClock, write) };
    let failed;
    await pollOnce(aws.connection, urls.interactive, 10, async (event) => {
      alter(event.Records);
      const result = await runBatch(event, { getRemainingTimeInMillis: () => left }, parts);
      const ids = event.Records.map(({ messageId }) => messageId);
      failed = result.batchItemFailures.map(({ itemIdentifier }) => ids.indexOf(itemIdentifier));
      return result;
    });
    return failed;
  }
  const delays = () => inputs('ChangeMessageVisibility').map(({ VisibilityTimeout }) => VisibilityTimeout);

  it('runs jobs side by side, and asks for only the failed ones again, promptly', async () => {
    await queue.send(jobs(3));
    let started = 0;
    const failed = await run(async ({ requestId }) => {
      started++;
      await vi.waitFor(() => expect(started).toBe(3), { timeout: 30_000 });
      if (requestId !== '1') throw requestId === '0' ? new Error('a bug') : busyFor(30);
    });
    expect(failed).toEqual([0, 2]);
    expect(delays().sort()).toEqual([2, 30]);
    expect(lines).toContainEqual(expect.objectContaining({ msg: 'A job failed', requestId: '0', attempt: 1 }));
  });

  it.each(['not JSON', '{"type":"from-a-later-version"}'])('keeps the message %s and runs the rest', async (body) => {
    await queue.send(jobs(2));
    const seen = [];
    expect(await run(async (job) => seen.push(job), { alter: ([first]) => (first.body = body) })).toEqual([0]);
    expect(seen).toEqual([jobNamed('1')]);
  });

  it('still reports a failed job when SQS will not bring its retry forward', async () => {
    await queue.send(jobs(1));
    aws.failNext('ChangeMessageVisibility', () => awsError('ReceiptHandleIsInvalid'));
    expect(await run(() => Promise.reject(new Error('a bug')))).toEqual([0]);
  });

  it('tells a job to stop while the function still has time', async () => {
    await queue.send(jobs(1));
    expect(await run((_, { signal }) => once(signal, 'abort'), { left: WIND_UP_MS + 10 })).toEqual([]);
    expect(delays()).toEqual([]);
  });

  it('books a prompt delivery for a job that is about to be cut off', async () => {
    await queue.send(jobs(1));
    await run(() => vi.waitFor(() => expect(delays()).not.toEqual([]), { timeout: 30_000 }), { left: LAST_CALL_MS });
    expect(delays()).toEqual([5]);
  });
});
