// What every queue does alike, so that the embedded one behaves as SQS does.
import { HopError } from './hop-error';
import type { Job } from './job';
import { MAX_DELAY_SECONDS } from './queue';

/** Within 256 KiB, which every SQS queue takes as one message or one batch. */
export const MAX_JOB_BYTES = 250_000;

export function encodeJob(job: Job): string {
  // SQS refuses these two characters, and JSON leaves them as they are.
  const json = JSON.stringify(job).replaceAll('\uFFFE', '\\ufffe').replaceAll('\uFFFF', '\\uffff');
  const bytes = Buffer.byteLength(json);
  if (bytes <= MAX_JOB_BYTES) return json;
  throw new HopError({
    hop: 'queue',
    fault: 'too-large',
    problem: `The queue cannot take a request of ${bytes} bytes: the limit is ${MAX_JOB_BYTES}.`,
    next: 'Send less, or use the juju-check command line.',
  });
}

/** SQS takes whole seconds, up to its limit. */
export function allowedDelay(seconds = 0): number {
  return Math.min(Math.max(Math.ceil(seconds), 0), MAX_DELAY_SECONDS);
}

/** As long as the far end asked for, or else 2, 4, 8 and 16 seconds. */
export function retryDelay(error: unknown, attempt: number): number {
  const asked = error instanceof HopError ? error.failure.retryAfterSeconds : undefined;
  return allowedDelay(asked ?? 2 ** attempt);
}
