import { append, concatenated, groupBy, type Group } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import { causeFinder, type CauseTable } from './causes';
import type { Draft } from './draft';
import { isAlarm } from './finding';
import { SymptomIndex, symptomsOf, type Found, type Symptom } from './symptoms';

/** A root cause: what is left of a draft, and what it explains. */
export interface Root {
  readonly check: string;
  readonly draft: Draft;
  readonly explains: readonly Symptom[];
}

/** A symptom that has a cause, and where it ends up. */
interface Attribution {
  readonly symptom: Symptom;
  readonly cause: Symptom;
  readonly repeats: boolean;
  state: 'new' | 'on the chain' | 'settled';
  /** The symptom itself, unless it is folded. */
  root: Symptom;
}

/** An alarm is never folded under a remark, unless that reports the very same status. */
function attribute(attribution: Attribution, root: Symptom): void {
  const { symptom, repeats } = attribution;
  if (root.found === symptom.found) return;
  if (repeats || isAlarm(root.found.draft) || !isAlarm(symptom.found.draft)) attribution.root = root;
}

/** Follows each chain of causes once. It loops, where recursion would overflow on a long chain of waiting applications. */
function trace(table: CauseTable, snapshot: Snapshot, symptoms: readonly Symptom[]): Attribution[] {
  const index = new SymptomIndex(snapshot, symptoms);
  const causeOf = causeFinder(table, index);
  const attributions = new Map<Symptom, Attribution>();
  symptoms.forEach((symptom) => {
    const cause = causeOf(symptom);
    if (cause)
      attributions.set(symptom, { symptom, cause: cause.symptom, repeats: cause.repeats, state: 'new', root: symptom });
  });
  const chain: Attribution[] = [];
  attributions.forEach((start) => {
    for (
      let attribution: Attribution | undefined = start;
      attribution?.state === 'new';
      attribution = attributions.get(attribution.cause)
    ) {
      attribution.state = 'on the chain';
      chain.push(attribution);
    }
    for (let attribution = chain.pop(); attribution; attribution = chain.pop()) {
      const next = attributions.get(attribution.cause);
      // Where applications wait for each other, the last one reached has no settled cause and so becomes the root.
      if (next?.state !== 'on the chain') attribute(attribution, next?.root ?? attribution.cause);
      attribution.state = 'settled';
    }
  });
  return [...attributions.values()].filter(({ symptom, root }) => root !== symptom);
}

/** Moves each unit or application that another draft explains under that one. */
export function fold(table: CauseTable, snapshot: Snapshot, all: readonly Found[]): Root[] {
  const symptoms = all.map((found) => symptomsOf(snapshot, found));
  const explained = groupBy(trace(table, snapshot, concatenated(symptoms)), ({ symptom }) => symptom.found);
  const explains = new Map<Found, Group<Symptom>>();
  const remaining: { found: Found; draft: Draft }[] = [];

  all.forEach((found, index) => {
    const attributions = explained.get(found) ?? [];
    if (attributions.length !== symptoms[index]?.length) {
      const rest =
        attributions.length > 0
          ? found.draft.without?.(new Set(attributions.map(({ symptom }) => symptom.place)))
          : undefined;
      remaining.push({ found, draft: rest ?? found.draft });
      if (!rest) return;
    }
    for (const { symptom, root, repeats } of attributions) if (!repeats) append(explains, root.found, symptom);
  });
  return remaining.map(({ found, draft }) => ({ check: found.check.id, draft, explains: explains.get(found) ?? [] }));
}
