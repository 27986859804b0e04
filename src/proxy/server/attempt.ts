import { setTimeout } from 'node:timers/promises';

export interface Attempt<T> {
  readonly result: Promise<T>;
  /** The result, or `undefined` once it is overdue. The wait runs from the start, so latecomers wait less. */
  readonly inTime: Promise<T | undefined>;
}

/** Gives a function that starts the work, or joins it if it is under way. */
export function oneAtATime<T>(waitMs: number, work: () => Promise<T>): () => Attempt<T> {
  let current: Attempt<T> | undefined;
  return () => {
    current ??= attempt(
      waitMs,
      work().finally(() => (current = undefined)),
    );
    return current;
  };
}

export function attempt<T>(waitMs: number, result: Promise<T>): Attempt<T> {
  const inTime = Promise.race([result, setTimeout(waitMs, undefined, { ref: false })]);
  inTime.catch(() => undefined);
  return { result, inTime };
}
