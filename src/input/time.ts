import { InputError } from '../ports/input-error';
import { excerpt } from './text';

/** RFC 3339, and the `02 Jan 2006 15:04:05Z` of Juju's client. A time with no zone would be a guess. */
const TIME =
  /^(?:\d{4}-\d\d-\d\d[T ]|\d\d? [A-Z][a-z]{2} \d{4} )\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)? ?(?:Z|UTC|[+-]\d\d:?\d\d)$/;

/** ISO 8601 in UTC. Go's zero time and the epoch stand for no time. */
export function toUtc(time: string | Date | null | undefined): string | undefined {
  if (!time) return undefined;
  if (typeof time === 'string' && /\b0001\b/.test(time)) return undefined;
  const date = typeof time === 'string' ? new Date(TIME.test(time) ? time : NaN) : time;
  if (Number.isNaN(date.getTime()) || date.getUTCFullYear() > 9999) {
    throw new InputError(`Cannot read ${excerpt(String(time))} as a time. Write it as in 2024-05-01T12:00:00Z.`);
  }
  return date.getTime() > 0 ? date.toISOString() : undefined;
}

/** The newest of some results of `toUtc`, which sort as text. */
export function newest(times: Iterable<string | undefined>): string | undefined {
  let latest: string | undefined;
  for (const time of times) {
    if (time !== undefined && (latest === undefined || time > latest)) latest = time;
  }
  return latest;
}
