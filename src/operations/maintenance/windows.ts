import * as z from 'zod';
import type { Key } from '../../ports/store';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { DAY } from '../../text/time';
import type { ScheduleContext } from '../schedule-context';
import { Leases } from '../storage/leases';
import { Records } from '../storage/records';
import { POSTING_LEASE, surveyTime } from '../time';

const windowSchema = z.object({
  /** Also the id of the survey taken as it began. */
  id: z.string(),
  pattern: z.string(),
  reason: z.string(),
  by: z.string(),
  channel: z.string(),
  until: z.number(),
  /** When the schedule should next set about ending it. */
  dueAt: z.number(),
  /** While a worker is saying how it ended. */
  leaseUntil: z.number().optional(),
  /** The UUIDs of the models that fitted the pattern and that `by` could silence. */
  models: z.array(z.string()),
});

/** A maintenance window. It is kept past its end until the bot has said what it left broken. */
export type Window = z.infer<typeof windowSchema>;

export const WINDOWS = 'maintenance';

export const windows = new Records(windowSchema, ({ until }) => until + DAY);

export const windowLeases = new Leases(windows, POSTING_LEASE);

export function windowKey(id: string): Key {
  return { partition: WINDOWS, sort: id };
}

export async function openWindows({ store, clock }: ScheduleContext): Promise<Window[]> {
  const all = await windows.list(store, WINDOWS);
  return all.filter(({ until }) => until > clock.now()).sort((a, b) => b.until - a.until);
}

export function coversModel({ pattern, models }: Window, model: Model): boolean {
  return matchesModel([pattern], model) && models.includes(model.uuid);
}

/** Reads the open windows once, for a test of many models. */
export async function readMaintenance(bot: ScheduleContext): Promise<(model: Model) => boolean> {
  const open = await openWindows(bot);
  return (model) => open.some((window) => coversModel(window, model));
}

/** The open window on a model that ends last. */
export async function windowOn(bot: ScheduleContext, model: Model): Promise<Window | undefined> {
  return (await openWindows(bot)).find((window) => coversModel(window, model));
}

/** Sets about ending a window that is over. If that is lost on the way, a later tick does it again. */
export async function wakeWindow(
  { store, queue, clock, settings }: ScheduleContext,
  id: string,
  requestId: string,
): Promise<void> {
  const now = clock.now();
  const dueAt = now + surveyTime(settings);
  const claimed = await windows.update(store, windowKey(id), (window) =>
    window && window.dueAt <= now ? { ...window, dueAt } : undefined,
  );
  if (claimed) await queue.send([{ type: 'end-maintenance', requestId, window: id, survey: `${id}-${now}` }]);
}

export async function wakeEndedWindows(bot: ScheduleContext, requestId: string): Promise<void> {
  const ended = (await windows.list(bot.store, WINDOWS)).filter(({ dueAt }) => dueAt <= bot.clock.now());
  await Promise.all(ended.map(({ id }) => wakeWindow(bot, id, requestId)));
}
