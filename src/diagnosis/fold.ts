import { append, concatenated, type Group } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Draft } from './draft';
import { isAlarm } from './finding';
import { SymptomIndex, symptomsOf, type Found, type Repetition, type Symptom } from './symptoms';

/** A symptom that another finding explains. */
export interface Folded {
  readonly symptom: Symptom;
  /** It only repeats its root cause. */
  readonly repeats: boolean;
}

/** A root cause: what is left of a draft, and what it explains. */
export interface Root {
  readonly check: string;
  readonly draft: Draft;
  readonly explains: readonly Folded[];
}

/** Where a symptom ends up: under a root cause, or as its own root. With no `folded`, it is not worth listing. */
interface Attribution {
  readonly root: Symptom;
  readonly folded?: Folded;
}

function directCause(cause: Symptom | Repetition | undefined): Symptom | undefined {
  return cause && 'repeats' in cause ? cause.repeats : cause;
}

function attribute(symptom: Symptom, cause: Symptom | Repetition | undefined, root: Symptom | undefined): Attribution {
  if (!cause || !root || root.found === symptom.found) return { root: symptom };
  if ('repeats' in cause) {
    const isKept = cause.listed === true && cause.repeats === root && isAlarm(root.found.draft);
    return { root, folded: isKept ? { symptom, repeats: true } : undefined };
  }
  const hidesAlarm = isAlarm(symptom.found.draft) && !isAlarm(root.found.draft);
  return hidesAlarm ? { root: symptom } : { root, folded: { symptom, repeats: false } };
}

/** Follows each chain of causes once. It loops, where recursion would overflow on a long chain of waiting applications. */
function trace(snapshot: Snapshot, symptoms: readonly Symptom[]): ReadonlyMap<Symptom, Attribution | undefined> {
  const index = new SymptomIndex(snapshot, symptoms);
  // A symptom that is on the chain has no attribution yet.
  const attributions = new Map<Symptom, Attribution | undefined>();
  const chain: { symptom: Symptom; cause: Symptom | Repetition | undefined }[] = [];
  for (const start of symptoms) {
    let next: Symptom | undefined = start;
    while (next && !attributions.has(next)) {
      const cause = next.found.check.explainedBy?.(next, index);
      attributions.set(next, undefined);
      chain.push({ symptom: next, cause });
      next = directCause(cause);
    }
    // Where applications wait for each other, the last one reached has no settled cause and so becomes the root.
    for (let link = chain.pop(); link; link = chain.pop()) {
      const direct = directCause(link.cause);
      attributions.set(link.symptom, attribute(link.symptom, link.cause, direct && attributions.get(direct)?.root));
    }
  }
  return attributions;
}

/** Moves each unit or application that another draft explains under that one. */
export function fold(snapshot: Snapshot, all: readonly Found[]): Root[] {
  const symptomsOfEach = new Map(all.map((found) => [found, symptomsOf(snapshot, found)]));
  const attributions = trace(snapshot, concatenated([...symptomsOfEach.values()]));
  const explains = new Map<Found, Group<Folded>>();
  const remaining = new Map<Found, Draft>();

  symptomsOfEach.forEach((own, found) => {
    const explained = own.filter((symptom) => attributions.get(symptom)?.root !== symptom);
    if (explained.length < own.length) {
      const rest =
        explained.length > 0 ? found.draft.without?.(new Set(explained.map(({ place }) => place))) : undefined;
      remaining.set(found, rest ?? found.draft);
      if (!rest) return;
    }
    for (const symptom of explained) {
      const attribution = attributions.get(symptom);
      if (attribution?.folded) append(explains, attribution.root.found, attribution.folded);
    }
  });
  return [...remaining].map(([found, draft]) => ({
    check: found.check.id,
    draft,
    explains: explains.get(found) ?? [],
  }));
}
