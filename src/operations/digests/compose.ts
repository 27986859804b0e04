import type { Movement } from '../../diagnosis/change';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { DAY } from '../../text/time';
import { foldAcrossModels } from '../surveys/across-models';
import type { Alarm, ModelAlarm } from '../surveys/alarms';
import { failuresFor } from '../surveys/failures';
import { follow } from '../surveys/follow';
import type { ModelReading, SurveyResults } from '../surveys/readings';
import { faultsOf, rankByFault, type Fault } from '../surveys/shared-faults';
import { explainAbsence, tally, type Tally } from '../surveys/tally';
import { expiringRows, type ExpiringRow } from './certificates';
import type { Memory } from './memory';
import { risksToTell, type RiskRow } from './risks';

const MAX_DETAILS = 20;
const OLD = 7 * DAY;

/** No later digest shows these of an alarm. */
const NOT_REMEMBERED = { cause: undefined, doubt: undefined, ties: undefined, heldUpModels: undefined };

/** How the alarms of the models that were read compare with the last digest's. */
type Trend = Record<'fresh' | Movement | 'fixed' | 'snoozed' | 'unsnoozed', number>;

/** Each list is worst and oldest first, with a fault that many models share as one entry. */
export interface Digest extends Tally {
  readonly at: number;
  readonly fresh: readonly Fault[];
  readonly worse: readonly Fault[];
  readonly open: readonly Fault[];
  /** Warnings older than a week, which `open` leaves out. */
  readonly oldWarnings: number;
  readonly fixed: readonly Fault[];
  /** Certificates that end within 30 days. */
  readonly expiring: readonly ExpiringRow[];
  /** Those that the channel has not heard of, and how many more of them wait for a later digest. */
  readonly risks: readonly RiskRow[];
  readonly untoldRisks: number;
  /** Absent from a channel's first digest. */
  readonly trend?: Trend;
  /** The UUIDs of the models whose reports go in the thread. */
  readonly detailed: string[];
  readonly vanished: readonly Model[];
  /** Models of the last digest that may no longer be shown in this channel. */
  readonly withheld: number;
}

export interface DigestInput {
  readonly now: number;
  readonly patterns: readonly string[];
  readonly results: SurveyResults;
  readonly memory: Memory;
  readonly mayShow: (model: Model) => boolean;
  /** For `digest now`, whose asker may see less than the subscriber. The rest stays in the channel's memory. */
  readonly asked: boolean;
  readonly inMaintenance: (model: Model) => boolean;
}

/** Nothing for an alarm that was not counted in the last digest, and is not counted now. */
function rowFor(alarm: Alarm, earlier?: Alarm, change?: Movement): keyof Trend | undefined {
  if (alarm.snoozed) return earlier && !earlier.snoozed ? 'snoozed' : undefined;
  return earlier?.snoozed ? 'unsnoozed' : (change ?? 'fresh');
}

/** Sorts the alarms by how they have changed, and brings `memory` up to date. */
function sortByChange(
  readings: readonly ModelReading[],
  memory: Map<string, Memory[number]>,
  now: number,
): Record<keyof Trend, ModelAlarm[]> {
  const rows: Record<keyof Trend, ModelAlarm[]> = {
    fresh: [],
    worse: [],
    same: [],
    better: [],
    fixed: [],
    snoozed: [],
    unsnoozed: [],
  };
  for (const { model, reading } of readings) {
    let alarms = memory.get(model.uuid)?.alarms ?? [];
    if ('look' in reading) {
      const { fresh, open, gone, lingering, hidden, unseen } = follow(alarms, reading.look);
      const present = [
        ...fresh.map((alarm) => [rowFor(alarm), { ...alarm, since: now }] as const),
        ...open.map(
          ({ alarm, earlier, change }) => [rowFor(alarm, earlier, change), { ...alarm, since: earlier.since }] as const,
        ),
      ];
      for (const [row, alarm] of present) if (row) rows[row].push({ model, alarm });
      rows.fixed.push(...gone.filter(({ snoozed }) => !snoozed).map((alarm) => ({ model, alarm })));
      const unchanged = [...lingering.map(({ earlier }) => earlier), ...hidden, ...unseen];
      alarms = [...present.map(([, alarm]) => ({ ...alarm, ...NOT_REMEMBERED })), ...unchanged];
    }
    memory.set(model.uuid, { ...memory.get(model.uuid), model, alarms });
  }
  return rows;
}

/** One model of each fault comes before a second model of any, so that a shared fault does not fill the thread. */
function modelsToDetail(rows: readonly ModelAlarm[]): string[] {
  const faults = rankByFault(rows);
  const inTurn = [...faults.map(([first]) => first), ...faults.flat()];
  return [...new Set(inTurn.map(({ model }) => model.uuid))].slice(0, MAX_DETAILS);
}

/** Compares a survey with what the channel was last told. What could not be checked is remembered unchanged. */
export function compose(input: DigestInput): { digest: Digest; memory: Memory } {
  const { now, patterns, results, mayShow, asked, inMaintenance } = input;
  const follows = (model: Model): boolean => matchesModel(patterns, model) && (!asked || mayShow(model));
  const allowed = input.memory.filter(({ model }) => !follows(model) || mayShow(model));
  const memory = new Map(allowed.map((entry) => [entry.model.uuid, entry]));
  const listed = results.readings.filter(({ model }) => follows(model) && mayShow(model));
  const readings = listed.filter(({ model }) => !inMaintenance(model));
  const hasPast = readings.some(({ model }) => memory.has(model.uuid));
  const { fresh, worse, same, better, fixed, snoozed, unsnoozed } = sortByChange(
    foldAcrossModels(readings),
    memory,
    now,
  );

  const seen = new Set(listed.map(({ model }) => model.uuid));
  const unseen = allowed.map(({ model }) => model).filter((model) => follows(model) && !seen.has(model.uuid));
  const absent = unseen.filter((model) => !inMaintenance(model));
  const { unread, vanished } = explainAbsence(absent, { ...results, failures: failuresFor(patterns, results) });
  for (const { uuid } of vanished) memory.delete(uuid);

  const ofModels = readings.map(({ model, reading }) => ({ model, ...reading }));
  const risks = risksToTell(ofModels, ({ uuid }) => memory.get(uuid)?.risks);

  const known = [...same, ...better, ...unsnoozed];
  const open = known.filter(({ alarm }) => alarm.severity === 'critical' || now - alarm.since <= OLD);
  const trend = {
    fresh: fresh.length,
    worse: worse.length,
    same: same.length,
    better: better.length,
    fixed: fixed.length,
    snoozed: snoozed.length,
    unsnoozed: unsnoozed.length,
  };
  const digest = {
    ...tally(readings, unread, listed.length - readings.length + unseen.length - absent.length),
    at: now,
    fresh: faultsOf(fresh),
    worse: faultsOf(worse),
    open: faultsOf(open),
    oldWarnings: known.length - open.length,
    fixed: faultsOf(fixed),
    expiring: expiringRows(ofModels),
    risks: risks.rows,
    untoldRisks: risks.untold,
    trend: hasPast ? trend : undefined,
    detailed: modelsToDetail([...fresh, ...worse, ...known]),
    vanished,
    withheld: input.memory.length - allowed.length,
  };
  return {
    digest,
    memory: [...memory].map(([uuid, entry]) => ({ ...entry, risks: risks.heard.get(uuid) ?? entry.risks })),
  };
}
