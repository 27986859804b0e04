import { groupBy } from '../../snapshot/collections';
import { hookEndOf, isHookOutput, isOfJuju, type LogRecord } from '../../snapshot/log';
import { maskSecrets } from '../../text/mask';
import { templateOf } from '../../text/template';
import { MINUTE } from '../../text/time';

/** For each agent: its last records from WARNING up with the ends of its hooks, and as many earlier ones. */
export const MAX_RECORDS_KEPT = 200;

/** A longer record keeps its first line and its end, where a traceback names its error. */
export const MAX_RECORD_LENGTH = 16_384;

/** Past this many characters in all, fewer records are kept for each agent. */
const MAX_LENGTH_KEPT = 4_000_000;
const COST_OF_A_RECORD = 200;

/** A traceback and Juju's line about the hook. */
const FEWEST_KEPT = 2;

/** How many records below WARNING are kept, for each one above it. */
const QUIET_SHARE = 0.5;

export const LOUD_LEVELS = new Set(['WARNING', 'ERROR', 'CRITICAL']);

/** Picks the messages below WARNING that are kept as if they were warnings. */
export type Keep = (message: string) => boolean;

/** The agent that wrote a run of records. A container's log may name its unit only further down. */
export interface Writer {
  readonly entity?: string;
  unit?: string;
}

/** A record as it was read, and not yet masked. */
export interface RawRecord extends Omit<LogRecord, 'entity'> {
  readonly writer: Writer;
  /** In milliseconds, and comparable only with the same log's. */
  readonly clock: number;
}

interface Entry {
  readonly record: RawRecord;
  readonly order: number;
  kind?: string;
}

export function shortened(message: string): string {
  if (message.length <= MAX_RECORD_LENGTH) return message;
  // Whole lines only: one that has lost its start may have lost the name that marks a secret.
  const start = message.indexOf('\n', message.length - MAX_RECORD_LENGTH);
  const first = message.slice(0, MAX_RECORD_LENGTH).split('\n', 1).join();
  return start < 0 ? first : first + message.slice(start);
}

/** Adds a line to a record, whose length stays bounded however many follow. */
export function extend(record: { message: string }, line: string): void {
  record.message += `\n${line}`;
  if (record.message.length > 4 * MAX_RECORD_LENGTH) record.message = shortened(record.message);
}

function continuesOutput(last: RawRecord, next: RawRecord): boolean {
  const isAlike = last.module === next.module && last.level === next.level;
  return isAlike && isHookOutput(next) && Math.abs(next.clock - last.clock) <= MINUTE;
}

function kindOf({ record: { module = '', message } }: Entry): string {
  return `${module} ${templateOf(message.length <= 240 ? message : message.slice(0, 80) + message.slice(-160))}`;
}

/**
 * The last records as they are, after the first and the newest of each earlier kind. So chatter cannot bury an error,
 * or the time when it began.
 */
function thinned(entries: Entry[], count: number): Entry[] {
  if (entries.length <= count) return entries;
  const kinds = [...groupBy(entries.slice(0, -count), (entry) => (entry.kind ??= kindOf(entry))).values()];
  const earlier = kinds.flatMap((alike) => (alike.length > 1 ? [alike[0], ...alike.slice(-1)] : alike));
  const weight = ({ record }: Entry): number => Number(record.level !== 'WARNING' && record.level !== 'DEBUG');
  const chosen = earlier.sort((a, b) => weight(a) - weight(b) || a.order - b.order).slice(-count);
  return [...chosen.sort((a, b) => a.order - b.order), ...entries.slice(-count)];
}

/** A slice of a string keeps the whole of it in memory, and a copy does not. */
export const copyOf = (text: string): string => Buffer.from(text).toString();

function detached({ writer, unit, time, clock, level, module, message }: RawRecord): RawRecord {
  return {
    writer,
    unit: unit && copyOf(unit),
    time,
    clock,
    level,
    module: module && copyOf(module),
    message: copyOf(message),
  };
}

const costOf = ({ message }: RawRecord): number => Math.min(message.length, MAX_RECORD_LENGTH) + COST_OF_A_RECORD;

/** Gives the cost of what is left. */
function thinEach(pools: Map<Writer, Entry[]>, count: number): number {
  if (count === 0) pools.clear();
  let cost = 0;
  for (const [writer, entries] of pools) {
    const kept = thinned(entries, count);
    pools.set(writer, kept);
    for (const { record } of kept) cost += costOf(record);
  }
  return cost;
}

/** Takes a log of any length, record by record, and keeps a small part of it. */
export class LogKeeper {
  readonly #loud = new Map<Writer, Entry[]>();
  readonly #quiet = new Map<Writer, Entry[]>();
  /** Where each agent's last hook ended, since no output goes on past that. */
  readonly #lastEnds = new Map<Writer, number>();
  #count = MAX_RECORDS_KEPT;
  /** Of all that was added since the last thinning. */
  #cost = 0;
  #costAllowed = MAX_LENGTH_KEPT;
  #order = 0;

  constructor(private readonly keep?: Keep) {}

  add(record: RawRecord): void {
    const endsHook = hookEndOf(record) !== undefined;
    if (endsHook) this.#lastEnds.set(record.writer, this.#order);
    const isLoud = endsHook || LOUD_LEVELS.has(record.level) || this.keep?.(record.message);
    // What a hook prints on its standard output is at DEBUG. Juju's own lines there are many, and tell of no fault.
    const isOfUse = record.level === 'INFO' || (record.level === 'DEBUG' && !isOfJuju(record));
    const count = isLoud ? this.#count : isOfUse ? this.#quietCount() : 0;
    if (count === 0) return;
    const pools = isLoud ? this.#loud : this.#quiet;
    const entries = pools.get(record.writer) ?? [];
    const newest = entries.at(-1);
    const last = newest && newest.order > (this.#lastEnds.get(record.writer) ?? -1) ? newest.record : undefined;
    if (!last || !continuesOutput(last, record)) entries.push({ record: detached(record), order: this.#order++ });
    else extend(Object.assign(last, { clock: record.clock }), copyOf(record.message));
    pools.set(record.writer, entries.length > 3 * count ? thinned(entries, count) : entries);
    this.#cost += costOf(record);
    if (this.#cost > this.#costAllowed) this.#thin();
  }

  /** Masked, in the order in which they were added. */
  records(): LogRecord[] {
    this.#thin();
    const entries = [...this.#loud.values(), ...this.#quiet.values()].flat().sort((a, b) => a.order - b.order);
    return entries.map(({ record: { writer, unit = writer.unit, time, level, module, message } }) => {
      return { entity: writer.entity, unit, time, level, module, message: maskSecrets(shortened(message).trimEnd()) };
    });
  }

  /** Where agents are so many that each keeps the fewest, there is no room for any. */
  #quietCount(): number {
    return this.#count > FEWEST_KEPT ? Math.floor(this.#count * QUIET_SHARE) : 0;
  }

  #thin(): void {
    const thinAll = (): number => thinEach(this.#loud, this.#count) + thinEach(this.#quiet, this.#quietCount());
    let kept = thinAll();
    while (kept > MAX_LENGTH_KEPT && this.#count > FEWEST_KEPT) {
      this.#count = Math.max(this.#count >> 1, FEWEST_KEPT);
      kept = thinAll();
    }
    // The next thinning waits for as much again, so that all of them together take linear time.
    [this.#cost, this.#costAllowed] = [0, Math.max(kept, MAX_LENGTH_KEPT)];
  }
}
