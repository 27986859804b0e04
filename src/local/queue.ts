import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { currentJob } from '../migrations/index';
import { allowedDelay, encodeJob, retryDelay } from '../ports/delivery-rules';
import { jobSchema, laneOf, type Job, type Lane } from '../ports/job';
import { MAX_ATTEMPTS, type JobHandler, type Queue } from '../ports/queue';
import type { Clock, Log } from '../ports/runtime';
import { Journal } from './journal';

export const MAX_DEAD_LETTERS = 1000;
const CONCURRENCY: Record<Lane, number> = { interactive: 10, background: 20 };
/** About what a job has on Lambda. */
const JOB_TIMEOUT_MS = 50_000;
/** Only the clock says when a job is due, and it need not keep step with timers. */
const POLL_MS = 100;

const entrySchema = z.object({ job: jobSchema, dueAt: z.number(), attempts: z.number(), dead: z.boolean() });
const storedEntrySchema = z.looseObject({ job: z.unknown() }).transform((entry): unknown => {
  const job = currentJob(entry.job);
  return job === undefined ? undefined : { ...entry, job };
});
/** A change with no entry is a removal. */
const changeSchema = z.object({ id: z.string(), entry: storedEntrySchema.pipe(entrySchema.optional()).optional() });

type Entry = z.infer<typeof entrySchema>;
type QueueChange = z.infer<typeof changeSchema>;

interface Options {
  readonly clock: Clock;
  readonly directory?: string;
  readonly log?: Log;
  readonly concurrency?: Partial<Record<Lane, number>>;
  readonly jobTimeoutMs?: number;
}

/** The queue of a single process: in memory, and also on disk when it is given a directory. */
export class LocalQueue implements Queue {
  private readonly waiting = new Map<string, Entry>();
  private readonly dead = new Map<string, Entry>();
  private readonly running = new Map<string, { lane: Lane; done: Promise<void> }>();
  private readonly journal: Journal<QueueChange> | undefined;
  private handler: JobHandler | undefined;
  private poller: NodeJS.Timeout | undefined;

  constructor(private readonly options: Options) {
    if (options.directory === undefined) return;
    this.journal = new Journal(join(options.directory, 'queue.jsonl'), {
      hop: 'queue',
      schema: changeSchema,
      apply: (change) => {
        this.apply(change);
      },
      current: () => [...this.dead, ...this.waiting].map(([id, entry]) => ({ id, entry })),
      forget: (line) => {
        const id = /"id":"([\da-f-]{36})"/.exec(line.slice(0, 100))?.[1];
        if (id !== undefined) this.apply({ id });
        return id && `job ${id}`;
      },
      log: options.log,
    });
  }

  async send(jobs: readonly Job[], { delaySeconds }: { delaySeconds?: number } = {}): Promise<void> {
    const dueAt = this.options.clock.now() + allowedDelay(delaySeconds) * 1000;
    const copies = jobs.map((job) => jobSchema.parse(JSON.parse(encodeJob(job))));
    this.record(copies.map((job) => ({ id: randomUUID(), entry: { job, dueAt, attempts: 0, dead: false } })));
    // The sender's turn ends before any job starts.
    await Promise.resolve();
    this.dispatch();
  }

  /** Delivers jobs as they fall due, until `stop`. */
  start(handler: JobHandler): void {
    this.handler = handler;
    this.poller ??= setInterval(() => {
      this.dispatch();
    }, POLL_MS);
    this.dispatch();
  }

  /** Starts no more jobs, and waits for those that are running. */
  async stop(): Promise<void> {
    clearInterval(this.poller);
    this.poller = undefined;
    this.handler = undefined;
    await this.idle();
  }

  /** In place of `start`, for a clock that is moved by hand: delivers until nothing is due. */
  async drain(handler: JobHandler): Promise<void> {
    this.start(handler);
    await this.idle();
    await this.stop();
  }

  /** The jobs that are running or still to run. */
  pending(): { job: Job; dueAt: number }[] {
    return Array.from(this.waiting.values(), ({ job, dueAt }) => ({ job, dueAt }));
  }

  deadLetters(): Job[] {
    return Array.from(this.dead.values(), ({ job }) => job);
  }

  async close(): Promise<void> {
    await this.stop();
    this.journal?.close();
  }

  private async idle(): Promise<void> {
    while (this.running.size > 0) await Promise.all(Array.from(this.running.values(), ({ done }) => done));
  }

  private dispatch(): void {
    const { handler } = this;
    if (!handler) return;
    const room = { ...CONCURRENCY, ...this.options.concurrency };
    for (const { lane } of this.running.values()) room[lane]--;
    const now = this.options.clock.now();
    for (const [id, entry] of this.waiting) {
      const lane = laneOf(entry.job);
      if (entry.dueAt > now || room[lane] <= 0 || this.running.has(id)) continue;
      room[lane]--;
      this.running.set(id, { lane, done: this.run(id, entry, handler) });
    }
  }

  private async run(id: string, entry: Entry, handler: JobHandler): Promise<void> {
    // The job must be listed as running before it can end, or send another.
    await Promise.resolve();
    try {
      this.record([{ id, entry: await this.deliver(id, entry, handler) }]);
    } catch (err) {
      this.options.log?.error({ err, requestId: entry.job.requestId }, 'The queue could not record a delivery');
      this.apply({ id, entry: this.postponed(this.waiting.get(id) ?? entry, err) });
    }
    this.running.delete(id);
    this.dispatch();
  }

  /** Gives what is left of the entry, which is nothing once the job is done. */
  private async deliver(id: string, entry: Entry, handler: JobHandler): Promise<Entry | undefined> {
    if (entry.attempts >= MAX_ATTEMPTS) return this.buried(entry);
    // Counted first, so that a job that kills the process cannot do so for ever.
    const tried = { ...entry, attempts: entry.attempts + 1 };
    this.record([{ id, entry: tried }]);
    try {
      const signal = AbortSignal.timeout(this.options.jobTimeoutMs ?? JOB_TIMEOUT_MS);
      await handler(structuredClone(entry.job), { attempt: tried.attempts, signal });
      return undefined;
    } catch (err) {
      this.options.log?.warn({ err, requestId: entry.job.requestId, attempt: tried.attempts }, 'A job failed');
      return tried.attempts < MAX_ATTEMPTS ? this.postponed(tried, err) : this.buried(tried);
    }
  }

  private postponed(entry: Entry, error: unknown): Entry {
    return { ...entry, dueAt: this.options.clock.now() + retryDelay(error, entry.attempts) * 1000 };
  }

  private buried(entry: Entry): Entry {
    this.options.log?.error({ requestId: entry.job.requestId, type: entry.job.type }, 'A job became a dead letter');
    return { ...entry, dead: true };
  }

  private record(changes: readonly QueueChange[]): void {
    this.journal?.append(changes);
    for (const change of changes) this.apply(change);
  }

  private apply({ id, entry }: QueueChange): void {
    if (entry && !entry.dead) this.waiting.set(id, entry);
    else this.waiting.delete(id);
    if (entry?.dead) this.dead.set(id, entry);
    const [oldest] = this.dead.keys();
    if (oldest !== undefined && this.dead.size > MAX_DEAD_LETTERS) this.dead.delete(oldest);
  }
}
