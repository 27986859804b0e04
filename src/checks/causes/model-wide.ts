// Causes of the faults that belong to no application.
import { knowledge } from 'virtual:knowledge';
import type { Follow } from '../../diagnosis/causes';
import { likeliest, type Symptom, type SymptomIndex } from '../../diagnosis/symptoms';
import { append, groupBy, perObject, type Group } from '../../snapshot/collections';
import { clusterOutages } from './groups';

const clustersByLostMachine = perObject((others: SymptomIndex) => {
  const byMachine = new Map<string, Group<Symptom>>();
  for (const [{ draft }, [first]] of groupBy(others.foundBy(clusterOutages), ({ found }) => found)) {
    for (const id of draft.machines ?? []) append(byMachine, id, first);
  }
  return byMachine;
});

/** A cluster that has lost its majority with this machine tells of it as its cause. */
export const clusterOnMachine: Follow = ({ found: { draft } }, others) =>
  likeliest(clustersByLostMachine(others).get(draft.machines?.[0] ?? '') ?? []);

export const bugInMigration: Follow = (_, others) => {
  const ids = knowledge.bugs.filter(({ bug }) => bug?.during === 'migration').map(({ id }) => id);
  return likeliest(others.foundBy(['known-bug']).filter(({ found }) => ids.includes(found.draft.variety ?? '')));
};
