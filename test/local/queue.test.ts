import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LocalQueue, MAX_DEAD_LETTERS } from '../../src/local/queue';
import { MAX_ATTEMPTS } from '../../src/ports/queue';
import { backgroundJob, busyFor, jobNamed, queueContract } from '../support/queue-contract';
import { scratchFolder } from '../support/scratch';

function open(options = {}) {
  const clock = { time: 0, now: () => clock.time };
  const queue = new LocalQueue({ clock, ...options });
  onTestFinished(() => queue.close());
  const deliver = (handler) => {
    clock.time += 1000;
    return queue.drain(handler);
  };
  return { queue, clock, deliver, deadLetters: () => queue.deadLetters() };
}

describe('the queue in memory', () => {
  queueContract(open);

  it('waits twice as long after each failure', async () => {
    const { queue, clock, deliver } = open();
    const times = [];
    await queue.send([jobNamed('a')]);
    while (queue.pending().length > 0) await deliver(() => Promise.reject(times.push(clock.time / 1000)));
    expect(times).toEqual([1, 3, 7, 15, 31]);
  });

  it('drains the jobs that jobs send', async () => {
    const { queue } = open();
    const seen = [];
    await queue.send([jobNamed('a')]);
    await queue.drain(async ({ requestId }) => {
      if (seen.push(requestId) < 3) await queue.send([jobNamed(`${requestId}a`)]);
    });
    expect(seen).toEqual(['a', 'aa', 'aaa']);
  });

  it('runs no more at once than a lane allows, and lets those finish when it stops', async () => {
    const { queue } = open({ concurrency: { interactive: 2 } });
    const finishers = [];
    await queue.send([...'abcde'].map((name) => jobNamed(name)));
    queue.start(() => new Promise((resolve) => finishers.push(resolve)));
    await vi.waitFor(() => expect(finishers).toHaveLength(2), { timeout: 30_000 });
    const stopped = queue.stop();
    for (const finish of finishers) finish();
    await stopped;
    expect(queue.pending().map(({ job }) => job.requestId)).toEqual([...'cde']);
  });

  it('does not keep a person waiting behind background work', async () => {
    const { queue } = open({ concurrency: { interactive: 1, background: 1 } });
    const started = [];
    await queue.send([backgroundJob, backgroundJob, jobNamed('person')]);
    await queue.drain(async ({ requestId }) => void started.push(requestId));
    expect(started).toEqual(['background', 'person', 'background']);
  });

  it('once started, follows its clock', async () => {
    const { queue, clock } = open();
    const times = [];
    queue.start(async () => void times.push(clock.time));
    await queue.send([jobNamed('a')], { delaySeconds: 600 });
    clock.time = 600_000;
    await vi.waitFor(() => expect(times).toEqual([600_000]), { timeout: 30_000 });
  });

  it('tells a job that has run too long to stop', async () => {
    const { queue } = open({ jobTimeoutMs: 10 });
    let reason;
    await queue.send([jobNamed('a')]);
    await queue.drain((_, { signal }) => once(signal, 'abort').then(() => (reason = signal.reason.name)));
    expect(reason).toBe('TimeoutError');
  });

  it('keeps only the latest dead letters', async () => {
    const { queue } = open();
    await queue.send(Array.from({ length: MAX_DEAD_LETTERS + 1 }, (_, index) => jobNamed(String(index))));
    await queue.drain(() => Promise.reject(busyFor(0)));
    expect(queue.deadLetters()).toHaveLength(MAX_DEAD_LETTERS);
    expect(queue.deadLetters()).not.toContainEqual(jobNamed('0'));
  });
});

describe('the queue on disk', () => {
  queueContract(() => open({ directory: scratchFolder() }));

  it('keeps what is waiting, with its delay, over a restart', async () => {
    const directory = scratchFolder();
    const first = open({ directory });
    await first.queue.send([jobNamed('done')]);
    await first.queue.send([jobNamed('later')], { delaySeconds: 60 });
    await first.deliver(async () => {});
    await first.queue.close();
    expect(open({ directory }).queue.pending()).toEqual([{ job: jobNamed('later'), dueAt: 60_000 }]);
  });

  it('runs a job again after a kill in the middle of it, but not for ever', async () => {
    let directory = scratchFolder();
    let { queue } = open({ directory });
    const attempts = [];
    await queue.send([jobNamed('killer')]);
    for (let life = 0; life <= MAX_ATTEMPTS; life++) {
      const asLeftByAKill = scratchFolder();
      await queue.drain(async (_, { attempt }) => {
        attempts.push(attempt);
        copyFileSync(join(directory, 'queue.jsonl'), join(asLeftByAKill, 'queue.jsonl'));
      });
      directory = asLeftByAKill;
      if (life < MAX_ATTEMPTS) queue = open({ directory }).queue;
    }
    expect(attempts).toEqual([1, 2, 3, 4, 5]);
    expect(queue.deadLetters()).toEqual([jobNamed('killer')]);
  });
});
