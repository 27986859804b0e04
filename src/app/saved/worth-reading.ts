// A folder or an archive may hold thousands of files, of which few are of use.
import { firstReaderOf } from './read-file';
import { readers, type Reader } from './readers';

/**
 * Never opened. A machine's settings and an agent's folder hold keys, and a charm's own files samples of everything.
 * A controller's `logsink.log` mixes all of its models.
 */
const CLOSED =
  /(?:^|\/)(?:(?:etc|proc|sys|var\/lib\/juju|\.git|node_modules|site-packages)\/|(?:agent\.conf|db-dump\.yaml|logsink\.log)$)/;

/** A job's log may show a status only far down, so it is told by how GitHub Actions or pytest starts one. */
const JOB_LOG = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z |= test session starts =/;

/** Other programs print tracebacks too, and their logs lie beside Juju's. */
const JUJU_LOG = /\b(?:juju[.-]|unit\.[a-z])|\[(?:container-agent|pebble)\]/;

export function mayOpen(name: string): boolean {
  return !CLOSED.test(name);
}

/** Rotated logs are compressed too, and are of the past. */
export function isNamedAsArchive(name: string): boolean {
  return /\.(?:tar(?:\.[gx]z)?|t[gx]z|zip)$/.test(name);
}

/** What a file that starts like this is, if it is of any use. */
export function useOf(start: string): Reader['kind'] | 'job log' | undefined {
  if (JOB_LOG.test(start)) return 'job log';
  const kind = readers.some(({ sign }) => sign.test(start)) ? firstReaderOf(start)?.kind : undefined;
  return kind === 'log' && !JUJU_LOG.test(start) ? undefined : kind;
}
