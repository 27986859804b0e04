import { HopError, type HopFailure } from '../ports/hop-error';

/** For one call with all its retries. The SDK by itself would wait for ever. */
const DEFAULT_TIMEOUT_MS = 8000;

/** The region, the credentials and any other endpoint come from the environment unless they are given. */
export interface Connection {
  readonly timeoutMs?: number;
  readonly region?: string;
  readonly endpoint?: string;
  readonly credentials?: { readonly accessKeyId: string; readonly secretAccessKey: string };
}

interface ClientConfig extends Omit<Connection, 'timeoutMs'> {
  readonly maxAttempts: number;
  readonly requestHandler: { readonly requestTimeout: number; readonly throwOnRequestTimeout: boolean };
}

/** One AWS service, as a far end: how long to wait for it, and how to word its failures. */
export class Service {
  readonly clientConfig: ClientConfig;
  private readonly timeoutMs: number;

  constructor(
    private readonly name: string,
    private readonly hop: HopFailure['hop'],
    { timeoutMs = DEFAULT_TIMEOUT_MS, ...connection }: Connection = {},
  ) {
    this.timeoutMs = timeoutMs;
    // A socket that died while the function was frozen leaves time for another try.
    const requestHandler = { requestTimeout: timeoutMs / 2, throwOnRequestTimeout: true };
    this.clientConfig = { ...connection, maxAttempts: 4, requestHandler };
  }

  /** `action` completes "could not …", as in `read the table jobs`. */
  async call<Result>(
    action: string,
    send: (options: { abortSignal: AbortSignal }) => Promise<Result>,
  ): Promise<Result> {
    const deadline = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    // The SDK does not look at the signal while it sleeps between tries.
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(new DOMException('The deadline passed.', 'TimeoutError'));
        deadline.abort();
      }, this.timeoutMs);
    });
    try {
      return await Promise.race([send({ abortSignal: deadline.signal }), late]);
    } catch (cause) {
      throw cause instanceof HopError ? cause : this.failure(action, codeOf(cause), cause);
    } finally {
      clearTimeout(timer);
    }
  }

  failure(action: string, code: string, cause?: unknown): HopError {
    const { fault, reason, next } = meanings.find(({ codes }) => codes.test(code)) ?? otherwise;
    const problem = `juju-check could not ${action}: ${this.name} ${reason} (${code}).`;
    return new HopError({ hop: this.hop, fault, problem, next, code }, { cause });
  }
}

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'UnknownError';
  // The SDK gives this one no name or code.
  if (error.message === 'Region is missing') return 'RegionMissing';
  return 'code' in error && typeof error.code === 'string' ? error.code : error.name;
}

type Meaning = Pick<HopFailure, 'fault' | 'next'> & { readonly reason: string };

const CHECK_ROUTE = 'Try again. If it goes on, check that the function has a route to AWS.';

const meanings: readonly (Meaning & { readonly codes: RegExp })[] = [
  {
    codes: /Throttl|ThroughputExceeded|LimitExceeded|TooMany/,
    fault: 'busy',
    reason: 'is throttling requests',
    next: 'Try again in a minute.',
  },
  { codes: /Timeout|ETIMEDOUT|Abort/, fault: 'timeout', reason: 'did not answer in time', next: CHECK_ROUTE },
  { codes: /^E[A-Z_]+$/, fault: 'unreachable', reason: 'cannot be reached', next: CHECK_ROUTE },
  {
    codes: /RegionMissing/,
    fault: 'unreachable',
    reason: 'was not asked, as no region is set',
    next: 'Set AWS_REGION.',
  },
  {
    codes: /AccessDenied|Credentials|UnrecognizedClient|ExpiredToken|InvalidSignature/,
    fault: 'forbidden',
    reason: 'denied access',
    next: "Check the function's role, or deploy again.",
  },
  {
    codes: /NotFound|DoesNotExist|NonExistent/,
    fault: 'not-found',
    reason: 'does not have it',
    next: 'Check that it exists in the region of the stack.',
  },
];

const otherwise: Meaning = {
  fault: 'bad-reply',
  reason: 'answered with an error',
  next: "Try again. If it goes on, read the function's log.",
};
