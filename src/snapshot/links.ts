import { append, type Group } from './collections';
import { perSnapshot, type Snapshot } from './snapshot';
import type { Relation, Status } from './status';

/** One end's view of a relation between two applications. */
export interface RelationEnd {
  readonly own: Relation['endpoints'][number];
  readonly other: Relation['endpoints'][number];
  readonly relation: Relation;
}

/** Peer relations are left out. */
export const linksByApplication = perSnapshot(({ status }): ReadonlyMap<string, readonly RelationEnd[]> => {
  const index = new Map<string, Group<RelationEnd>>();
  for (const relation of status.relations ?? []) {
    const [one, other] = relation.endpoints;
    if (!one || !other || one.application === other.application) continue;
    append(index, one.application, { own: one, other, relation });
    append(index, other.application, { own: other, other: one, relation });
  }
  return index;
});

export function linksOf(snapshot: Snapshot, application: string): readonly RelationEnd[] {
  return linksByApplication(snapshot).get(application) ?? [];
}

/** The applications that relations name and the status does not list. An offer's consumer, `remote-ID`, never is listed. */
export function unlistedPartners({ applications, remoteApplications, relations = [] }: Status): string[] {
  const listed = new Set([...applications, ...remoteApplications].map(({ name }) => name));
  const related = new Set(relations.flatMap(({ endpoints }) => endpoints.map(({ application }) => application)));
  return [...related].filter((name) => !listed.has(name) && !/^remote-[\da-f]{32}$/.test(name));
}
