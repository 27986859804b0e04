import { InputError } from '../ports/input-error';
import { excerpt } from './text';

/** RFC 3339, and the `02 Jan 2006 15:04:05Z` of Juju's client. A time with no zone would be a guess. */
const TIME =
  /^(?:\d{4}-\d\d-\d\d[T ]|\d\d? [A-Z][a-z]{2} \d{4} )\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)? ?(?:Z|UTC|[+-]\d\d:?\d\d)$/;

/** The client's form, in a zone that is a whole number of hours from UTC. */
const CLIENT_TIME = /^\d\d [A-Z][a-z]{2} \d{4} \d\d:[0-5]\d:[0-5]\d(?:Z|[+-]\d\d:00)$/;
const MAX_REMEMBERED_HOURS = 10_000;
const hours = new Map<string, string | undefined>();

function convert(time: string | Date): string | undefined {
  if (typeof time === 'string' && /^0001-| 0001 /.test(time)) return undefined;
  const date = typeof time === 'string' ? new Date(TIME.test(time) ? time : NaN) : time;
  if (Number.isNaN(date.getTime()) || date.getUTCFullYear() > 9999) {
    throw new InputError(`Cannot read ${excerpt(String(time))} as a time. Write it as in 2024-05-01T12:00:00Z.`);
  }
  return date.getUTCFullYear() > 1970 ? date.toISOString() : undefined;
}

/** A large status has tens of thousands of times, and Date is slow, so each hour among them is converted once. */
function convertByHour(time: string): string | undefined {
  const key = time.slice(0, 'DD Mon YYYY HH'.length) + time.slice('DD Mon YYYY HH:MM:SS'.length);
  let hour = hours.get(key);
  if (hour === undefined) {
    if (hours.size >= MAX_REMEMBERED_HOURS) hours.clear();
    hour = convert(time)?.slice(0, 'YYYY-MM-DDTHH'.length);
    hours.set(key, hour);
  }
  return hour && `${hour}${time.slice('DD Mon YYYY HH'.length, 'DD Mon YYYY HH:MM:SS'.length)}.000Z`;
}

/** ISO 8601 in UTC. Go's zero time and the epoch stand for no time. */
export function toUtc(time: string | Date | null | undefined): string | undefined {
  if (!time) return undefined;
  return typeof time === 'string' && CLIENT_TIME.test(time) ? convertByHour(time) : convert(time);
}

/** The newest of some results of `toUtc`, which sort as text. */
export function newest(times: Iterable<string | undefined>): string | undefined {
  let latest: string | undefined;
  for (const time of times) {
    if (time !== undefined && (latest === undefined || time > latest)) latest = time;
  }
  return latest;
}
