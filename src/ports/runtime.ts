export interface Clock {
  /** In epoch milliseconds. */
  now(): number;
}

export const systemClock: Clock = { now: () => Date.now() };

type LogMethod = (fields: Record<string, unknown>, message: string) => void;

/** The part of pino that the code uses. */
export interface Log {
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}

const ignore = (): undefined => undefined;

export const noLog: Log = { info: ignore, warn: ignore, error: ignore };

export interface Metrics {
  record(name: string, value: number, unit: 'Count' | 'Milliseconds'): void;
}

export interface Secrets {
  /** Resolves `ssm:/NAME`, `file:PATH` or `env:NAME`. Ask at each use, since a secret can be rotated. */
  get(reference: string): Promise<string>;
}

/** Aborts when `own` does, or the caller's, if there is one. */
export function eitherSignal(caller: AbortSignal | undefined, own: AbortSignal): AbortSignal {
  if (!caller) return own;
  // Node 20 frees a timeout that only a combined signal refers to, and it then never fires. A listener keeps it.
  own.addEventListener('abort', ignore);
  return AbortSignal.any([caller, own]);
}
