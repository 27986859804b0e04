import type { Log } from '../../ports/runtime';

const ignore = (): undefined => undefined;

/** For a command that tells the person of each failure itself. */
export const silentLog: Log = { info: ignore, warn: ignore, error: ignore };
