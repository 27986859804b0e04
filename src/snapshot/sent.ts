import { groupBy } from './collections';
import type { RelationEnd } from './links';
import { perSnapshot, type Snapshot } from './snapshot';

/** What the far end of a relation has put in it. */
export interface Sent {
  /** Of its application and its units together. */
  readonly keys: readonly string[];
  readonly hasJoined: boolean;
}

const dataByReceiver = perSnapshot(({ relationData = [] }) =>
  groupBy(relationData, ({ to }) => `${to.application ?? ''}:${to.endpoint}`),
);

/** Undefined where the relation's data was not read. */
export function sentOver(snapshot: Snapshot, { own, other }: RelationEnd): Sent | undefined {
  const all = dataByReceiver(snapshot).get(`${own.application}:${own.name ?? ''}`) ?? [];
  // The sender has no name until one of its units has joined.
  const [unnamed, another] = all.filter(({ from }) => from.application === undefined);
  const data = all.find(({ from }) => from.application === other.application) ?? (another ? undefined : unnamed);
  if (!data?.keys) return undefined;
  return {
    keys: [...new Set([...data.keys, ...data.units.flatMap(({ keys }) => keys)])],
    hasJoined: data.units.some(({ inScope }) => inScope),
  };
}
