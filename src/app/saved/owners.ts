// Which model a log or a list is of. Few of them say, so it is told by what they name and by where they lie.
import { dirname } from 'node:path';
import { groupBy } from '../../snapshot/collections';
import { applicationOf } from '../../snapshot/units';
import type { Content, Piece, StatusContent } from './piece';
import type { StatusPiece } from './statuses';

export type OtherPiece = Piece<Exclude<Content, StatusContent>>;

/** Those with the highest score. */
function best(models: readonly StatusPiece[], scoreOf: (model: StatusPiece) => number): StatusPiece[] {
  const scores = models.map(scoreOf);
  const highest = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return models.filter((_, index) => scores[index] === highest);
}

/** How many folders two paths share. A status in a folder below those is a little further off. */
function nearness(path: string, statusPath: string): number {
  if (path === statusPath) return Infinity;
  const [own, other] = [path.split('/').slice(0, -1), statusPath.split('/').slice(0, -1)];
  const shared = other.findIndex((folder, index) => folder !== own[index]);
  return shared < 0 ? other.length : shared - 0.5;
}

function applicationsIn(piece: OtherPiece): Set<string> {
  switch (piece.kind) {
    case 'log':
      return new Set(piece.records.flatMap(({ unit }) => (unit === undefined ? [] : applicationOf(unit))));
    case 'evidence':
      return new Set(piece.evidence.applications);
    case 'kubectl':
      return new Set(piece.file.names.map((name) => name.replace(/(?:-operator)?-\d{1,9}$/, '')));
  }
}

const isOnKubernetes = ({ status }: StatusPiece): boolean => status.model.type !== 'iaas' && !status.isFromLog;

/** An empty list does not name its namespace, and another's would make this model's pods look gone. */
function mayBeEmptyListOf({ status, origin }: StatusPiece, path: string): boolean {
  return dirname(path) === dirname(origin.path) || path.split(/[/_]/).includes(status.model.name ?? '');
}

/** The models to which a piece belongs. Only a list of several namespaces, or of nodes or volumes, belongs to more than one. */
export function ownersOf(piece: OtherPiece, models: readonly StatusPiece[]): readonly StatusPiece[] {
  const { path, isFound } = piece.origin;
  const nearest = (among: readonly StatusPiece[]): StatusPiece[] =>
    best(among, ({ origin }) => nearness(path, origin.path));
  let candidates = models;
  if (piece.kind === 'log' && piece.model !== undefined) {
    const label = piece.model.split(/[:/]/).at(-1);
    candidates = models.filter(({ status: { model } }) => (model.name ?? label) === label);
  }
  if (candidates.length === 1 && !isFound) return candidates;
  if (piece.kind === 'kubectl') {
    const { names, isOfCluster, isOfUse, isOfModel } = piece.file;
    candidates = isOfUse ? candidates.filter(isOnKubernetes) : [];
    const named = candidates.filter(({ status }) => isOfModel(status.model.name));
    if (named.length > 0) return [...groupBy(named, ({ status }) => status.model.name).values()].flatMap(nearest);
    if (names.length === 0) return nearest(candidates.filter((each) => isOfCluster || mayBeEmptyListOf(each, path)));
  }
  const applications = applicationsIn(piece);
  const overlap = ({ status }: StatusPiece): number =>
    status.applications.filter(({ name }) => applications.has(name)).length;
  const naming = best(candidates, (model) => Math.min(overlap(model), 1));
  // A machine's log names no application, and a crash dump has the controller's status beside the model's.
  return best(best(nearest(naming), overlap), ({ status }) => Number(status.model.name !== 'controller')).slice(0, 1);
}
