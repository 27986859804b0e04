import { isKnownByUid } from '../snapshot/applications';
import { operatorPod } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { isLeaving } from '../snapshot/units';
import { isAtLeast } from '../snapshot/version';
import { whyModelIsBusy } from './busy-model';
import { isRunning, operatorVersion } from './operator';
import { MIN_STALE_MINUTES, staleUnitsOf } from './staleness';

/** From here to 2.9.19, an operator looks for a unit's pod by name before it looks by UID. */
const FIRST_VERSION = '2.8.0';

export type StrandedUnit = Unit & { readonly providerId: string };

/**
 * The stale units that a placeholder pod would let go: an old operator gives up on each only because it finds no pod
 * by that UID. A unit known by its pod's name is left out, since its StatefulSet may want that name again.
 */
export function strandedUnitsOf(
  snapshot: Snapshot,
  application: Application,
  minutes = MIN_STALE_MINUTES,
): StrandedUnit[] {
  if (whyModelIsBusy(snapshot) !== undefined) return [];
  const operator = operatorPod(snapshot, application.name);
  const version = operatorVersion(snapshot, application.name);
  if (!operator || !isRunning(operator) || version === undefined || !isAtLeast(version, FIRST_VERSION)) return [];
  return staleUnitsOf(snapshot, application, Math.max(minutes, MIN_STALE_MINUTES))
    .filter(({ unit, hold, age }) => hold === 'old-operator' && isLeaving(unit) && age !== undefined)
    .map(({ unit }) => unit)
    .filter((unit): unit is StrandedUnit => isKnownByUid(unit));
}
