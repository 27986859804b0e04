import * as z from 'zod';
import { severities } from '../../diagnosis/finding';
import { groupBy, type Group } from '../../snapshot/collections';
import { modelSchema } from '../../snapshot/model';
import type { ModelAlarm } from './alarms';
import { worstFirst } from './tally';

/** Fewer models than this keep a line each. */
const MANY_MODELS = 3;

const MODELS_NAMED = 3;

/** One line of a list: an alarm, or a fault that many models share, in the words of its first alarm. */
export const faultSchema = z.object({
  severity: z.enum(severities),
  summary: z.string(),
  since: z.number(),
  /** The first few of its `modelCount`. */
  models: z.array(modelSchema),
  modelCount: z.number(),
});

export type Fault = z.infer<typeof faultSchema>;

/** The same for alarms that differ only in their applications, their numbers and their ages. */
function likenessOf({ alarm: { check, severity, variety = '' } }: ModelAlarm): string {
  return `${check} ${severity} ${variety}`;
}

/** Worst and oldest first, with the rows of a fault that many models share gathered at the place of the first. */
export function rankByFault(unordered: readonly ModelAlarm[]): Group<ModelAlarm>[] {
  const rows = unordered.toSorted(worstFirst);
  const shared = new Map<ModelAlarm, Group<ModelAlarm>>();
  for (const group of groupBy(rows, likenessOf).values()) {
    if (new Set(group.map(({ model }) => model.uuid)).size < MANY_MODELS) continue;
    for (const row of group) shared.set(row, group);
  }
  return [...groupBy(rows, (row) => shared.get(row) ?? row).values()];
}

function toFault(rows: Group<ModelAlarm>): Fault {
  const { severity, summary, since } = rows[0].alarm;
  const models = [...new Map(rows.map(({ model }) => [model.uuid, model])).values()];
  return { severity, summary, since, models: models.slice(0, MODELS_NAMED), modelCount: models.length };
}

export function faultsOf(rows: readonly ModelAlarm[]): Fault[] {
  return rankByFault(rows).map(toFault);
}
