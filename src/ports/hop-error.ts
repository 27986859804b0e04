export const hops = [
  'proxy',
  'controller',
  'cluster',
  'slack',
  'store',
  'queue',
  'secrets',
  'alertmanager',
  'webhook',
] as const;

export const faults = [
  'unreachable',
  'timeout',
  'tls',
  'unauthorized',
  'forbidden',
  'not-found',
  'busy',
  'too-large',
  'bad-reply',
  /** The far end understood the request and said no. */
  'refused',
] as const;

export interface HopFailure {
  readonly hop: (typeof hops)[number];
  readonly fault: (typeof faults)[number];
  /** A sentence that names the far end and says what happened. It holds no secret. */
  readonly problem: string;
  /** A sentence that says what to do. */
  readonly next: string;
  /** The far end's own code, such as Juju's `operation is blocked` or Slack's `not_in_channel`. */
  readonly code?: string;
  readonly retryAfterSeconds?: number;
}

/** How every port reports a failure of the outside world. Its message is fit to show to a person. */
export class HopError extends Error {
  override readonly name = 'HopError';

  constructor(
    readonly failure: HopFailure,
    options?: ErrorOptions,
  ) {
    super(`${failure.problem} ${failure.next}`, options);
  }

  /** For work that can go on without the answer. Any other error is a bug, and still rejects. */
  static async caught<Value>(promise: Promise<Value>): Promise<Value | HopError> {
    try {
      return await promise;
    } catch (error) {
      if (error instanceof HopError) return error;
      throw error;
    }
  }
}

/** The bot's own services, whose failures pass, and which the queue will try again. */
export function isTransient({ failure: { hop, fault } }: HopError): boolean {
  return (
    ['slack', 'webhook', 'store', 'queue'].includes(hop) &&
    ['busy', 'unreachable', 'timeout', 'bad-reply'].includes(fault)
  );
}
