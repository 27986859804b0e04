// One incident is one alarm, however many models feel it.
import { causesAcrossModels } from '../../checks/across-models/causes';
import { dependantsOf, listDependants } from '../../checks/across-models/link';
import { compareSeverity, worstSeverity } from '../../diagnosis/finding';
import { groupBy } from '../../snapshot/collections';
import type { Model } from '../../snapshot/model';
import type { Alarm, ModelAlarm } from './alarms';
import type { ModelReading } from './readings';

/**
 * Finds the alarms whose cause is another of these, and has that one name what it holds up. Pass only what the reader
 * will be told, so that no alarm is hidden behind one that they do not get.
 */
export function foldAlarms<Each extends ModelAlarm>(
  all: readonly Each[],
  models: readonly Model[],
  mayFold: (effect: Each, cause: Each) => boolean = () => true,
): { effects: ReadonlySet<Alarm>; causes: ReadonlyMap<Alarm, Alarm> } {
  const tied = all.map((each) => ({ each, model: each.model, ties: each.alarm.ties }));
  const links = [...causesAcrossModels(tied, models)];
  const causes = new Map<Alarm, Alarm>();
  for (const [{ alarm }, own] of groupBy(links, ([, { cause }]) => cause.each)) {
    const held = own.map(([{ model }, { offer }]) => ({ model, applications: offer.applications }));
    const holdsUp = listDependants(dependantsOf(held));
    const severity = worstSeverity([alarm, ...own.map(([{ each }]) => each.alarm)]);
    const summary = `${alarm.summary}; it holds up ${holdsUp}`;
    causes.set(alarm, { ...alarm, severity, summary, holdsUp, heldUpModels: held.map(({ model }) => model) });
  }
  const folded = links.filter(([{ each }, { cause }]) => mayFold(each, cause.each));
  return { effects: new Set(folded.map(([{ each }]) => each.alarm)), causes };
}

/** The same for a list of models. An effect joins its look's `others`, so that it is not taken for fixed. */
export function foldAcrossModels(readings: readonly ModelReading[]): ModelReading[] {
  const { effects, causes } = foldAlarms(
    readings.flatMap(({ model, reading }) =>
      'look' in reading ? reading.look.alarms.map((alarm) => ({ model, alarm })) : [],
    ),
    readings.map(({ model }) => model),
  );
  return readings.map(({ model, reading }) => {
    if (!('look' in reading)) return { model, reading };
    const { alarms, others } = reading.look;
    const kept = alarms.filter((alarm) => !effects.has(alarm)).map((alarm) => causes.get(alarm) ?? alarm);
    const look = {
      ...reading.look,
      alarms: kept.sort((a, b) => compareSeverity(a.severity, b.severity)),
      others: [...others, ...alarms.filter((alarm) => effects.has(alarm))],
    };
    return { model, reading: { ...reading, look } };
  });
}
