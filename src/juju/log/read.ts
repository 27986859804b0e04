import { cleanLine, indentOf, isPrompt, refuseIfTooManyLines } from '../../input/paste';
import { prefixRemover } from '../../input/prefix';
import { countOf, decodePieces, excerpt, type Bytes } from '../../input/text';
import { InputError } from '../../ports/input-error';
import type { LogRecord } from '../../snapshot/log';
import { unitOfTag } from '../../snapshot/units';
import { opensTraceback, readHeading, withoutContainerPrefix, withoutGrepPrefix, type Heading } from './headings';
import { copyOf, extend, LogKeeper, type Keep, type RawRecord, type Writer } from './keeper';
import { unitInCommand, unitInModule, unitNamingItself } from './units';

/** Twice the longest message that a charm can log. The rest of a longer line is not read. */
export const MAX_LOG_LINE_LENGTH = 262_144;

/** Twice the agents of a model with 15,000 units, each on a machine of its own. */
export const MAX_LOG_AGENTS = 60_000;

/** The container `charm-init` logs a level and nothing else, as the client does. Only its first line tells them apart. */
const INIT_COMMAND = /^\s{0,16}starting containeragent /;
const BARE_RECORD = /^(?:ERROR|WARNING) \S/;

/** A carriage return at the end of a piece may be the first half of a line's ending. */
const ENDING = /\r{0,2}\n|\r(?!\r?$)/;

/** One at a time, since the whole text would take twice the file's memory. */
function* linesOf(input: string | Bytes): Generator<string> {
  let [unfinished, count] = ['', 0];
  for (const piece of decodePieces(input)) {
    const lines = (unfinished + piece).split(ENDING).map((line) => line.slice(0, MAX_LOG_LINE_LENGTH));
    unfinished = lines.pop() ?? '';
    refuseIfTooManyLines((count += lines.length));
    for (const line of lines) yield cleanLine(line).trimEnd();
  }
  yield cleanLine(unfinished.trimEnd());
}

function* textsOf(input: string | Bytes): Generator<string> {
  for (const line of linesOf(input)) yield withoutGrepPrefix(line).text;
}

/** Counting is far quicker than reading, so too long a log is refused at once. */
function lineFeedsIn(input: string | Bytes): number {
  let count = 0;
  for (const piece of decodePieces(input)) count += countOf('\n', piece);
  return count;
}

function timesOf({ date, clock }: Heading): Pick<RawRecord, 'time' | 'clock'> {
  const time = `${date ?? '1970-01-01'}T${clock}.000Z`;
  const parsed = Date.parse(time);
  return { time: date === undefined || Number.isNaN(parsed) ? undefined : time, clock: parsed };
}

interface LogOptions {
  /** A file named as Juju names it, such as `unit-db-0.log`, is taken for that agent's. */
  readonly fileName?: string;
  readonly keep?: Keep;
}

class LogReader {
  readonly #keeper: LogKeeper;
  readonly #writers = new Map<string, Writer>();
  /** Who wrote the records that name no agent. */
  #self: Writer;
  /** The record that bare lines continue. */
  #open: RawRecord | undefined;
  #margin = 0;
  #isInitCommand = false;
  hasRecords = false;

  constructor({ fileName = '', keep }: LogOptions) {
    this.#keeper = new LogKeeper(keep);
    this.#self = this.#writerOfFile(fileName) ?? {};
  }

