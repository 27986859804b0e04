import { LogLevel, type Logger } from '@slack/bolt';
import type { Log } from '../ports/runtime';

/** Drops Bolt's debug lines, which hold whole requests and so their secret `response_url`. */
export function boltLogger(log: Log): Logger {
  const ignore = (): void => undefined;
  return {
    debug: ignore,
    info: ignore,
    warn: (first: unknown) => {
      log.warn({}, String(first));
    },
    error: (first: unknown) => {
      log.error({}, String(first));
    },
    setLevel: ignore,
    setName: ignore,
    getLevel: () => LogLevel.WARN,
  };
}
