import type { Job } from './job';

/** The longest that SQS delays a message. */
export const MAX_DELAY_SECONDS = 900;

/** After this many failed deliveries a job goes to the dead-letter queue. */
export const MAX_ATTEMPTS = 5;

/** Delivers each job at least once, in no set order, on the lane that `laneOf` gives. */
export interface Queue {
  /** The delay is rounded up to whole seconds, and held between 0 and `MAX_DELAY_SECONDS`. */
  send(jobs: readonly Job[], options?: { readonly delaySeconds?: number }): Promise<void>;
}

export interface Delivery {
  /** From 1 to `MAX_ATTEMPTS`. */
  readonly attempt: number;
  /** Aborts while there is still time to tell the person, before the function is cut off. */
  readonly signal: AbortSignal;
}

/** A rejection asks for another delivery: soon, or after the `retryAfterSeconds` of a `HopError`. */
export type JobHandler = (job: Job, delivery: Delivery) => Promise<void>;
