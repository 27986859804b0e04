import { AsyncLocalStorage } from 'node:async_hooks';
import { onTestFinished } from 'vitest';
import { LocalQueue } from '../../src/local/queue';
import { LocalStore } from '../../src/local/store';
import { startStack, type StackOptions } from '../../src/sandbox/stack';
import { APPROVER, OPERATOR, OPS, person, VIEWER } from './slack';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const never = new Promise(() => undefined);

/**
 * Kills a worker just before or just after its Nth call to the store or the queue. Like a real one, it then does
 * nothing more, not even its `catch` blocks, and its job is delivered again.
 */
function reaper() {
  const deliveries = new AsyncLocalStorage<{ dead: boolean; die: () => void }>();
  let countdown = Infinity;
  let counted: string[] | undefined;
  const survives = (method) => {
    const delivery = deliveries.getStore();
    const counts = counted?.includes(method) ?? true;
    if (counts && delivery && !delivery.dead && countdown-- === 0) delivery.die();
    return !delivery?.dead;
  };
  return {
    /** With `methods`, only calls of those count. */
    killAt: (moment: number, methods?: string[]) => void ([countdown, counted] = [moment, methods]),
    hasKilled: () => countdown < 0,
    mortal(target, methods: string[]) {
      for (const method of methods) {
        const real = target[method].bind(target);
        target[method] = async (...args) => {
          if (!survives(method)) return never;
          const result = await real(...args);
          return survives(method) ? result : never;
        };
      }
      return target;
    },
    watch: (handle) => (job, delivery) =>
      new Promise<void>((resolve, reject) => {
        const life = { dead: false, die: () => ((life.dead = true), reject(new Error('killed'))) };
        deliveries.run(life, () => handle(job, delivery).then(resolve, reject));
      }),
  };
}

interface Options extends Omit<StackOptions<LocalQueue>, 'clock' | 'queue' | 'store'> {
  readonly start?: string;
  /** Whether to deliver a job twice at once. */
  readonly repeat?: (job) => boolean;
  /** Where the store and the queue keep their files, as for `serve`. */
  readonly directory?: string;
  /** The parts of another build, or another store, in place of these. */
  readonly build?: object;
}

/** The whole bot over real sockets, on a clock that only the test moves. People's actions resolve once it is idle. */
export async function startBot({ start = '2026-03-02T08:00:00Z', repeat, directory, build, ...options }: Options = {}) {
  const parts = { LocalStore, LocalQueue, startStack, ...build };
  let now = Date.parse(start);
  const clock = { now: () => now };
  const logs: object[] = [];
  const line = (fields, message) => void logs.push({ ...fields, message });
  const log = { info: line, warn: line, error: line };
  const { killAt, hasKilled, mortal, watch } = reaper();
  const store = mortal(new parts.LocalStore({ clock, directory }), ['get', 'put', 'delete', 'list']);
  const queue = mortal(new parts.LocalQueue({ clock, directory }), ['send']);
  // The simulator grants every model. An earlier build does not know the key.
  const config = { ...(!build && { grantsNewModels: true }), ...options.config };
  const stack = await parts.startStack<LocalQueue>({ clock, store, queue, log, ...options, config });
  onTestFinished(stack.close);

  const once = watch(stack.handle);
  const handle = async (job, delivery) => {
    const again = repeat?.(job) ? [once(job, { ...delivery, attempt: delivery.attempt + 1 })] : [];
    const results = await Promise.allSettled([once(job, delivery), ...again]);
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  };
  const drain = () => queue.drain(handle);

  /** Lets time pass, stopping for each job that falls due. The schedule does not run. */
  async function pass(ms: number) {
    const end = now + ms;
    do {
      await drain();
      now = Math.max(now, Math.min(end, ...queue.pending().map(({ dueAt }) => dueAt)));
    } while (now < end);
    await drain();
  }

  /** Lets time pass with the schedule running. */
  async function live(ms: number, every = 5 * MINUTE) {
    for (let left = ms; left > 0; left -= every) {
      await stack.tick();
      await pass(Math.min(every, left));
    }
  }

  function as(user: string, channel: string = OPS) {
    const raw = person(stack.slack, user, channel);
    const settled =
      (action) =>
      async (...args) => {
        const result = await action(...args);
        await drain();
        return result;
      };
    const { type, click, say, share, checkStatus } = raw;
    return {
      ...raw,
      raw,
      type: settled(type),
      click: settled(click),
      say: settled(say),
      share: settled(share),
      checkStatus: settled(checkStatus),
    };
  }

  return {
    ...stack,
    clock,
    logs,
    drain,
    pass,
    live,
    as,
    killAt,
    hasKilled,
    /** Sets the clock on or back, and runs no job. */
    shiftClock: (ms: number) => void (now += ms),
    writes: stack.simulation.writes,
    operator: as(OPERATOR),
    approver: as(APPROVER),
    viewer: as(VIEWER),
  };
}
