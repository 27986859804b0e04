import { compareSeverity, type Verdict } from '../../diagnosis/finding';
import { groupBy } from '../../snapshot/collections';
import type { Model } from '../../snapshot/model';
import { byName } from '../access/resolve-name';
import { foldAcrossModels } from './across-models';
import type { Alarm, ModelAlarm } from './alarms';
import { failureHiding, type ListFailure, type ListOutcome } from './failures';
import type { ModelReading } from './readings';

/** Models that could not be checked, or only in part, for one cause. */
export interface Unread {
  readonly reason: string;
  /** Empty where a controller is down and nobody knows what it holds. */
  readonly models: readonly Model[];
  readonly partly: boolean;
}

/** Then oldest first. */
export function worstFirst(a: ModelAlarm, b: ModelAlarm): number {
  return (
    compareSeverity(a.alarm.severity, b.alarm.severity) || a.alarm.since - b.alarm.since || byName(a.model, b.model)
  );
}

/** One entry for each controller that failed, however many models that cost, and one for all unread clusters. */
export function unreadOf(readings: readonly ModelReading[]): Unread[] {
  const rows = readings.flatMap(({ model, reading }) => {
    const reason = 'failure' in reading ? reading.failure : reading.partial;
    return reason === undefined ? [] : [{ model, reason, partly: 'look' in reading }];
  });
  return [...groupBy(rows, ({ model, partly }) => partly || model.controller).values()]
    .map((group) => {
      const [{ model, reason, partly }] = group;
      const lead = group.every((row) => row.reason === reason) ? '' : `For ${model.name}: `;
      return { reason: lead + reason, models: group.map((row) => row.model), partly };
    })
    .sort((a, b) => Number(a.partly) - Number(b.partly));
}

export function unreadOfListing(failures: readonly ListFailure[]): Unread[] {
  return failures.map(({ reason }) => ({ reason, models: [], partly: false }));
}

/** Puts each model that was expected and not listed under the failure that hid it. Those under none have vanished. */
export function explainAbsence(
  absent: readonly Model[],
  outcome: ListOutcome,
): { unread: Unread[]; vanished: Model[] } {
  const hiddenBy = (failure?: ListFailure): Model[] =>
    absent.filter((model) => failureHiding(model, outcome) === failure);
  return {
    unread: outcome.failures.map((failure) => ({ reason: failure.reason, models: hiddenBy(failure), partly: false })),
    vanished: hiddenBy(undefined),
  };
}

export interface Ailing {
  readonly model: Model;
  /** Worst first, and never empty. */
  readonly alarms: readonly Alarm[];
}

/** The models with alarms: most critical ones first, then most alarms. */
function ailingOf(readings: readonly ModelReading[]): Ailing[] {
  const critical = ({ alarms }: Ailing): number => alarms.filter(({ severity }) => severity === 'critical').length;
  return readings
    .map(({ model, reading }) => ({ model, alarms: 'look' in reading ? reading.look.alarms : [] }))
    .filter(({ alarms }) => alarms.length > 0)
    .sort((a, b) => critical(b) - critical(a) || b.alarms.length - a.alarms.length || byName(a.model, b.model));
}

/** How a set of models stands. */
export interface Tally {
  /** Not counting those in maintenance. */
  readonly total: number;
  readonly ailing: readonly Ailing[];
  /** Their every alarm is told by its cause in another model. */
  readonly heldUp: readonly Model[];
  readonly unread: readonly Unread[];
  /** The models that are neither ailing, held up nor unread, by verdict. Under `problems` are those whose alarms are hidden. */
  readonly quiet: Readonly<Record<Verdict, readonly Model[]>>;
  readonly snoozed: number;
  readonly ignored: number;
  readonly inMaintenance: number;
}

function quietOf(readings: readonly ModelReading[]): Tally['quiet'] {
  const quiet: Record<Verdict, Model[]> = { problems: [], unsettled: [], partial: [], healthy: [] };
  for (const { model, reading } of readings) {
    if ('failure' in reading || reading.partial !== undefined || reading.look.alarms.length > 0) continue;
    quiet[reading.verdict].push(model);
  }
  return quiet;
}

export function tally(readings: readonly ModelReading[], notListed: readonly Unread[], inMaintenance: number): Tally {
  const sum = (key: 'snoozed' | 'ignored'): number =>
    readings.reduce((total, { reading }) => total + ('look' in reading ? reading[key] : 0), 0);
  const ailing = ailingOf(foldAcrossModels(readings));
  const listed = new Set(ailing.map(({ model }) => model));
  return {
    total: notListed.reduce((total, { models }) => total + models.length, readings.length),
    ailing,
    heldUp: ailingOf(readings)
      .map(({ model }) => model)
      .filter((model) => !listed.has(model)),
    unread: [...notListed, ...unreadOf(readings)],
    quiet: quietOf(readings),
    snoozed: sum('snoozed'),
    ignored: sum('ignored'),
    inMaintenance,
  };
}
