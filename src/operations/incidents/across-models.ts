import type { Model } from '../../snapshot/model';
import { foldAlarms } from '../surveys/across-models';
import type { Incident } from './record';

/**
 * Leaves out the open incidents whose cause is another of these, in another model. That one then names them. One that
 * is not yet worth an alert hides nothing, and makes nothing worse.
 */
export function foldIncidents(
  all: readonly Incident[],
  models: readonly Model[],
  mayFold: (effect: Incident, cause: Incident) => boolean = () => true,
): Incident[] {
  const open = all.flatMap((incident) => {
    const { model, alarm, state, lasting } = incident;
    return model && state === 'open' && lasting ? [{ incident, model, alarm }] : [];
  });
  const { effects, causes } = foldAlarms(open, models, (effect, cause) => mayFold(effect.incident, cause.incident));
  return all
    .filter(({ alarm }) => !effects.has(alarm))
    .map((incident) => ({ ...incident, alarm: causes.get(incident.alarm) ?? incident.alarm }));
}
