// One incident is one alarm, however many models feel it.
import { causesAcrossModels } from '../../checks/across-models/causes';
import { dependantsOf, listDependants } from '../../checks/across-models/link';
import { compareSeverity, worstSeverity } from '../../diagnosis/finding';
import { groupBy } from '../../snapshot/collections';
import type { Alarm } from './alarms';
import type { ModelReading } from './readings';

/**
 * Takes out each alarm whose cause is an alarm of another of these models, and has that one name what it holds up. Pass
 * only the models that the reader may see, so that no alarm is hidden behind one that they will not get.
 */
export function foldAcrossModels(readings: readonly ModelReading[]): ModelReading[] {
  const alarms = readings.flatMap(({ model, reading }) =>
    'look' in reading ? reading.look.alarms.map((alarm) => ({ model, alarm, ties: alarm.ties })) : [],
  );
  const causes = causesAcrossModels(
    alarms,
    readings.map(({ model }) => model),
  );
  const folded = new Set([...causes.keys()].map(({ alarm }) => alarm));
  const told = new Map<Alarm, Alarm>();
  for (const [{ alarm }, effects] of groupBy([...causes], ([, { cause }]) => cause)) {
    const dependants = dependantsOf(
      effects.map(([{ model }, { offer }]) => ({ model, applications: offer.applications })),
    );
    const severity = worstSeverity([alarm, ...effects.map(([effect]) => effect.alarm)]);
    told.set(alarm, { ...alarm, severity, summary: `${alarm.summary}; it holds up ${listDependants(dependants)}` });
  }
  return readings.map(({ model, reading }) => {
    if (!('look' in reading)) return { model, reading };
    const { alarms: own, others } = reading.look;
    const kept = own.filter((alarm) => !folded.has(alarm)).map((alarm) => told.get(alarm) ?? alarm);
    const look = {
      ...reading.look,
      alarms: kept.sort((a, b) => compareSeverity(a.severity, b.severity)),
      others: [...others, ...own.filter((alarm) => folded.has(alarm))],
    };
    return { model, reading: { ...reading, look } };
  });
}
