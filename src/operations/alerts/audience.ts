import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { standingAccess } from '../access/access';
import { tellPrivately } from '../access/invitation';
import { standInFor } from '../access/standing-orders';
import type { Bot } from '../bot';
import { isUnder, type Incident } from '../watches/incidents';
import { watchKey, type Watch } from '../watches/record';

/**
 * Which incidents a channel's watches cover and may show there today. A watch that may show none of its models is
 * stopped, and its owner told.
 */
export async function shownBy(
  bot: Bot,
  watches: readonly Watch[],
  models: readonly Model[],
): Promise<(incident: Incident) => boolean> {
  const tests = await Promise.all(
    watches.map(async (watch) => {
      const { pattern, by, channel } = watch;
      const mayShow = await standingAccess(bot, watch);
      const fitting = models.filter((model) => matchesModel([pattern], model));
      if (by !== undefined && fitting.length > 0 && !fitting.some(mayShow)) {
        await bot.store.delete(watchKey(watch));
        const text = `I stopped watching ${pattern}: you may no longer show it in that channel.`;
        await tellPrivately(bot, by, { kind: 'problem', text, channel });
      }
      return (incident: Incident) => isUnder([pattern], incident) && mayShow(incident.model ?? standInFor(pattern));
    }),
  );
  return (incident) => tests.some((shows) => shows(incident));
}
