import type { Call, Models } from '../../ports/models';
import type { LogRecord } from '../../snapshot/log';
import type { Model } from '../../snapshot/model';

const MAX_ERRORS = 8;

/** The latest of a unit's log records that say the same, and how many there are. */
export interface LoggedError extends Pick<LogRecord, 'time' | 'level' | 'module' | 'message'> {
  readonly count: number;
  readonly firstTime?: string;
}

/** The answer to `logs`. */
export interface UnitErrors {
  readonly unit: string;
  /** Oldest first. */
  readonly errors: readonly LoggedError[];
  /** Why some may be missing. */
  readonly gap?: string;
}

/** A retry says the same with another time, or another object's address. Other numbers may be what matters. */
function gist({ level, message }: LogRecord): string {
  return `${level} ${message.replace(/\b(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d[\d.,]{0,10}|\b0x[\da-f]{6,16}/g, '')}`;
}

/** Juju logs a hook's standard error as a warning, whatever it holds. */
function isGrave({ level, message }: LoggedError): boolean {
  return level !== 'WARNING' || message.includes('Traceback');
}

/** Errors before warnings, and the newest of each first, so that chatter cannot push out a traceback. */
export function byImportance(errors: readonly LoggedError[]): LoggedError[] {
  return errors.toReversed().sort((a, b) => Number(isGrave(b)) - Number(isGrave(a)));
}

function lastErrors(records: readonly LogRecord[]): LoggedError[] {
  const distinct = new Map<string, LoggedError>();
  for (const record of records) {
    const { time, level, module, message } = record;
    const key = gist(record);
    const earlier = distinct.get(key);
    distinct.delete(key);
    distinct.set(key, {
      time,
      level,
      module,
      message,
      count: (earlier?.count ?? 0) + 1,
      firstTime: earlier?.firstTime ?? time,
    });
  }
  const all = [...distinct.values()];
  // The very last are kept whatever they are: they may be what a shell hook printed before it failed.
  const kept = new Set([...new Set([...all.slice(-3), ...byImportance(all)])].slice(0, MAX_ERRORS));
  return all.filter((error) => kept.has(error));
}

export async function readErrors(models: Models, model: Model, unit: string, call: Call): Promise<UnitErrors> {
  const { records, gap } = await models.logRecords(model, [unit], call);
  return { unit, errors: lastErrors(records), gap };
}
