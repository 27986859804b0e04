// What one look makes of one incident. Each transition gives the same object if nothing has changed, and nothing if
// the incident is to be forgotten.
import { changeOf, markSchema } from '../../diagnosis/change';
import { HOUR, MINUTE } from '../../text/time';
import type { Alarm } from '../surveys/alarms';
import { hasShifted } from '../surveys/follow';
import { hasEnded, timeDown, type Incident } from './record';

/** A fault that never lasts two looks is still worth an alert once it has come back this often. */
const RETURNS_TO_ALERT = 2;

/** A flapping incident is cleared only when this many looks in a row have not found it. */
const MISSES_TO_CLEAR = 3;

/** A unit that no check has objected to for this long is in a state that needs no alarm. */
const LONGEST_LINGERING = HOUR;

const REWORD_AFTER = 10 * MINUTE;
const MAX_SEEN = 100;

export interface RoundTime {
  readonly now: number;
  /** How long an incident is remembered after it has ended, and is flapping after it has come back. */
  readonly flapMs: number;
}

export type Transition = (incident: Incident, time: RoundTime) => Incident | undefined;

/** The look could not tell. */
export const unseen: Transition = (incident, { now, flapMs }) =>
  now - (incident.endedAt ?? now) > flapMs ? undefined : incident;

export const quieted: Transition = (incident, time) => {
  if (incident.state !== 'open') return unseen(incident, time);
  return incident.lasting ? { ...incident, state: 'quiet', lingering: undefined } : undefined;
};

function noLongerDown(incident: Incident, now: number): Incident {
  return { ...incident, downMs: timeDown(incident, now), downSince: undefined, lingering: undefined };
}

export function ended(incident: Incident, state: 'cleared' | 'vanished' | 'unwatched', now: number): Incident {
  return { ...noLongerDown(incident, now), state, endedAt: now, misses: 0 };
}

export const vanished: Transition = (incident, time) =>
  hasEnded(incident) ? unseen(incident, time) : ended(incident, 'vanished', time.now);

export const gone: Transition = (incident, time) => {
  if (hasEnded(incident)) return unseen(incident, time);
  const misses = incident.misses + 1;
  const mayReturn = incident.flappingUntil !== undefined && misses < MISSES_TO_CLEAR;
  return mayReturn ? { ...noLongerDown(incident, time.now), misses } : ended(incident, 'cleared', time.now);
};

/** Its finding is gone, but its units are in this `state` or, with none, busy. */
export function lingering(incident: Incident, state: string | undefined, time: RoundTime): Incident | undefined {
  if (incident.state !== 'open' || incident.misses > 0) return incident;
  const before = incident.lingering;
  if (!before) return { ...incident, lingering: { since: time.now, state } };
  if (time.now - before.since > LONGEST_LINGERING) return quieted(incident, time);
  return state === undefined || state === before.state ? incident : { ...incident, lingering: { ...before, state } };
}

const wasAbsent = (incident: Incident): boolean => hasEnded(incident) || incident.misses > 0;

function afterReturn(incident: Incident, { now, flapMs }: RoundTime): Incident {
  const returns = incident.returns + 1;
  const lasting = incident.lasting || returns >= RETURNS_TO_ALERT;
  const flappingUntil = lasting ? now + flapMs : undefined;
  return { ...incident, state: 'open', endedAt: undefined, downSince: now, misses: 0, returns, lasting, flappingUntil };
}

function afterStaying(incident: Incident, { now }: RoundTime): Incident {
  const hasCalmed = incident.returns > 0 && (incident.flappingUntil ?? 0) <= now;
  if (incident.state === 'open' && incident.lasting && !incident.lingering && !hasCalmed) return incident;
  const calm = hasCalmed && { returns: 0, flappingUntil: undefined };
  return { ...incident, state: 'open', lasting: true, lingering: undefined, ...calm };
}

/** Counts it as worse unless it was as bad a short while ago, so that a count that wavers says so once. */
function afterGrading(
  earlier: Incident,
  alarm: Alarm,
  { now, flapMs }: RoundTime,
): Pick<Incident, 'worsenings' | 'peak'> {
  const { worsenings, alarm: was } = earlier;
  // The thread has been told that it was over, so how bad it had been no longer counts.
  if (hasEnded(earlier)) return { worsenings, peak: undefined };
  const change = changeOf(was, alarm);
  const peak = earlier.peak && earlier.peak.until > now ? earlier.peak : undefined;
  if (change === 'worse' && (!peak || changeOf(peak.mark, alarm) === 'worse')) {
    return { worsenings: worsenings + 1, peak: undefined };
  }
  const eased = change === 'better' ? { mark: markSchema.parse(was), until: now + flapMs } : undefined;
  return { worsenings, peak: peak ?? eased };
}

