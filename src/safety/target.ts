import type { SafetyReason } from '../conditions/safety-verdict';
import { judgeLoss } from '../conditions/unit-loss';
import { applicationNamed } from '../snapshot/applications';
import { groupBy } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { unitNamed } from '../snapshot/statuses';
import { applicationOf } from '../snapshot/units';
import { MAX_TARGETS } from './planned-change';

/** A reason, with the model that it is about. */
export type PlacedReason = SafetyReason & { readonly snapshot: Snapshot };

/** The units of one application that stop with a target. */
export interface Stop {
  readonly snapshot: Snapshot;
  readonly application: Application;
  readonly units: readonly Unit[];
}

/** One machine, node or pod that is to be taken away. */
export interface Target {
  /** As the order lists it. */
  readonly name: string;
  /** The machine, node or pod. Two targets may share one, as two units of a machine do. */
  readonly host: string;
  readonly stops: readonly Stop[];
}

/** The targets of a change, and what it would mean beyond their units to take some of them away together. */
export interface Removal {
  readonly targets: readonly Target[];
  otherReasons(together: readonly Target[]): PlacedReason[];
}

/** A name that the model does not have, or a change that does not apply to it. */
export interface Misfit {
  readonly problem: string;
}

export const TOO_MANY: Misfit = { problem: `That is more than ${MAX_TARGETS} targets. Name fewer.` };

export function stopsOf(snapshot: Snapshot, units: readonly Unit[]): Stop[] {
  return [...groupBy(units, ({ name }) => applicationOf(name))].flatMap(([name, own]) => {
    const application = applicationNamed(snapshot, name);
    return application ? { snapshot, application, units: own } : [];
  });
}

/** `db/0`, `db/leader`, or `db` for all its units. */
export function unitsCalled(snapshot: Snapshot, name: string): readonly Unit[] {
  const unit = name.endsWith('/leader')
    ? applicationNamed(snapshot, applicationOf(name))?.units.find(({ leader }) => leader)
    : unitNamed(snapshot, name);
  return unit ? [unit] : (applicationNamed(snapshot, name)?.units ?? []);
}

export function judgeTogether(removal: Removal, together: readonly Target[]): PlacedReason[] {
  const byApplication = groupBy(
    together.flatMap(({ stops }) => stops),
    ({ application }) => application,
  );
  const ofUnits = [...byApplication].map(([application, stops]) => {
    const [{ snapshot }] = stops;
    return { ...judgeLoss(snapshot, application, [...new Set(stops.flatMap(({ units }) => units))]), snapshot };
  });
  return [...ofUnits, ...removal.otherReasons(together)];
}
