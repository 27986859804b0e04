// What one round of looks makes of the incidents. It is pure, and knows nothing of channels.
import { changeOf, compare, markSchema, type Look } from '../../diagnosis/change';
import { groupBy } from '../../snapshot/collections';
import type { Model } from '../../snapshot/model';
import type { Alarm } from '../surveys/alarms';
import { failureHiding } from '../surveys/failures';
import type { SurveyResults } from '../surveys/readings';
import { hasEnded, isUnder, newIncident, type Incident, type Scope } from './incidents';
import { outageChecks, outagesOf } from './outages';

/** A fault that never lasts two looks is still worth an alert once it has come back this often. */
const RETURNS_TO_ALERT = 2;

/** A flapping incident is cleared only when this many looks in a row have not found it. */
const MISSES_TO_CLEAR = 3;

export interface Round {
  readonly survey: string;
  readonly now: number;
  readonly patterns: readonly string[];
  readonly results: SurveyResults;
  readonly inMaintenance: (model: Model) => boolean;
  /** How long an incident is remembered after it has ended, and is flapping after it has come back. */
  readonly flapMs: number;
}

/** Each of these gives the same object if nothing has changed, and nothing if the incident is to be forgotten. */
type Step = (incident: Incident, round: Round) => Incident | undefined;

const unseen: Step = (incident, { now, flapMs }) => (now - (incident.endedAt ?? now) > flapMs ? undefined : incident);

const quieted: Step = (incident, round) => {
  if (incident.state !== 'open') return unseen(incident, round);
  return incident.lasting ? { ...incident, state: 'quiet' } : undefined;
};

const vanished: Step = (incident, round) =>
  hasEnded(incident) ? unseen(incident, round) : { ...incident, state: 'vanished', endedAt: round.now };

const gone: Step = (incident, round) => {
  if (hasEnded(incident)) return unseen(incident, round);
  const misses = incident.misses + 1;
  if (incident.flappingUntil !== undefined && misses < MISSES_TO_CLEAR) return { ...incident, misses };
  return { ...incident, state: 'cleared', endedAt: round.now, misses: 0 };
};

function afterReturn(incident: Incident, { now, flapMs }: Round): Incident {
  const returns = incident.returns + 1;
  const lasting = incident.lasting || returns >= RETURNS_TO_ALERT;
  const flappingUntil = lasting ? now + flapMs : undefined;
  return { ...incident, state: 'open', endedAt: undefined, misses: 0, returns, lasting, flappingUntil };
}

function afterStaying(incident: Incident, { now }: Round): Incident {
  const hasCalmed = incident.returns > 0 && (incident.flappingUntil ?? 0) <= now;
  if (incident.state === 'open' && incident.lasting && !hasCalmed) return incident;
  return { ...incident, state: 'open', lasting: true, ...(hasCalmed && { returns: 0, flappingUntil: undefined }) };
}

function present(earlier: Incident, alarm: Alarm, round: Round): Incident {
  const { now, flapMs } = round;
  const incident = hasEnded(earlier) || earlier.misses > 0 ? afterReturn(earlier, round) : afterStaying(earlier, round);
  const was = earlier.alarm;
  const change = changeOf(was, alarm);
  // A summary holds ages, and to store each would cost a write at every look.
  const isAlike = change === 'same' && was.id === alarm.id && was.cause === alarm.cause && was.units === alarm.units;
  if (incident === earlier && isAlike && was.sources.length === alarm.sources.length) return earlier;

  const peak = earlier.peak && earlier.peak.until > now ? earlier.peak : undefined;
  const isWorse = change === 'worse' && (!peak || changeOf(peak.mark, alarm) === 'worse');
  const eased = change === 'better' ? { mark: markSchema.parse(was), until: now + flapMs } : undefined;
  return {
    ...incident,
    alarm: { ...alarm, since: was.since },
    worsenings: incident.worsenings + Number(isWorse),
    peak: isWorse ? undefined : (peak ?? eased),
  };
}

type Scoped = Alarm & { readonly scope: Scope };

function followLook(known: readonly Incident[], look: Look<Scoped>, round: Round): (Incident | undefined)[] {
  // An alarm that could continue either goes to the incident that has not ended.
  const ordered = known.toSorted((a, b) => Number(hasEnded(a)) - Number(hasEnded(b)));
  const changes = compare(
    ordered.map((incident) => ({ ...incident.alarm, incident })),
    look,
  );
  return [
    ...changes.fresh.map(({ scope, ...alarm }) => newIncident(scope, alarm, round.survey)),
    ...changes.open.map(({ alarm: { scope, ...alarm }, earlier: { incident } }) =>
      present(scope.outage === incident.outage ? incident : { ...incident, ...scope }, alarm, round),
    ),
    ...changes.gone.map(({ incident }) => gone(incident, round)),
    ...changes.hidden.map(({ incident }) => quieted(incident, round)),
    ...changes.unseen.map(({ incident }) => unseen(incident, round)),
  ];
}

const scopeKey = ({ model, pattern }: Scope): string => model?.uuid ?? `pattern ${pattern ?? ''}`;

function followAll(known: readonly Incident[], round: Round): (Incident | undefined)[] {
  const { patterns, results, now, inMaintenance } = round;
  const incidents = groupBy(known, scopeKey);
  const outages = groupBy(outagesOf(patterns, results, now), scopeKey);
  const outageAlarms = (scope: Scope): Scoped[] =>
    (outages.get(scopeKey(scope)) ?? []).map(({ alarm, ...own }) => ({ ...alarm, scope: own }));
  const followOutage = (own: readonly Incident[], scope: Scope): (Incident | undefined)[] =>
    followLook(own, { alarms: outageAlarms(scope), others: [], sources: [] }, round);

  const ofModels = results.readings.flatMap(({ model, reading }) => {
    const own: readonly Incident[] = incidents.get(model.uuid) ?? [];
    if (inMaintenance(model)) return own.map((incident) => quieted(incident, round));
    if ('look' in reading) {
      const alarms = [
        ...reading.look.alarms.map((alarm) => ({ ...alarm, scope: { model } })),
        ...outageAlarms({ model }),
      ];
      return followLook(
        own,
        { ...reading.look, alarms, others: [...reading.look.others, ...reading.look.snoozed, ...reading.look.remarks] },
        round,
      );
    }
    const isOutage = ({ alarm }: Incident): boolean => alarm.check === outageChecks.model;
    const others = own.filter((incident) => !isOutage(incident));
    return [...followOutage(own.filter(isOutage), { model }), ...others.map((incident) => unseen(incident, round))];
  });
  const ofPatterns = patterns.flatMap((pattern) =>
    followOutage(incidents.get(scopeKey({ pattern })) ?? [], { pattern }),
  );

  const listed = new Set(results.readings.map(({ model }) => model.uuid));
  const ofUnlisted = known.flatMap((incident) => {
    const { model } = incident;
    if (!model || listed.has(model.uuid) || !isUnder(patterns, incident)) return [];
    return [(failureHiding(model, results) ? unseen : vanished)(incident, round)];
  });
  return [...ofModels, ...ofPatterns, ...ofUnlisted];
}

/** The incidents after a round. One that has not changed is the same object, and one that nothing watches is left out. */
export function track(known: readonly Incident[], round: Round): Incident[] {
  const before = new Map(known.map((incident) => [incident.id, incident]));
  return followAll(known, round).flatMap((incident) => {
    if (!incident) return [];
    const earlier = before.get(incident.id);
    return earlier === incident || earlier?.survey === round.survey
      ? [earlier]
      : [{ ...incident, survey: round.survey }];
  });
}
