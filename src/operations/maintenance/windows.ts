import * as z from 'zod';
import type { Key } from '../../ports/store';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import type { Backstage } from '../bot';
import { Records } from '../records';
import { DAY } from '../time';

const windowSchema = z.object({
  /** Also the id of the survey taken as it began. */
  id: z.string(),
  pattern: z.string(),
  reason: z.string(),
  by: z.string(),
  team: z.string(),
  channel: z.string(),
  until: z.number(),
  /** The UUIDs of the models that fitted the pattern and that `by` could silence. */
  models: z.array(z.string()),
});

/** A maintenance window. It is kept past its end until the bot has said what it left broken. */
export type Window = z.infer<typeof windowSchema>;

export const WINDOWS = 'maintenance';

export const windows = new Records(windowSchema, ({ until }) => until + DAY);

export function windowKey(id: string): Key {
  return { partition: WINDOWS, sort: id };
}

export async function openWindows({ store, clock }: Backstage): Promise<Window[]> {
  const all = await windows.list(store, WINDOWS);
  return all.filter(({ until }) => until > clock.now()).sort((a, b) => b.until - a.until);
}

export function coversModel({ pattern, models }: Window, model: Model): boolean {
  return matchesModel([pattern], model) && models.includes(model.uuid);
}

/** The open window on a model that ends last. */
export async function windowOn(bot: Backstage, model: Model): Promise<Window | undefined> {
  return (await openWindows(bot)).find((window) => coversModel(window, model));
}