const keysOf = ({ check, unitNames = [''] }: Alarm): string[] => unitNames.map((unit) => `${check} ${unit}`);

/** Counts only a cause or a unit that is new to it, so that a fault that goes to and fro says so once. */
function afterShifting(earlier: Incident, alarm: Alarm): Pick<Incident, 'shifts' | 'seen'> {
  const { shifts, alarm: was } = earlier;
  if (hasEnded(earlier)) return { shifts, seen: [] };
  const seen = new Set([...earlier.seen, ...keysOf(was)]);
  const isNew = hasShifted(was, alarm) && keysOf(alarm).some((key) => !seen.has(key));
  return { shifts: shifts + Number(isNew), seen: [...seen].slice(-MAX_SEEN) };
}

/** A summary holds ages. To store each would cost a write at every look, so one is kept until it is a tenth behind. */
function isOutdated({ alarm: was, wordedAt = was.since }: Incident, { summary }: Alarm, { now }: RoundTime): boolean {
  return summary !== was.summary && Math.abs(now - wordedAt) >= Math.max(REWORD_AFTER, (now - was.since) / 10);
}

function isAlike(was: Alarm, alarm: Alarm): boolean {
  const traits = ({ id, severity, cause, units, unitNames, sources }: Alarm): string =>
    JSON.stringify([id, severity, cause, units, unitNames, sources.length]);
  return traits(was) === traits(alarm) && changeOf(was, alarm) === 'same';
}

/** Holds back for one look what a lost agent would change, since a controller's restart loses them all for seconds. */
export function doubting(incident: Incident, otherwise: () => Incident | undefined): Incident | undefined {
  return incident.doubted ? otherwise() : { ...incident, doubted: true };
}

function updated(earlier: Incident, alarm: Alarm, time: RoundTime): Incident {
  const incident = wasAbsent(earlier) ? afterReturn(earlier, time) : afterStaying(earlier, time);
  if (incident === earlier && isAlike(earlier.alarm, alarm) && !isOutdated(earlier, alarm, time)) return earlier;
  return {
    ...incident,
    ...afterGrading(earlier, alarm, time),
    ...afterShifting(earlier, alarm),
    alarm: { ...alarm, since: earlier.alarm.since },
    wordedAt: time.now,
  };
}

/** The look found this alarm, which continues it. */
export function stillFound(earlier: Incident, alarm: Alarm, time: RoundTime): Incident | undefined {
  if (alarm.snoozed) return quieted(earlier, time);
  const isNews = wasAbsent(earlier)
    ? earlier.lasting
    : hasShifted(earlier.alarm, alarm) || changeOf(earlier.alarm, alarm) === 'worse';
  const update = (): Incident => updated(earlier, alarm, time);
  return alarm.agentLost && isNews ? doubting(earlier, update) : update();
}

/** A time that lies ahead was written under a clock that was fast, and must not hold anything up until it comes. */
export function withTimesUpTo(incident: Incident, { now, flapMs }: RoundTime): Incident {
  const { alarm, endedAt, downSince, flappingUntil, lingering: lingers, peak, timeline } = incident;
  const past = [alarm.since, endedAt, downSince, lingers?.since, timeline.at(-1)?.at];
  const future = [flappingUntil, peak?.until];
  if (past.every((at = 0) => at <= now) && future.every((at = 0) => at <= now + flapMs)) return incident;
  return {
    ...incident,
    alarm: { ...alarm, since: Math.min(alarm.since, now) },
    endedAt: endedAt && Math.min(endedAt, now),
    downSince: downSince && Math.min(downSince, now),
    lingering: lingers && { ...lingers, since: Math.min(lingers.since, now) },
    flappingUntil: flappingUntil && Math.min(flappingUntil, now + flapMs),
    peak: peak && { ...peak, until: Math.min(peak.until, now + flapMs) },
    timeline: timeline.map((event) => ({ ...event, at: Math.min(event.at, now) })),
  };
}
