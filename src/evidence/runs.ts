// Cuts a unit's log into runs of hooks. Juju logs a line at the end of each, and none at its start.
import { perObject } from '../snapshot/collections';
import { hookEndOf, isHookOutput, isOfJuju, type LogRecord } from '../snapshot/log';
import { linesIn, type Line } from './lines';

/** A charm's message starts with the relation whose hook is running. */
const RELATION = /^([a-z][\w-]{0,80}):\d{1,9}:\s?/;

const OF_AN_ACTION = /, in _?on_\w{1,80}_action$|\/actions\/[\w.-]{1,80}"/m;

export interface LogLine extends Line {
  /** Who wrote it: the charm, a command in a hook, Juju's workers or a container. Or it is a status's or an event's message. */
  readonly by: 'charm' | 'command' | 'juju' | 'container' | 'status' | 'event';
  readonly level: string;
  readonly time?: string;
  /** The endpoint whose relation hook was running. */
  readonly endpoint?: string;
}

export interface Run {
  /** Absent for what was logged after the last hook ended, which is all of a log that leaves out Juju's own lines. */
  readonly hook?: string;
  readonly failed: boolean;
  /** With Juju's line about its end. */
  readonly records: readonly LogRecord[];
}

export const linesOfRecord = perObject((record: LogRecord): LogLine[] => {
  const { level, time, message } = record;
  // Juju's init container logs a level and no module.
  const isOfInit = record.module === undefined && !message.includes('Traceback');
  const by = isOfJuju(record) || isOfInit ? 'juju' : isHookOutput(record) ? 'command' : 'charm';
  const [prefix = '', endpoint] = (by === 'charm' && RELATION.exec(message)) || [];
  // Juju follows an error with its own stack.
  const text = by === 'juju' ? message.split(/\nstack trace:|\ngithub\.com\//, 1).join() : message.slice(prefix.length);
  return linesIn(text, by === 'command').map((line) => ({ ...line, by, level, time, endpoint }));
});

export const linesOfRun = perObject(({ records }: Run): LogLine[] => records.flatMap(linesOfRecord));

/** Oldest first. What an action logged is left out, since its failure leaves the unit as it was. */
export const runsIn = perObject((records: readonly LogRecord[]): Run[] => {
  const runs: Run[] = [];
  let open: LogRecord[] = [];
  for (const record of records) {
    if (!OF_AN_ACTION.test(record.message)) open.push(record);
    const end = hookEndOf(record);
    if (!end) continue;
    runs.push({ ...end, records: open });
    open = [];
  }
  return open.length > 0 ? [...runs, { failed: false, records: open }] : runs;
});

/** Juju's status can name a hook by its kind alone, as in `relation-changed`. */
export function isRunOf({ hook = '' }: Run, name: string): boolean {
  return hook !== '' && (name === 'unknown' || hook.endsWith(name) || name.endsWith(hook));
}
