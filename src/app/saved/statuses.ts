// Which of several statuses is judged.
import { withTable } from '../../juju/status/with-table';
import { groupBy, type Group } from '../../snapshot/collections';
import { fullName } from '../../snapshot/model';
import type { State, Status } from '../../snapshot/status';
import { DAY, MINUTE } from '../../text/time';
import type { Piece, StatusContent } from './piece';

export type StatusPiece = Piece<StatusContent>;

/** A table cuts a long message, and a paste may have lost its spaces. */
const gist = ({ value, message }: State): string => `${value} ${message.replace(/\W/g, '').slice(0, 20)}`;

function statesOf({ applications, machines = [] }: Status): Map<string, string> {
  const units = applications.flatMap((application) => application.units);
  return new Map([
    ...units.map(({ name, workload, agent }) => [name, `${gist(workload)} ${agent.value === 'lost'}`] as const),
    ...machines.map(({ id, agent }) => [id, agent.value] as const),
  ]);
}

function showsSameStates(document: Status, table: Status): boolean {
  const [all, shown] = [statesOf(document), statesOf(table)];
  const isCut = table.gaps !== undefined;
  return (isCut || all.size === shown.size) && [...shown].every(([name, state]) => all.get(name) === state);
}

/** A tool that saves both forms runs the client twice, and a unit may move on between the two. */
function wereSavedTogether(document: StatusPiece, { origin, clock = '' }: StatusPiece): boolean {
  const apart = Date.parse(document.status.takenAt ?? '') - Date.parse(`1970-01-01T${clock}`);
  return origin !== document.origin && (apart + MINUTE) % DAY < 2 * MINUTE;
}

/** Files in a folder are in no order that means anything, so there the dates decide. */
function inOrder(statuses: readonly StatusPiece[]): readonly StatusPiece[] {
  const isDated = ({ origin, status }: StatusPiece): boolean => origin.isFound === true && status.takenAt !== undefined;
  const dated = statuses
    .filter(isDated)
    .sort((a, b) => Date.parse(b.status.takenAt ?? '') - Date.parse(a.status.takenAt ?? ''));
  return statuses.map((each) => (isDated(each) ? (dated.pop() ?? each) : each));
}

function judged(statuses: Group<StatusPiece>): StatusPiece {
  const ordered = inOrder(statuses);
  const table = ordered.findLast(({ isTable }) => isTable);
  const document = ordered.findLast(({ isTable }) => !isTable);
  if (table && document && (showsSameStates(document.status, table.status) || wereSavedTogether(document, table))) {
    return { ...document, status: withTable(document.status, table.status) };
  }
  return ordered.at(-1) ?? statuses[0];
}

/** A raw FullStatus does not name its controller, and goes with the one model of its name if there is just one. */
function byController(namesakes: Group<StatusPiece>): Group<StatusPiece>[] {
  const groups = groupBy(namesakes, ({ status: { model }, collected }) =>
    collected ? fullName(collected.snapshot.model) : model.controller,
  );
  return groups.size === 2 && groups.has(undefined) ? [namesakes] : [...groups.values()];
}

/** One status for each model: the last, with a table and a document of the same moment added up. */
export function statusOfEachModel(statuses: readonly StatusPiece[]): StatusPiece[] {
  // Stray rows in a job's log are no status where it has a whole one.
  const withName = new Set(statuses.filter(({ status }) => status.model.name).map(({ origin }) => origin));
  const whole = statuses.filter(
    ({ status, origin }) => status.model.name ?? !(origin.isFound ? withName.size : withName.has(origin)),
  );
  return [...groupBy(whole, ({ status }) => status.model.name).values()].flatMap(byController).map(judged);
}
