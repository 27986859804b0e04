// What one turn of a running plan can decide to store.
import type { Author } from '../../ports/models';
import type { Signs } from '../../remedies/plan';
import { SECOND } from '../../text/time';
import type { Bot } from '../bot';
import { hasWritten, toCleanUp, type PlanRecord, type RunEnding } from './record';
import { longestWait, patienceOf } from './timing';

export type PlanUpdate = Partial<PlanRecord>;

/** Stores changes in mid-turn. It gives nothing if the turn has passed to another worker. */
export type Save = (changes: PlanUpdate) => Promise<PlanRecord | undefined>;

export const LOOK_YOURSELF = 'Check the model again before you do anything else.';

export function cleanUpFirst({ clock }: Bot, ending: RunEnding, note: string, rest: PlanUpdate): PlanUpdate {
  const now = clock.now();
  return { state: 'cleaning-up', ending, note, waitingSince: now, dueAt: now, ...rest };
}

/** Every run ends through here, so none ends before it has cleaned up. */
export function end(bot: Bot, record: PlanRecord, ending: RunEnding, note: string, rest: PlanUpdate = {}): PlanUpdate {
  if (toCleanUp({ ...record, ...rest }).length > 0) return cleanUpFirst(bot, ending, note, rest);
  return { state: ending, note, endedAt: bot.clock.now(), ...rest };
}

/** Ends a run that cannot go on. Before any write the plan is merely out of date. */
export function giveUp(bot: Bot, record: PlanRecord, note: string): PlanUpdate {
  return end(bot, record, hasWritten(record) ? 'not-fixed' : 'outdated', note, { offer: record.plan.request });
}

export function nextLook({ clock, settings }: Bot): number {
  return clock.now() + settings.timing.lookSeconds * SECOND;
}

/** The wait's progress after one more look. Its first look has nothing to compare with, so that renews nothing. */
export function progressAfter({ clock }: Bot, record: PlanRecord, signs: Signs | undefined): PlanRecord['progress'] {
  const { progress, waitingSince } = record;
  if (!signs) return progress;
  if (!progress) return { signs: [...signs], at: waitingSince };
  const fresh = signs.filter((sign) => !progress.signs.includes(sign));
  return fresh.length === 0 ? progress : { signs: [...progress.signs, ...fresh], at: clock.now() };
}

export function isPatient({ clock, settings }: Bot, { plan, waitingSince, progress }: PlanRecord): boolean {
  const now = clock.now();
  const quietSince = Math.max(waitingSince, progress?.at ?? 0);
  return now - quietSince < patienceOf(settings, plan) && now - waitingSince < longestWait(settings, plan);
}

export function authorOf({ id, confirmed, approved }: PlanRecord): Author {
  return { plan: id, people: [confirmed, approved].flatMap((each) => each?.user ?? []) };
}
