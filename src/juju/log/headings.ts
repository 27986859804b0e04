// The line that opens a record, in each form that Juju writes.
import * as z from 'zod';
import { parseCleanJson } from '../../input/json';

export interface Heading {
  /** Absent in an agent's own log. */
  readonly entity?: string;
  /** `YYYY-MM-DD`. The debug log has none without `--date`. */
  readonly date?: string;
  /** `HH:MM:SS` */
  readonly clock: string;
  readonly level: string;
  readonly module: string;
  readonly message: string;
}

/** `[MODEL-UUID: ][ENTITY[[PID]][:] ][DATE ]TIME LEVEL MODULE [FILE.go:LINE ][LABELS ]` */
const TEXT_HEADING =
  /^ {0,16}(?:[\da-f-]{36}: )?(?:((?:unit|machine|application|controller|model)-[a-z\d-]{1,200})(?:\[\d{1,8}\])?:? {1,8})?(?:(\d{4}-\d\d-\d\d) )?(\d\d:\d\d:\d\d)(?:\.\d{1,9})? {1,8}(TRACE|DEBUG|INFO|WARNING|ERROR|CRITICAL) {1,8}([a-z<][\w./<>-]{0,300})(?: {1,2}[\w./-]{1,200}\.go:\d{1,6})?(?: logger-tags:\S{1,200})?(?: |$)/;

/** What Juju 4 writes with `--format json`, and in its controllers' own files. */
const jsonSchema = z.object({
  timestamp: z.iso.datetime({ offset: true }),
  entity: z.string(),
  level: z.string(),
  module: z.string(),
  message: z.string(),
});

function fromJson(line: string): Heading | undefined {
  const record = jsonSchema.safeParse(parseCleanJson(line)).data;
  if (!record) return undefined;
  const time = new Date(record.timestamp).toISOString();
  return { ...record, date: time.slice(0, 10), clock: time.slice(11, 19) };
}

export function readHeading(line: string): Heading | undefined {
  if (line.startsWith('{"') && line.includes('"level"') && line.includes('"entity"')) return fromJson(line);
  const [heading, entity, date, clock = '', level = '', module = ''] = TEXT_HEADING.exec(line) ?? [];
  // With neither, it is the client's own output under --debug.
  if (heading === undefined || (entity ?? date) === undefined) return undefined;
  return { entity, date, clock, level, module, message: line.slice(heading.length) };
}

/** `grep` puts a file's name before each line: with a colon if the line matched, and a hyphen if it is beside one. */
const GREP_PREFIX = /^(?:[\w./-]{0,200}\/)?([\w.-]{1,200}\.log)(?:\.\d{1,3})?(?:[:-]\d{1,9}(?=:|-(?!\d\d-)))?[:-]/;

export function withoutGrepPrefix(line: string): { readonly text: string; readonly file?: string } {
  const [prefix = '', file] = (line.includes('.log') && GREP_PREFIX.exec(line)) || [];
  return { text: line.slice(prefix.length), file };
}

/** What `kubectl logs --prefix --timestamps` and Pebble put before a container's line. */
const CONTAINER_PREFIX =
  /^(?:\[pod\/[a-z\d.-]{1,253}\/[a-z\d-]{1,63}\] )?(?:\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d) ){0,2}(?:\[(container-agent|pebble|(?<=Z \[)[a-z][\w.-]{0,80})\](?: |$))?/;

/** A container's line as its program wrote it, and the program where Pebble names it. */
export function withoutContainerPrefix(line: string): { readonly text: string; readonly program?: string } {
  const [prefix = '', program] = CONTAINER_PREFIX.exec(line) ?? [];
  return { text: line.slice(prefix.length), program };
}

export function opensTraceback(line: string): boolean {
  return line.trimStart().startsWith('Traceback (most recent call last):');
}

/** Whether a log can start at this line. */
export function opensLog(line: string): boolean {
  const { text, program } = withoutContainerPrefix(withoutGrepPrefix(line).text);
  return program !== undefined || readHeading(text) !== undefined || opensTraceback(text);
}
