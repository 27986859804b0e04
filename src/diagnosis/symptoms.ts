import { concatenated, groupBy, memoized } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { unitNamed } from '../snapshot/statuses';
import { applicationOf } from '../snapshot/units';
import type { Draft } from './draft';
import { isAlarm } from './finding';
import { lastingKeys } from './subjects';
import type { Trait } from './traits';

/** A draft, with what its check says of itself. */
export interface Found {
  readonly check: { readonly id: string; readonly traits: readonly Trait[]; readonly explainedBy?: CauseRule };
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

/** The cause has read the same status, so that this symptom is no news beside it. */
export interface Repetition {
  readonly repeats: Symptom;
  /** Keeps it among the effects all the same, because a snooze or an ignore rule may know the fault by it. */
  readonly listed?: boolean;
}

export type CauseRule = (symptom: Symptom, others: SymptomIndex) => Symptom | Repetition | undefined;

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

export function hasTrait(symptom: Symptom | undefined, trait: Trait): boolean {
  return symptom?.found.check.traits.includes(trait) ?? false;
}

/** The first, unless only the second is an alarm. */
function likelier<Second extends Symptom | undefined>(first: Symptom | undefined, second: Second): Symptom | Second {
  return !first || (second && !isAlarm(first.found.draft) && isAlarm(second.found.draft)) ? second : first;
}

/** The first alarm, or else the first of any. */
export function likeliest(symptoms: readonly (Symptom | undefined)[]): Symptom | undefined {
  return symptoms.reduce(likelier, undefined);
}

type Search = (place: string, traits: readonly Trait[]) => Symptom | undefined;

/** Keeps the first alarm at each place, or else the first remark. A trait is indexed when it is first asked for. */
function searchBy(withTrait: (trait: Trait) => readonly Symptom[], placeOf: (symptom: Symptom) => string): Search {
  const indexes = new Map<Trait, ReadonlyMap<string, Symptom>>();
  const index = (trait: Trait): ReadonlyMap<string, Symptom> => {
    const places = new Map<string, Symptom>();
    withTrait(trait).forEach((symptom) => {
      const place = placeOf(symptom);
      places.set(place, likelier(places.get(place), symptom));
    });
    indexes.set(trait, places);
    return places;
  };
  return (place, traits) => {
    let best: Symptom | undefined;
    for (const trait of traits) {
      const here = (indexes.get(trait) ?? index(trait)).get(place);
      if (here) best = likelier(best, here);
    }
    return best;
  };
}

/** Finds symptoms by where they are and what they do. An alarm comes first, then the order of `traits`, then of checks. */
export class SymptomIndex {
  /** The symptoms of the checks that have a trait. */
  readonly withTrait: (trait: Trait) => readonly Symptom[];
  readonly #places: Search;
  readonly #applications: Search;
  readonly #model: Search;

  constructor(
    readonly snapshot: Snapshot,
    all: readonly Symptom[],
  ) {
    const byCheck = [...groupBy(all, ({ found }) => found.check).values()];
    this.withTrait = memoized((trait: Trait) => concatenated(byCheck.filter(([first]) => hasTrait(first, trait))));
    this.#places = searchBy(this.withTrait, ({ place }) => place);
    this.#applications = searchBy(this.withTrait, ({ application = '' }) => application);
    this.#model = searchBy(this.withTrait, () => '');
  }

  /** On this unit, or on this application as a whole. */
  on(place: string, ...traits: Trait[]): Symptom | undefined {
    return this.#places(place, traits);
  }

  /** On this application or on any of its units. */
  within(application: string, ...traits: Trait[]): Symptom | undefined {
    return this.#applications(application, traits);
  }

  anywhere(...traits: Trait[]): Symptom | undefined {
    return this.#model('', traits);
  }
}

/** The rule for a fault that is explained by one with any of these traits on the same unit. */
export function onSameUnit(...traits: Trait[]): CauseRule {
  return ({ place }, others) => others.on(place, ...traits);
}
