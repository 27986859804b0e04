import * as z from 'zod';
import type { Key } from '../../ports/store';
import { fullName, type Model } from '../../snapshot/model';
import type { ScheduleContext } from '../schedule-context';
import { Records } from '../storage/records';

export const mentionSchema = z.object({
  users: z.array(z.string()).readonly(),
  groups: z.array(z.string()).readonly(),
  /** The least severity that mentions them. */
  severity: z.enum(['critical', 'warning']),
});

const watchSchema = z.object({
  channel: z.string(),
  pattern: z.string(),
  /** Where the pattern is one model's full name, which is rewritten if the model migrates. */
  uuid: z.string().optional(),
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

/** Points each watch of one model at the controller that the model has migrated to. */
export async function followMigrations(
  bot: ScheduleContext,
  watches: readonly Watch[],
  models: readonly Model[],
): Promise<Watch[]> {
  const names = new Set(models.map((model) => fullName(model)));
  const follow = async (watch: Watch): Promise<Watch> => {
    const model =
      watch.uuid === undefined || names.has(watch.pattern) ? undefined : models.find(({ uuid }) => uuid === watch.uuid);
    if (!model) return watch;
    const moved = { ...watch, pattern: fullName(model) };
    await stored.create(bot.store, watchKey(moved), moved);
    await bot.store.delete(watchKey(watch));
    return moved;
  };
  return Promise.all(watches.map(follow));
}
