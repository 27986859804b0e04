import type { Relation, Status } from '../../snapshot/status';

const applicationsOf = ({ endpoints }: Relation): string =>
  endpoints
    .map(({ application }) => application)
    .sort()
    .join(' ');

/**
 * A status in JSON or YAML, with what only the table of the same moment tells: the state of each relation and the
 * roles of its ends, and storage where only the table was asked for it. A table that was cut takes no relation away.
 */
export function withTable(document: Status, table: Status): Status {
  const shown = new Set(table.relations?.map(applicationsOf));
  const unshown = document.relations?.filter((relation) => !shown.has(applicationsOf(relation))) ?? [];
  return {
    ...document,
    relations: table.relations ? [...table.relations, ...unshown] : document.relations,
    storage: document.storage ?? table.storage,
  };
}
