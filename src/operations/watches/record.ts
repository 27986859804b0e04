import * as z from 'zod';
import type { Key } from '../../ports/store';
import type { ScheduleContext } from '../schedule-context';
import { Records } from '../storage/records';

const mentionSchema = z.object({
  users: z.array(z.string()).readonly(),
  groups: z.array(z.string()).readonly(),
  /** The least severity that mentions them. */
  severity: z.enum(['critical', 'warning']),
});

const watchSchema = z.object({
  channel: z.string(),
  pattern: z.string(),
  /** Absent for a watch from the configuration. */
  by: z.string().optional(),
  mention: mentionSchema.optional(),
});

/** A standing order to alert a channel about every model that fits a pattern. */
export type Watch = z.infer<typeof watchSchema>;

const WATCHES = 'watches';

const stored = new Records(watchSchema);

export function watchKey({ channel, pattern }: Pick<Watch, 'channel' | 'pattern'>): Key {
  return { partition: WATCHES, sort: `${channel}#${pattern.toLowerCase()}` };
}

export function saveWatch({ store }: ScheduleContext, watch: Watch): Promise<void> {
  return stored.put(store, watchKey(watch), watch);
}

/** Those of the configuration come first. */
export async function allWatches(bot: ScheduleContext): Promise<Watch[]> {
  const configured = bot.settings.watches.flatMap(({ models, ...watch }): Watch[] =>
    models.map((pattern) => ({ ...watch, pattern })),
  );
  return [...configured, ...(await stored.list(bot.store, WATCHES))];
}
