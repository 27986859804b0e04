import type { HopError } from '../../ports/hop-error';
import type { Model } from '../../snapshot/model';
import { HOUR, MINUTE, SECOND } from '../../text/time';
import { kindOfWrite, type Write } from '../../writes/write';
import type { LedgerEntry } from './ledger';
import type { Limits } from './options';
import { refuse } from './refusals';

/** How long a relation whose outcome is unknown may take to show in the model's status. */
export const SETTLE_MS = MINUTE;

/** What the proxy has sent, and when it is asked to send more. */
export interface SentWrites {
  readonly entries: readonly LedgerEntry[];
  readonly now: number;
}

function lately({ entries, now }: SentWrites, { uuid }: Model, withinMs: number): LedgerEntry[] {
  return entries.filter(({ model, at, endedAt = at }) => model.uuid === uuid && now < endedAt + withinMs);
}

export function unsettledDoubt(sent: SentWrites, model: Model, write: Write): HopError | undefined {
  if (!kindOfWrite(write).waitsOutDoubt) return undefined;
  const inDoubt = lately(sent, model, SETTLE_MS).some(
    (entry) => kindOfWrite(entry.write).waitsOutDoubt && (entry.result?.outcome ?? 'unknown') === 'unknown',
  );
  if (!inDoubt) return undefined;
  return refuse('busy', 'does not know yet whether its last relation here was added', 'Check again in a minute.');
}

/** A write that was turned down changed nothing, so its repeat need not wait. */
export function repeatedTooSoon(sent: SentWrites, model: Model, write: Write, limits: Limits): HopError | undefined {
  const target = kindOfWrite(write).target(write);
  const last = lately(sent, model, limits.repeatPauseMs).findLast(
    ({ write: earlier, result }) =>
      earlier.operation === write.operation &&
      kindOfWrite(earlier).target(earlier) === target &&
      result?.outcome !== 'moved' &&
      result?.outcome !== 'refused',
  );
  if (!last) return undefined;
  const retryAfterSeconds = Math.ceil(((last.endedAt ?? last.at) + limits.repeatPauseMs - sent.now) / SECOND);
  const next = `See what came of that, and try again in ${retryAfterSeconds} s if need be.`;
  return refuse('busy', `has only just sent ${write.operation} for ${target}`, next, { retryAfterSeconds });
}

export function overHourlyLimit({ entries, now }: SentWrites, { writesPerHour }: Limits): HopError | undefined {
  const oldest = entries.filter(({ at }) => at > now - HOUR).at(-writesPerHour);
  if (!oldest) return undefined;
  const retryAfterSeconds = Math.ceil((oldest.at + HOUR - now) / SECOND);
  const next = `Try again in ${Math.ceil(retryAfterSeconds / 60)} min, or run the command by hand.`;
  return refuse('busy', `has reached its limit of ${writesPerHour} writes an hour`, next, { retryAfterSeconds });
}
