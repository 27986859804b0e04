// How long a state has lasted. Juju's `since` is only when a status was last set, which can be minutes ago on a unit
// that has been unwell for days. An episode is an unbroken time of being unwell, whatever states it passes through.
import { MINUTE } from '../text/time';
import { applicationNamed } from './applications';
import { failedRunOf, failureKey, hasPast, lastFailureOf } from './failed-hooks';
import type { PastState } from './history';
import { saysSettingUp, textOf } from './juju-messages';
import { movesSince, pastStatesOf } from './past-states';
import { ageOf, type Snapshot } from './snapshot';
import type { State, Unit } from './status';
import { statusOfUnit, type ReportedStatus } from './statuses';
import { earliest, latest, timeBetween } from './times';
import { failedHook } from './units';

/** Twice the default interval of update-status, in which a charm sets its status again. */
const SET_AGAIN_WITHIN = 10 * MINUTE;

/** A charm may pass through `active` inside one hook. */
const MOMENT = MINUTE;

/** Keeps what a watch stores of one model small. */
const MOST_REMEMBERED = 300;

export interface Episode {
  /** The earliest time that it is known to have held since. */
  readonly start?: string;
  /** What thresholds go by: `start`, or a guess where Juju has reset the only time that there is. Never shown. */
  readonly presumedStart?: string;
  /** It is known to have been in another state earlier, so the present one has not lasted all that time. */
  readonly isMixed?: boolean;
}

const isGoodState = ({ value }: State): boolean => value === 'active' || value === 'unknown';

export function isUnwell({ workload, agent }: Unit): boolean {
  return !isGoodState(workload) || ['lost', 'failed', 'error'].includes(agent.value);
}

/** A count in a message does not make it another message. */
const gistOf = (state: State): string => textOf(state).slice(0, 60).replace(/\d+/g, '0');

const lostKey = (unit: string): string => `${unit} lost`;

/** Under `active` the message is all that is wrong, so another message is another episode. */
function keyOf({ application, unit, state }: ReportedStatus): string {
  const place = unit?.name ?? application;
  return state.value === 'active' && !(unit && isUnwell(unit)) ? `${place} says ${gistOf(state)}` : place;
}

/**
 * Up to 3.6, setting a status again moves the time of its entry, so an `active` of days can look a second long. It was
 * a moment only if the unit was unwell shortly before it too.
 */
function isMoment(states: readonly PastState[], index: number): boolean {
  const [before, own, after] = [index - 1, index, index + 1].map((each) => states[each]?.since);
  return timeBetween(own, after) <= MOMENT && timeBetween(before, after) <= SET_AGAIN_WITHIN;
}

/** The run that ends in `state`, newest first, and whether the history shows what came before it. */
function runInHistory(states: readonly PastState[], state: State): { entries: PastState[]; isWhole: boolean } {
  const entries: PastState[] = [];
  for (const [index, past] of [...states.entries()].reverse()) {
    const isSame = isGoodState(state) ? isGoodState(past) && gistOf(past) === gistOf(state) : !isGoodState(past);
    if (saysSettingUp(past) || (!isSame && isGoodState(past) && !isMoment(states, index)))
      return { entries, isWhole: true };
    if (isSame) entries.push(past);
  }
  return { entries, isWhole: false };
}

/** update-status does not move an idle agent's time, so a status that was set since then was most likely set again. */
function guessedStart(snapshot: Snapshot, { application, unit, state }: ReportedStatus): string | undefined {
  if (
    !movesSince(snapshot) ||
    snapshot.firstSeen ||
    state.value === 'error' ||
    (ageOf(snapshot, state.since) ?? Infinity) > SET_AGAIN_WITHIN
  )
    return undefined;
  const agent = (unit ?? applicationNamed(snapshot, application)?.units.find(({ leader }) => leader))?.agent;
  return agent?.value === 'idle' && timeBetween(agent.since, state.since) > MOMENT ? agent.since : undefined;
}

