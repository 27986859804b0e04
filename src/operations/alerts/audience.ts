import { HopError, isTransient } from '../../ports/hop-error';
import type { Model } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { tellPrivately } from '../access/invitation';
import { standInFor } from '../access/standing-orders';
import type { Bot } from '../bot';
import { hasEnded, isUnder, type Incident, type Scope } from '../incidents/record';
import { watchKey, type Watch } from '../watches/record';
import type { Alert } from './record';

type MayShow = (model: Model) => boolean;

/** Which incidents a channel's watches cover and may show there today. */
export interface Audience {
  readonly shown: Incident[];
  /** Whether a watch covers the model and may show it, with or without an incident. */
  readonly mayShow: MayShow;
  /** Whether the alert is to be left as it is, since it is not known whether its incidents may be shown. */
  readonly mustWait: (alert: Alert) => boolean;
  /** The watches whose owner's rights could not be read, as when a user group has been deleted. */
  readonly broken: ReadonlyMap<Watch, HopError>;
}

/** Which models each watch may show. */
export async function rightsOf(
  watches: readonly Watch[],
  read: (watch: Watch) => Promise<MayShow>,
): Promise<Map<Watch, MayShow>> {
  return new Map(await Promise.all(watches.map(async (watch) => [watch, await read(watch)] as const)));
}

export function audienceOf(incidents: readonly Incident[], rights: ReadonlyMap<Watch, MayShow>): Audience {
  const broken = new Map<Watch, HopError>();
  /** A failure, where only a broken watch could have shown it. */
  const decide = (scope: Scope): boolean | HopError => {
    const answers = [...rights].map(([watch, mayShow]) => {
      try {
        return isUnder([watch.pattern], scope) && mayShow(scope.model ?? standInFor(watch.pattern));
      } catch (error) {
        if (!(error instanceof HopError)) throw error;
        broken.set(watch, error);
        return error;
      }
    });
    return answers.includes(true) || (answers.find(Boolean) ?? false);
  };
  const decided = new Map(incidents.map((incident) => [incident.id, decide(incident)]));
  const shown = incidents.filter(({ id }) => decided.get(id) === true);
  const ongoing = new Set(shown.flatMap((incident) => (hasEnded(incident) ? [] : incident.id)));
  return {
    shown,
    mayShow: (model) => decide({ model }) === true,
    mustWait({ members }) {
      const failures = members.map(({ incident }) => decided.get(incident)).filter((each) => each instanceof HopError);
      // A failure that lasts must not silence the alert's other incidents, so it goes on with those alone.
      return (
        failures.some(isTransient) || (failures.length > 0 && !members.some(({ incident }) => ongoing.has(incident)))
      );
    },
    broken,
  };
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
