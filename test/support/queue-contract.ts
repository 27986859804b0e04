import { beforeEach, expect, it, vi } from 'vitest';
import { MAX_JOB_BYTES } from '../../src/ports/delivery-rules';
import { HopError } from '../../src/ports/hop-error';
import { MAX_ATTEMPTS } from '../../src/ports/queue';

export const jobNamed = (requestId, text = 'help') => ({
  type: 'command',
  requestId,
  id: requestId,
  at: 0,
  asker: { team: 'T1', user: 'U1', channel: 'C1' },
  text,
});

export const backgroundJob = { type: 'send-pages', requestId: 'background' };

export const busyFor = (retryAfterSeconds) =>
  new HopError({ hop: 'slack', fault: 'busy', problem: 'Slack is busy.', next: 'Wait.', retryAfterSeconds });

/**
 * What every queue must do. `open()` gives an empty `queue`, its `deadLetters()`,
 * and `deliver(handler)`, which lets a little time pass and hands over what is due.
 */
export function queueContract(open) {
  let subject, seen;
  const names = () => seen.map(({ job }) => job.requestId).sort();

  const deliverUntil = (check, act = () => {}) =>
    vi.waitFor(
      async () => {
        await subject.deliver(async (job, { attempt }) => {
          seen.push({ job, attempt });
          await act(job, attempt);
        });
        await check();
      },
      { timeout: 60_000 },
    );

  beforeEach(async () => {
    subject = await open();
    seen = [];
  });

  it('delivers each of many jobs once, and unchanged', async () => {
    const jobs = Array.from({ length: 25 }, (_, index) => jobNamed(`job-${index}`, '<&> 🔴 \0 \uffff'));
    await subject.queue.send([]);
    await subject.queue.send(jobs);
    await deliverUntil(() => expect(seen).toHaveLength(25));
    expect(seen).toEqual(expect.arrayContaining(jobs.map((job) => ({ job, attempt: 1 }))));
  });

  it('takes several of the largest jobs at once', async () => {
    await subject.queue.send([...'abcdef'].map((name) => jobNamed(name, 'x'.repeat(MAX_JOB_BYTES - 200))));
    await deliverUntil(() => expect(names()).toEqual([...'abcdef']));
  });

  it('sends nothing when one job is too large', async () => {
    const sent = subject.queue.send([jobNamed('small'), jobNamed('large', 'x'.repeat(MAX_JOB_BYTES))]);
    await expect(sent).rejects.toMatchObject({ failure: { hop: 'queue', fault: 'too-large' } });
    await subject.queue.send([jobNamed('next')]);
    await deliverUntil(() => expect(names()).toEqual(['next']));
  });

  it('holds a job back for its delay, whatever number that is', async () => {
    await subject.queue.send([jobNamed('later')], { delaySeconds: 5000 });
    await subject.queue.send([jobNamed('soon')], { delaySeconds: 0.5 });
    await subject.queue.send([jobNamed('overdue')], { delaySeconds: -3 });
    await deliverUntil(() => expect(names()).toEqual(['overdue', 'soon']));
  });

  it('delivers again only the jobs that failed, and not before a far end allows', async () => {
    await subject.queue.send(['fine', 'flaky', 'limited'].map((name) => jobNamed(name)));
    await deliverUntil(
      () => expect(names()).toEqual(['fine', 'flaky', 'flaky', 'limited']),
      ({ requestId }, attempt) => {
        if (requestId === 'limited') throw busyFor(600);
        if (requestId === 'flaky' && attempt === 1) throw new Error('a bug');
      },
    );
  });

  it('makes a dead letter of a job that always fails', async () => {
    await subject.queue.send([jobNamed('poison')]);
    await deliverUntil(
      async () => expect(await subject.deadLetters()).toEqual([jobNamed('poison')]),
      () => Promise.reject(busyFor(0)),
    );
    expect(seen.map(({ attempt }) => attempt)).toEqual(Array.from({ length: MAX_ATTEMPTS }, (_, index) => index + 1));
  });
}
