import { HopError, type HopFailure } from '../../ports/hop-error';

/** The proxy's own "no". `what` continues "The proxy …", and the client puts in the name that it knows it by. */
export function refuse(
  fault: HopFailure['fault'],
  what: string,
  next: string,
  more: Pick<HopFailure, 'code' | 'retryAfterSeconds'> = {},
): HopError {
  return new HopError({ hop: 'proxy', fault, problem: `The proxy ${what}.`, next, ...more });
}

export function shuttingDown(): HopError {
  return refuse('unreachable', 'is shutting down', 'Try again in a moment.');
}

/** For a part of an answer that may fail while the rest stands. Anything but a `HopError` is a bug, and is thrown. */
export function failureOf(error: unknown): HopFailure {
  if (error instanceof HopError) return error.failure;
  throw error;
}
