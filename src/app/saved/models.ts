// From the pieces of any number of files to one snapshot for each model.
import type { SavedEvidence } from '../../juju/sources/reader';
import { InputError } from '../../ports/input-error';
import { groupBy, perObject } from '../../snapshot/collections';
import type { Snapshot } from '../../snapshot/snapshot';
import { statusOfLog } from './log-alone';
import { logsOf, type LogPiece } from './overlapping-logs';
import { ownersOf, type OtherPiece } from './owners';
import type { Failure, Origin, Piece } from './piece';
import { savedSnapshot, type Saved } from './snapshot';
import { statusOfEachModel, type StatusPiece } from './statuses';

const MAX_FAILURES_TOLD = 5;

export interface SavedModels {
  readonly snapshots: Snapshot[];
  /** The places among them of the models that `collect` saved only as evidence for others. */
  readonly evidenceOnly: ReadonlySet<number>;
  /** Why each file that someone named could not be read. */
  readonly unread: string[];
  /** The files of which something went into a snapshot, and what that first was. */
  readonly used: ReadonlyMap<Origin, Piece['kind']>;
}

function worded({ origin: { path, flag }, reason }: Failure): string {
  return path === '' ? reason : `${flag ? `--${flag} ` : ''}${path}: ${reason}`;
}

/** With no status, each model's logs stand in for one. Throws an `InputError` if they cannot. */
function modelsOfLogs(others: readonly OtherPiece[], failures: readonly Failure[]): StatusPiece[] {
  const failure =
    failures.find(({ takenFor }) => takenFor === 'status') ?? failures.find(({ origin }) => !origin.isFound);
  if (failure) throw new InputError(worded(failure));
  const logs = others.filter((piece) => piece.kind === 'log');
  const models = [...groupBy(logs, ({ model }) => model)].flatMap(([name, own]) => {
    const status = statusOfLog(logsOf(own).flat(), name);
    return status ? [{ kind: 'status', status, origin: own[0].origin } as const] : [];
  });
  if (models.length > 0) return models;
  const [first] = others;
  if (!first || first.origin.isFound) {
    throw new InputError(
      'There is no Juju status or log among these files. Add the output of juju status --format=json.',
    );
  }
  const what = {
    log: 'a log that names no unit',
    kubectl: 'what kubectl printed',
    evidence: 'what another command printed',
  };
  const reason = `This is ${what[first.kind]}, not a Juju status. Give the output of juju status with it.`;
  throw new InputError(worded({ origin: first.origin, reason }));
}

/** The pieces of one model, as they are gathered. */
interface Gathered extends Omit<Saved, 'logs'> {
  readonly evidence: SavedEvidence[];
  readonly logs: LogPiece[];
}

function add(gathered: Gathered, piece: OtherPiece): void {
  if (piece.kind === 'log') gathered.logs.push(piece);
  else if (piece.kind === 'evidence') gathered.evidence.push(piece.evidence);
  else gathered.kubectl.push(piece.file.of(gathered.status.model.name));
}

const isEvidenceOnly = ({ collected }: StatusPiece): boolean => collected?.isEvidenceOnly === true;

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
  const statuses = pieces.filter((piece) => piece.kind === 'status');
  const models = statuses.length > 0 ? statusOfEachModel(statuses) : modelsOfLogs(others, failures);

  const gatheredOf = perObject(({ status, collected }: StatusPiece): Gathered => ({
    status,
    collected: collected?.snapshot,
    kubectl: [],
    logs: [],
    evidence: [],
  }));
  const used = new Map<Origin, Piece['kind']>(statuses.map(({ origin }) => [origin, 'status']));
  for (const piece of others) {
    try {
      for (const owner of ownersOf(piece, models)) {
        add(gatheredOf(owner), piece);
        if (!used.has(piece.origin)) used.set(piece.origin, piece.kind);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push({ origin: piece.origin, reason: error.message });
    }
  }
  const flagged = failures.find(({ origin }) => origin.flag);
  if (flagged) throw new InputError(worded(flagged));

  const reported = failures.filter(matters);
  const gaps = reported.slice(0, MAX_FAILURES_TOLD).map((failure) => `Not read: ${worded(failure)}`);
  const toSaved = ({ status, logs, ...rest }: Gathered): Saved => ({
    ...rest,
    logs: logsOf(logs),
    status: gaps.length === 0 ? status : { ...status, gaps: [...(status.gaps ?? []), ...gaps] },
  });
  return {
    snapshots: models.map((each) => savedSnapshot(toSaved(gatheredOf(each)), readAt, now)),
    evidenceOnly: new Set(
      models.every(isEvidenceOnly) ? [] : models.flatMap((each, at) => (isEvidenceOnly(each) ? at : [])),
    ),
    unread: reported.filter(({ origin }) => !origin.isFound && !used.has(origin)).map(worded),
    used,
  };
}
