// Which alarm in one model is the cause of which in another.
import { groupBy } from '../../snapshot/collections';
import { fullName, type ModelName } from '../../snapshot/model';
import { offeringModelFinder } from '../../snapshot/offers';
import type { AwaitedOffer, Ties } from './ties';

/** Offers are seldom chained deeper, and a circle of them must end. */
export const LONGEST_CHAIN = 3;

export interface Tied {
  readonly model: ModelName;
  readonly ties?: Ties;
}

export interface FarCause<Alarm> {
  /** The root cause, which may lie behind further offers. */
  readonly cause: Alarm;
  readonly offer: AwaitedOffer;
  /** The application behind that offer, and its model. */
  readonly application: string;
  readonly model: ModelName;
}

/**
 * Gives the cause of each alarm that has one among `alarms`, which are each model's worst first. Pass only what the
 * reader may see. `models` are all that are known, so that an offer is not taken for a namesake's.
 */
export function causesAcrossModels<Alarm extends Tied>(
  alarms: readonly Alarm[],
  models: readonly ModelName[],
): Map<Alarm, FarCause<Alarm>> {
  const offeringModel = offeringModelFinder(models);
  const offered = groupBy(
    alarms.flatMap((alarm) => (alarm.ties?.offered ?? []).map(([key, application]) => ({ alarm, key, application }))),
    ({ alarm, key }) => `${fullName(alarm.model) ?? ''} ${key}`,
  );
  const directCause = ({ model: own, ties }: Alarm): FarCause<Alarm> | undefined =>
    (ties?.awaits ?? []).flatMap((offer) => {
      const model = offeringModel(own, offer.url);
      if (!model || fullName(model) === fullName(own)) return [];
      const [found] = offer.keys.flatMap((key) => offered.get(`${fullName(model) ?? ''} ${key}`)?.slice(0, 1) ?? []);
      return found ? [{ cause: found.alarm, offer, application: found.application, model }] : [];
    })[0];

  const causes = new Map<Alarm, FarCause<Alarm>>();
  for (const alarm of alarms) {
    const first = directCause(alarm);
    let cause = first?.cause;
    for (let step = 0; first && cause && step < LONGEST_CHAIN; step++) {
      const next = directCause(cause)?.cause;
      // Alarms that wait for each other never get here, so each of them stays an alarm.
      if (!next) causes.set(alarm, { ...first, cause });
      cause = next;
    }
  }
  return causes;
}
