import { groupBy } from '../../snapshot/collections';
import type { Relation } from '../../snapshot/status';

/** The client's JSON has no list of relations. Each application names its own endpoint and the far application. */
export interface PrintedEnd {
  readonly application: string;
  readonly name: string;
  readonly far: string;
  readonly interface?: string;
  readonly role?: Relation['endpoints'][number]['role'];
}

/** Ends with no key are in no group. */
function alike(ends: Iterable<PrintedEnd>, keyOf: (end: PrintedEnd) => string | undefined): PrintedEnd[][] {
  const groups = groupBy([...ends], keyOf);
  groups.delete(undefined);
  return [...groups.values()];
}

function endpointOf({ application, name, role }: PrintedEnd): Relation['endpoints'][number] {
  return { application, name, role };
}

/** Surest first. The last matches whatever is left. */
const likenesses: ((end: PrintedEnd) => string | undefined)[] = [(end) => end.interface, (end) => end.name, () => ''];

/** Between two applications. An end with no sure match is kept as a relation whose far endpoint has no name. */
function pairUp(ends: readonly PrintedEnd[]): Relation[] {
  const relations: Relation[] = [];
  const unmatched = new Set(ends);
  for (const likeness of likenesses) {
    for (const [one, other, third] of alike(unmatched, likeness)) {
      if (!one || !other || third || one.application === other.application) continue;
      relations.push({ interface: one.interface ?? other.interface, endpoints: [endpointOf(one), endpointOf(other)] });
      unmatched.delete(one);
      unmatched.delete(other);
    }
  }
  for (const end of unmatched) {
    relations.push({ interface: end.interface, endpoints: [endpointOf(end), { application: end.far }] });
  }
  return relations;
}

export function pairRelations(ends: readonly PrintedEnd[]): Relation[] {
  const peers = ends
    .filter(({ application, far }) => application === far)
    .map((end): Relation => ({ interface: end.interface, endpoints: [{ ...endpointOf(end), role: 'peer' }] }));
  const couples = alike(ends, ({ application, far }) =>
    application === far ? undefined : [application, far].sort().join(' '),
  );
  return [...peers, ...couples.flatMap(pairUp)];
}
