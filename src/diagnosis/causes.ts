// Reads the table of causes: which check's findings are effects of which other's, and where to look for them.
import { memoized } from '../snapshot/collections';
import { linksOf } from '../snapshot/links';
import { isAlarm } from './finding';
import { likeliest, type CheckIds, type Symptom, type SymptomIndex } from './symptoms';

const scopes = {
  /** The same unit or, for a symptom that names none, the same application. */
  same: ({ place }, others, checks) => others.on(place, checks),
  /** The same unit or, for a symptom that names none, any part of the same application. */
  nearby: ({ place, unit }, others, checks) => (unit ? others.on(place, checks) : others.within(place, checks)),
  /** The application or any of its units. */
  application: ({ application = '' }, others, checks) => others.within(application, checks),
  /** The application, in a finding that names none of its units. */
  'application-itself': ({ application = '' }, others, checks) => others.on(application, checks),
  /** Any part of an application that is related to this one. */
  related: ({ application = '' }, others, checks) =>
    likeliest(linksOf(others.snapshot, application).map(({ other }) => others.within(other.application, checks))),
  model: (_, others, checks) => others.anywhere(checks),
} satisfies Record<string, (symptom: Symptom, others: SymptomIndex, checks: CheckIds) => Symptom | undefined>;

export type Condition = (symptom: Symptom, others: SymptomIndex) => boolean;

/** Finds a cause that no scope describes, such as the far end of one particular relation. */
export type Follow = (symptom: Symptom, others: SymptomIndex) => Symptom | undefined;

export type CauseRow = (
  { readonly cause: CheckIds; readonly scope: keyof typeof scopes } | { readonly follow: Follow }
) & {
  readonly when?: Condition;
  /** The cause reports the very same status, so the effect is dropped and not listed under it. */
  readonly repeats?: true;
};

/** By the id of the effect's check. A check with no rows finds only root causes. */
export type CauseTable = Readonly<Partial<Record<string, readonly CauseRow[]>>>;

export interface Cause {
  readonly symptom: Symptom;
  readonly repeats: boolean;
}

/** Gives a symptom's cause: that of its first row that finds an alarm, or else a remark. Rows that repeat go first. */
export function causeFinder(table: CauseTable, others: SymptomIndex): (symptom: Symptom) => Cause | undefined {
  // Few checks find anything in any one model, so most rows can be set aside before thousands of symptoms try them.
  const rowsOf = memoized((check: string) => {
    const rows = (table[check] ?? []).flatMap((row): CauseRow[] => {
      if ('follow' in row) return [row];
      const cause = row.cause.filter((id) => others.anywhere([id]));
      return cause.length > 0 ? [{ ...row, cause }] : [];
    });
    return [rows.filter(({ repeats }) => repeats), rows.filter(({ repeats }) => !repeats)] as const;
  });
  const firstIn = (rows: readonly CauseRow[], effect: Symptom): Cause | undefined => {
    let remark: Cause | undefined;
    for (const row of rows) {
      const symptom = 'follow' in row ? row.follow(effect, others) : scopes[row.scope](effect, others, row.cause);
      if (!symptom || row.when?.(effect, others) === false) continue;
      const cause = { symptom, repeats: row.repeats ?? false };
      if (isAlarm(symptom.found.draft)) return cause;
      remark ??= cause;
    }
    return remark;
  };
  return (symptom) => {
    const [repeating, explaining] = rowsOf(symptom.found.check.id);
    return firstIn(repeating, symptom) ?? firstIn(explaining, symptom);
  };
}
