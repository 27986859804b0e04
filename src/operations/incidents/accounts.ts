import * as z from 'zod';
import { indexBySameFinding, type Trace } from '../../diagnosis/change';
import { memoized } from '../../snapshot/collections';
import type { Viewer } from '../access/policy';
import { hasWritten, latestPlans, type PlanRecord } from '../plans/record';
import type { ScheduleContext } from '../schedule-context';
import { notesFor, type Note } from './notes';
import type { Incident } from './record';

/** An incident with what people did about it. Both lists are oldest first. */
export interface IncidentAccount {
  readonly incident: Incident;
  readonly notes: readonly Note[];
  /** The plans that changed one of its applications or machines while it lasted. */
  readonly fixes: readonly PlanRecord[];
}

function isFixOf({ alarm, began, endedAt = Infinity }: Incident, record: PlanRecord): boolean {
  const { plan, confirmed } = record;
  const touches =
    plan.applications.some((name) => alarm.applications.includes(name) || name === began.application) ||
    (plan.machines ?? []).some((id) => alarm.subjects?.includes(`machine:${id}`));
  return (
    touches && hasWritten(record) && confirmed !== undefined && confirmed.at >= alarm.since && confirmed.at <= endedAt
  );
}

export async function accountsOf(
  bot: ScheduleContext,
  viewer: Viewer,
  incidents: readonly Incident[],
): Promise<IncidentAccount[]> {
  if (incidents.length === 0) return [];
  const plansOn = memoized((uuid: string) => latestPlans(bot, { uuid }));
  const [notes, plans] = await Promise.all([
    notesFor(bot.store, viewer),
    Promise.all(incidents.map(async ({ model }) => (model ? plansOn(model.uuid) : []))),
  ]);
  return incidents.map((incident, index) => ({
    incident,
    notes: notes.filter((note) => note.incidents.includes(incident.id)),
    fixes: (plans[index] ?? []).filter((record) => isFixOf(incident, record)).reverse(),
  }));
}

/** When the same thing last happened, and how it ended. */
export const lastTimeSchema = z.object({
  endedAt: z.number(),
  downMs: z.number(),
  /** The title of the plan that was found to have fixed it. */
  fixedBy: z.string().optional(),
  note: z.string().optional(),
});

export type LastTime = z.infer<typeof lastTimeSchema>;

/** By finding id. `past` are the ended incidents of the findings' model. */
export async function lastTimesOf(
  bot: ScheduleContext,
  viewer: Viewer,
  findings: readonly (Trace & { readonly id?: string })[],
  past: readonly Incident[],
): Promise<Map<string | undefined, LastTime>> {
  const findingsLike = indexBySameFinding(findings);
  const cleared = past.filter(({ state, alarm }) => state === 'cleared' && findingsLike(alarm).length > 0);
  const oldestFirst = cleared.sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  const lastTimes = new Map<string | undefined, LastTime>();
  for (const { incident, notes, fixes } of await accountsOf(bot, viewer, oldestFirst)) {
    const { alarm, endedAt = 0, downMs } = incident;
    const fixedBy = fixes.findLast(({ state }) => state === 'fixed')?.plan.title;
    const note = notes.findLast(({ text }) => text)?.text;
    for (const { id } of findingsLike(alarm)) lastTimes.set(id, { endedAt, downMs, fixedBy, note });
  }
  return lastTimes;
}
