// What one round of looks makes of the incidents. It is pure, and knows nothing of channels.
import { compare } from '../../diagnosis/change';
import { groupBy } from '../../snapshot/collections';
import { fullName, type Model } from '../../snapshot/model';
import type { Alarm, FoundInModel } from '../surveys/alarms';
import { failureHiding } from '../surveys/failures';
import { follow } from '../surveys/follow';
import type { ModelReading, SurveyResults } from '../surveys/readings';
import { overlap } from '../surveys/unwell';
import { outageChecks, outagesOf, type Outage } from './outages';
import { hasEnded, isUnder, newIncident, type Incident, type Scope } from './record';
import { withEvents } from './timeline';
import { doubting, ended, gone, lingering, stillFound, quieted, unseen, vanished, withTimesUpTo } from './transitions';
import type { RoundTime } from './transitions';

export interface Round extends RoundTime {
  readonly survey: string;
  readonly patterns: readonly string[];
  readonly results: SurveyResults;
  readonly inMaintenance: (model: Model) => boolean;
}

/** Absent where an incident is to be forgotten. */
type Outcomes = (Incident | undefined)[];

type RoundAlarm = Alarm & Pick<Scope, 'outage'>;

const NOTHING_FOUND: FoundInModel = { alarms: [], snoozed: [], others: [], remarks: [], unwell: [], sources: [] };

function followLook(
  known: readonly Incident[],
  scope: Scope,
  found: FoundInModel,
  outages: readonly Outage[],
  round: Round,
): Outcomes {
  const alarms: RoundAlarm[] = [...found.alarms, ...outages.map(({ alarm, outage }) => ({ ...alarm, outage }))];
  const snoozed: readonly RoundAlarm[] = found.snoozed;
  const marksOf = (isOver: boolean): (Alarm & { incident: Incident })[] =>
    known.filter((incident) => hasEnded(incident) === isOver).map((incident) => ({ ...incident.alarm, incident }));
  const changes = follow(marksOf(false), { ...found, alarms, snoozed });
  // An incident that has ended comes back only as the same finding, and only if no open one continues as that.
  const returns = compare(marksOf(true), { alarms: changes.fresh, others: [], sources: found.sources });
  const hide = (incident: Incident): Incident | undefined =>
    incident.state === 'open' && alarms.some((alarm) => alarm.agentLost && overlap(incident.alarm, alarm))
      ? doubting(incident, () => quieted(incident, round))
      : quieted(incident, round);
  return [
    ...returns.fresh.map(({ outage, ...alarm }) =>
      alarm.snoozed ? undefined : newIncident({ ...scope, outage }, alarm, round.survey),
    ),
    ...[...changes.open, ...returns.open].map(({ alarm: { outage, ...alarm }, earlier: { incident } }) =>
      stillFound(outage === incident.outage ? incident : { ...incident, outage }, alarm, round),
    ),
    ...changes.lingering.map(({ earlier, state }) => lingering(earlier.incident, state, round)),
    ...changes.gone.map(({ incident }) => gone(incident, round)),
    ...changes.hidden.map(({ incident }) => hide(incident)),
    ...[changes.unseen, returns.gone, returns.hidden, returns.unseen]
      .flat()
      .map(({ incident }) => unseen(incident, round)),
  ];
}

function followModel(
  known: readonly Incident[],
  { model, reading }: ModelReading,
  outages: readonly Outage[],
  round: Round,
): Outcomes {
  // A model that migrates keeps its UUID, and so its incidents.
  const own = known.map((each) => (each.model && fullName(each.model) === fullName(model) ? each : { ...each, model }));
  if (round.inMaintenance(model)) return own.map((incident) => quieted(incident, round));
  if ('look' in reading) return followLook(own, { model }, reading.look, outages, round);
  const isOutage = ({ alarm }: Incident): boolean => alarm.check === outageChecks.model;
  return [
    ...followLook(own.filter(isOutage), { model }, NOTHING_FOUND, outages, round),
    ...own.filter((incident) => !isOutage(incident)).map((incident) => unseen(incident, round)),
  ];
}

const scopeKey = ({ model, pattern }: Scope): string => model?.uuid ?? `pattern ${pattern ?? ''}`;

function followAll(known: readonly Incident[], round: Round): Outcomes {
  const { patterns, now } = round;
  // Both controllers list a model while it migrates.
  const byUuid = new Map(round.results.readings.map((each) => [each.model.uuid, each]));
  const results = { ...round.results, readings: [...byUuid.values()] };
  const [incidents, outages] = [groupBy(known, scopeKey), groupBy(outagesOf(patterns, results, now), scopeKey)];
  const ofModels = [...byUuid].flatMap(([uuid, reading]) =>
    followModel(incidents.get(uuid) ?? [], reading, outages.get(uuid) ?? [], round),
  );
  const ofPatterns = patterns.flatMap((pattern) => {
    const key = scopeKey({ pattern });
    return followLook(incidents.get(key) ?? [], { pattern }, NOTHING_FOUND, outages.get(key) ?? [], round);
  });
  const ofUnlisted = known.flatMap((incident) => {
    const { model } = incident;
    if (!model || byUuid.has(model.uuid) || !isUnder(patterns, incident)) return [];
    // A watch that was set after the round began had no part in its survey.
    const isGone = isUnder(results.watched ?? patterns, incident) && !failureHiding(model, results);
    return [(isGone ? vanished : unseen)(incident, round)];
  });
  return [...ofModels, ...ofPatterns, ...ofUnlisted];
}

export interface Tracked {
  /** One that has not changed is the same object. */
  readonly current: Incident[];
  /** Those that can no longer come back, or that nothing watches, each as it ended. */
  readonly retired: Incident[];
}

export function track(known: readonly Incident[], round: Round): Tracked {
  const { survey, now } = round;
  const before = new Map(known.map((incident) => [incident.id, incident]));
  const outcomes = followAll(
    known.map((incident) => withTimesUpTo(incident, round)),
    round,
  );
  const current = outcomes.flatMap((incident) => {
    if (!incident) return [];
    const earlier = before.get(incident.id);
    before.delete(incident.id);
    if (!earlier) return [incident];
    if (earlier.survey === survey || (earlier === incident && !earlier.doubted)) return [earlier];
    // A doubt lasts one look.
    return [withEvents(earlier, { ...incident, survey, ...(earlier.doubted && { doubted: undefined }) }, now)];
  });
  const left = [...before.values()];
  current.push(...left.filter((incident) => incident.survey === survey));
  const retired = left
    .filter((incident) => incident.survey !== survey)
    .map((incident) => (hasEnded(incident) ? incident : withEvents(incident, ended(incident, 'unwatched', now), now)));
  return { current, retired };
}