  /** `file` is where grep found the line. */
  read(line: string, file: string | undefined): void {
    if (file !== undefined) this.#self = this.#writerOfFile(file) ?? this.#remembered(file, () => ({}));
    const { text, program } = withoutContainerPrefix(line);
    const heading = readHeading(text);
    if (heading?.entity === undefined && (heading ?? program ?? !this.#open?.writer.entity)) this.#learnUnit(line);
    if (heading) {
      const { entity, level, module, message } = heading;
      const writer = entity === undefined ? this.#self : this.#writerOf(entity);
      this.#begin({ writer, unit: unitInModule(module), ...timesOf(heading), level, module, message }, text);
    } else if (program !== undefined && program !== 'container-agent') {
      // Pebble or one of its services writes between the lines of the agent's records, and gives no level.
      const level = /fail|error|fatal|panic|cannot|stopped unexpectedly/i.test(text) ? 'WARNING' : 'INFO';
      this.#keeper.add({ writer: this.#self, clock: NaN, level, module: program, message: text });
      this.hasRecords = true;
    } else if (program === undefined && indentOf(text) <= this.#margin && isPrompt(text)) {
      this.#end();
      const unit = unitInCommand(text);
      if (unit !== undefined || this.hasRecords) this.#self = this.#ownWriter(unit);
    } else if (INIT_COMMAND.test(text)) {
      this.#end();
      this.#isInitCommand = true;
    } else if (this.#isInitCommand && BARE_RECORD.test(text) && this.#open?.module === undefined) {
      const [level = ''] = text.split(' ', 1);
      this.#begin({ writer: this.#self, clock: NaN, level, message: text.slice(level.length + 1) }, text);
    } else if (this.#open) {
      extend(this.#open, text.slice(Math.min(this.#margin, indentOf(text))));
    } else if (opensTraceback(text)) {
      this.#begin({ writer: this.#self, clock: NaN, level: 'ERROR', message: text.trim() }, text);
    }
  }

  records(): LogRecord[] {
    this.#end();
    return this.#keeper.records();
  }

  #begin(record: RawRecord, line: string): void {
    this.#end();
    this.#open = record;
    this.#margin = indentOf(line);
    this.hasRecords = true;
  }

  #end(): void {
    if (this.#open) this.#keeper.add(this.#open);
    this.#open = undefined;
  }

  #learnUnit(line: string): void {
    const unit = unitNamingItself(line);
    if (unit === undefined || this.#self.entity !== undefined || unit === this.#self.unit) return;
    if (this.#self.unit === undefined) this.#self.unit = unit;
    else this.#self = this.#ownWriter(unit);
  }

  #ownWriter(unit: string | undefined): Writer {
    return unit === undefined ? {} : this.#remembered(unit, (name) => ({ unit: name }));
  }

  #writerOfFile(name: string): Writer | undefined {
    const tag = /(?:^|[/\\])((?:unit|machine)-[a-z\d-]{1,200})\.log$/.exec(name.slice(-300))?.[1];
    return tag === undefined ? undefined : this.#writerOf(tag);
  }

  #writerOf(entity: string): Writer {
    return this.#remembered(entity, (tag) => ({ entity: tag, unit: unitOfTag(tag) }));
  }

  #remembered(key: string, make: (key: string) => Writer): Writer {
    const known = this.#writers.get(key);
    if (known) return known;
    const ownKey = copyOf(key);
    const writer = make(ownKey);
    this.#writers.set(ownKey, writer);
    if (this.#writers.size <= MAX_LOG_AGENTS) return writer;
    throw new InputError(`The log is over the limit of ${MAX_LOG_AGENTS.toLocaleString('en')} agents.`);
  }
}

/** What the checks can use of `juju debug-log`, an agent's log file or a charm container's log. Throws an `InputError`. */
export function readLog(input: string | Bytes, options: LogOptions = {}): LogRecord[] {
  refuseIfTooManyLines(lineFeedsIn(input));
  const reader = new LogReader(options);
  const withoutPrefix = prefixRemover(textsOf(input));
  let first = '';
  for (const line of linesOf(input)) {
    first ||= line.trim();
    const { text, file } = withoutGrepPrefix(line);
    if (text !== '--') reader.read(withoutPrefix(text), file);
  }
  if (reader.hasRecords) return reader.records();
  const what = first === '' ? 'The input is empty.' : `This is not a Juju log. It starts ${excerpt(first)}.`;
  throw new InputError(`${what} Give the output of juju debug-log --replay --no-tail.`);
}
