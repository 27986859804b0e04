import { concatenated, groupBy, perObject } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { unitNamed } from '../snapshot/statuses';
import { applicationOf } from '../snapshot/units';
import type { Draft } from './draft';
import { isAlarm } from './finding';
import { lastingKeys } from './subjects';

export type CheckIds = readonly string[];

/** A draft, and the check that made it. */
export interface Found {
  readonly check: { readonly id: string; readonly knownAs?: string };
  readonly draft: Draft;
}

/** What one draft says of one unit, or of an application in which it names no unit. Each has at most one cause. */
export interface Symptom {
  readonly found: Found;
  /** The unit's or the application's name, or else a key of the draft's subjects. */
  readonly place: string;
  readonly application?: string;
  readonly unit?: Unit;
}

export function symptomsOf(snapshot: Snapshot, found: Found): Symptom[] {
  const { units, applications, subjects = [] } = found.draft;
  const withUnits = new Set<string>();
  const symptoms = units.map((name): Symptom => {
    const application = applicationOf(name);
    withUnits.add(application);
    return { found, place: name, application, unit: unitNamed(snapshot, name) };
  });
  for (const name of applications) {
    if (!withUnits.has(name)) symptoms.push({ found, place: name, application: name, unit: undefined });
  }
  return symptoms.length > 0 ? symptoms : [{ found, place: `(${lastingKeys(subjects).join()})` }];
}

/** The first, unless only the second is an alarm. */
function likelier<Second extends Symptom | undefined>(first: Symptom | undefined, second: Second): Symptom | Second {
  return !first || (second && !isAlarm(first.found.draft) && isAlarm(second.found.draft)) ? second : first;
}

/** The first alarm, or else the first of any. */
export function likeliest(symptoms: readonly (Symptom | undefined)[]): Symptom | undefined {
  return symptoms.reduce(likelier, undefined);
}

type Search = (place: string, checks: CheckIds) => Symptom | undefined;

/** Keeps each check's first alarm at each place, or else its first remark. A check is indexed when it is first asked for. */
function searchBy(byCheck: ReadonlyMap<string, readonly Symptom[]>, placeOf: (symptom: Symptom) => string): Search {
  const indexOf = perObject((symptoms: readonly Symptom[]) => {
    const places = new Map<string, Symptom>();
    for (const symptom of symptoms) places.set(placeOf(symptom), likelier(places.get(placeOf(symptom)), symptom));
    return places;
  });
  return (place, checks) => {
    let best: Symptom | undefined;
    for (const check of checks) {
      const symptoms = byCheck.get(check);
      if (symptoms) best = likelier(best, indexOf(symptoms).get(place));
    }
    return best;
  };
}

/** Finds symptoms by where they are and which checks found them. An alarm comes first, then the order of `checks`. */
export class SymptomIndex {
  /** On this unit, or on this application as a whole. */
  readonly on: Search;
  /** On this application or on any of its units. */
  readonly within: Search;
  readonly #inModel: Search;
  readonly #byCheck: ReadonlyMap<string, readonly Symptom[]>;

  constructor(
    readonly snapshot: Snapshot,
    all: readonly Symptom[],
  ) {
    this.#byCheck = groupBy(all, ({ found: { check } }) => check.knownAs ?? check.id);
    this.on = searchBy(this.#byCheck, ({ place }) => place);
    this.within = searchBy(this.#byCheck, ({ application = '' }) => application);
    this.#inModel = searchBy(this.#byCheck, () => '');
  }

  anywhere(checks: CheckIds): Symptom | undefined {
    return this.#inModel('', checks);
  }

  foundBy(checks: CheckIds): Symptom[] {
    return concatenated(checks.map((check) => this.#byCheck.get(check) ?? []));
  }
}
