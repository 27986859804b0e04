import { HopError } from '../../ports/hop-error';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { tellPrivately } from '../access/invitation';
import { standInFor } from '../access/standing-orders';
import type { Bot } from '../bot';
import { isUnder, type Incident } from '../incidents/record';
import { watchKey, type Watch } from '../watches/record';

export type MayShow = (model: Model) => boolean;

/** Which incidents a channel's watches cover and may show there today. */
export interface Audience {
  readonly shown: Incident[];
  /** The ids of those that only a broken watch covers. Their alerts are left as they are. */
  readonly undecided: ReadonlySet<string>;
  /** The watches whose owner's rights could not be read, as when a user group has been deleted. */
  readonly broken: ReadonlyMap<Watch, HopError>;
}

export function audienceOf(incidents: readonly Incident[], rights: ReadonlyMap<Watch, MayShow>): Audience {
  const [shown, undecided, broken] = [new Set<Incident>(), new Set<Incident>(), new Map<Watch, HopError>()];
  for (const [watch, mayShow] of rights) {
    for (const incident of incidents.filter((each) => isUnder([watch.pattern], each))) {
      try {
        if (mayShow(incident.model ?? standInFor(watch.pattern))) shown.add(incident);
      } catch (error) {
        if (!(error instanceof HopError)) throw error;
        undecided.add(incident);
        broken.set(watch, error);
      }
    }
  }
  const ids = [...undecided].filter((incident) => !shown.has(incident)).map(({ id }) => id);
  return { shown: incidents.filter((incident) => shown.has(incident)), undecided: new Set(ids), broken };
}

/** Stops a watch that may show none of its models, and tells its owner. Rejects if the owner's rights cannot be read. */
export async function stopIfForbidden(
  bot: Bot,
  watch: Watch,
  models: readonly Model[],
  mayShow: MayShow,
): Promise<void> {
  const { pattern, by, channel } = watch;
  const fitting = models.filter((model) => matchesModel([pattern], model));
  if (by === undefined || fitting.length === 0 || fitting.some(mayShow)) return;
  await bot.store.delete(watchKey(watch));
  const text = `I stopped watching ${pattern}: you may no longer show it in that channel.`;
  await tellPrivately(bot, by, { kind: 'problem', text, channel });
}