/** The agent's time dates a fault of the agent, and on 4.0 a failed hook too. */
function setAt(snapshot: Snapshot, { unit, state }: ReportedStatus): string | undefined {
  if (unit && failedHook(unit) !== undefined) return failedRunOf(snapshot, unit)?.start;
  return unit && isGoodState(state) && isUnwell(unit) ? unit.agent.since : state.since;
}

/** Dates a status by the earliest of its `since`, the status history, the log, and our own first sight of it. */
export function episodeOf(snapshot: Snapshot, status: ReportedStatus): Episode {
  const { unit, state } = status;
  const seen = snapshot.firstSeen?.[keyOf(status)];
  // Juju leaves a lost agent with the times that it had before.
  if (unit?.agent.value === 'lost') return { start: seen, presumedStart: seen };
  const history = unit ? pastStatesOf(snapshot, unit.name, 'workload') : [];
  const guess = history.length === 0 ? guessedStart(snapshot, status) : undefined;
  if (guess !== undefined) return { presumedStart: guess };
  if (!hasPast(snapshot)) {
    const start = setAt(snapshot, status);
    return { start, presumedStart: start };
  }
  const run = runInHistory(unit && isGoodState(state) && isUnwell(unit) ? [] : history, state);
  const own = earliest([setAt(snapshot, status), run.entries.at(-1)?.since]);
  const failure = unit && !isGoodState(state) ? lastFailureOf(snapshot, unit) : undefined;
  const followsFailure = failure !== undefined && timeBetween(failure.end, own) <= SET_AGAIN_WITHIN;
  // A unit can recover and fall ill again between two looks of ours, which only its history shows.
  const hasRecovered = run.isWhole && !followsFailure;
  const start = earliest([own, followsFailure ? failure.start : undefined, hasRecovered ? undefined : seen]);
  // Many charms pass through maintenance in every hook.
  const wasOther = run.entries.some(({ value }) => value !== state.value && value !== 'maintenance');
  return { start, presumedStart: start, isMixed: wasOther || (followsFailure && state.value !== 'error') };
}

/** When the first of some statuses began, as far as is known. */
export function firstStartOf(snapshot: Snapshot, statuses: readonly ReportedStatus[]): string | undefined {
  return earliest(statuses.map((status) => episodeOf(snapshot, status).start));
}

export function isAnyMixed(snapshot: Snapshot, statuses: readonly ReportedStatus[]): boolean {
  return statuses.some((status) => episodeOf(snapshot, status).isMixed);
}

/** When the last of these units took its present status, as thresholds take it. */
export function lastChangeOf(snapshot: Snapshot, units: readonly Unit[]): string | undefined {
  return latest(units.map((unit) => episodeOf(snapshot, statusOfUnit(unit)).presumedStart));
}

export function lostSince({ firstSeen }: Snapshot, unit: Unit): string | undefined {
  return firstSeen?.[lostKey(unit.name)];
}

/** The `firstSeen` of the next look at this model: each of `statuses`, with when it began or else with the present. */
export function firstSeenAfter(snapshot: Snapshot, statuses: readonly ReportedStatus[]): Record<string, string> {
  const { now } = snapshot;
  if (now === undefined) return {};
  const entries = statuses
    .filter(({ state }) => !saysSettingUp(state))
    .slice(0, MOST_REMEMBERED)
    .flatMap((status) => {
      const { unit } = status;
      const own: [string, string][] = [[keyOf(status), episodeOf(snapshot, status).start ?? now]];
      const run = unit && failedRunOf(snapshot, unit);
      if (run) own.push([failureKey(unit.name, run.hook), run.start ?? now]);
      if (unit?.agent.value === 'lost') own.push([lostKey(unit.name), lostSince(snapshot, unit) ?? now]);
      return own;
    });
  return Object.fromEntries(entries);
}
