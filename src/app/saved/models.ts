// From the pieces of any number of files to one snapshot for each model.
import { InputError } from '../../ports/input-error';
import { perObject } from '../../snapshot/collections';
import type { Snapshot } from '../../snapshot/snapshot';
import { ownersOf, type OtherPiece } from './owners';
import type { Failure, Origin, Piece } from './piece';
import { savedSnapshot, type Saved } from './snapshot';
import { statusOfEachModel, type StatusPiece } from './statuses';

const MAX_FAILURES_TOLD = 5;

export interface SavedModels {
  readonly snapshots: Snapshot[];
  /** Why each file that someone named could not be read. */
  readonly unread: string[];
}

function worded({ origin: { path, flag }, reason }: Failure): string {
  return path === '' ? reason : `${flag ? `--${flag} ` : ''}${path}: ${reason}`;
}

function refusalOf(others: readonly OtherPiece[], failures: readonly Failure[]): InputError {
  const failure =
    failures.find(({ takenFor }) => takenFor === 'status') ?? failures.find(({ origin }) => !origin.isFound);
  if (failure) return new InputError(worded(failure));
  const [first] = others;
  if (!first || first.origin.isFound) {
    return new InputError('There is no Juju status among these files. Add the output of juju status --format=json.');
  }
  const what = { log: 'a log', kubectl: 'what kubectl printed', evidence: 'what another juju command printed' }[
    first.kind
  ];
  const reason = `This is ${what}, not a Juju status. Give the output of juju status with it.`;
  return new InputError(worded({ origin: first.origin, reason }));
}

function add(saved: Required<Saved>, piece: OtherPiece): void {
  switch (piece.kind) {
    case 'log':
      saved.logs.push(piece.records);
      break;
    case 'evidence':
      saved.evidence.push(piece.evidence);
      break;
    case 'kubectl':
      saved.kubectl.push(piece.file.of(saved.status.model.name));
  }
}

/** A damaged status in a folder may be of a model that has no other, so it is the one found file that is reported. */
function matters({ origin, takenFor }: Failure): boolean {
  return takenFor === 'status' || origin.isFound !== true;
}

/**
 * Each model is judged at `now`, or else at the newest time that its files show. `readAt` stands in for files that
 * have ages and no date. Throws an `InputError` if there is no model, or a file is not what its option says.
 */
export function savedModels(read: readonly (Piece | Failure)[], readAt: number, now?: string): SavedModels {
  const failures = read.filter((each) => 'reason' in each);
  const pieces = read.filter((each) => 'kind' in each);
  const others = pieces.filter((piece) => piece.kind !== 'status');
  const models = statusOfEachModel(pieces.filter((piece) => piece.kind === 'status'));
  if (models.length === 0) throw refusalOf(others, failures);

  const savedOf = perObject(({ status }: StatusPiece): Required<Saved> => ({
    status,
    kubectl: [],
    logs: [],
    evidence: [],
  }));
  for (const piece of others) {
    try {
      for (const owner of ownersOf(piece, models)) add(savedOf(owner), piece);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push({ origin: piece.origin, reason: error.message });
    }
  }
  const flagged = failures.find(({ origin }) => origin.flag);
  if (flagged) throw new InputError(worded(flagged));

  const reported = failures.filter(matters);
  const used = new Set<Origin>(pieces.map(({ origin }) => origin));
  const gaps = reported.slice(0, MAX_FAILURES_TOLD).map((failure) => `Not read: ${worded(failure)}`);
  const withGaps = ({ status, ...rest }: Saved): Saved => ({
    ...rest,
    status: gaps.length === 0 ? status : { ...status, gaps: [...(status.gaps ?? []), ...gaps] },
  });
  return {
    snapshots: models.map((each) => savedSnapshot(withGaps(savedOf(each)), readAt, now)),
    unread: reported.filter(({ origin }) => !origin.isFound && !used.has(origin)).map(worded),
  };
}
