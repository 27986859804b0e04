import { diagnose } from '../checks/diagnose';
import type { Check } from '../diagnosis/check';
import type { Diagnosis } from '../diagnosis/finding';
import type { Thresholds } from '../diagnosis/thresholds';
import type { Cluster } from '../ports/cluster';
import { HopError } from '../ports/hop-error';
import type { Call } from '../ports/models';
import type { Clock } from '../ports/runtime';
import type { Model } from '../snapshot/model';
import type { Snapshot } from '../snapshot/snapshot';
import { certificateLookups, deepSources } from './deep-look';
import { LookUps } from './look-ups';
import type { Readers } from './read-source';

/** However large a model is, its findings cost no more rounds of requests than this. */
const MAX_ROUNDS = 3;

export interface Sources extends Readers {
  readonly clock: Clock;
  readonly thresholds: Thresholds;
  /** Where the models are saved files: all that they hold of one. */
  readonly saved?: (model: Model) => Snapshot;
  /** What a watch remembers of a model, where one watches it. */
  readonly firstSeen?: (model: Model) => Promise<Snapshot['firstSeen']>;
  /** Made of the user's own rules. */
  readonly userChecks?: readonly Check[];
}

export interface ExamineOptions {
  /** Whether to read the log and the certificates though no finding asks for them. It does unless this is false. */
  readonly deep?: boolean;
}

export interface Examination {
  readonly snapshot: Snapshot;
  readonly diagnosis: Diagnosis;
}

async function readCluster(
  cluster: Cluster,
  model: Model,
  call: Call,
): Promise<Pick<Snapshot, 'namespace' | 'clusterFailure'>> {
  if (model.type !== 'caas') return {};
  const namespace = await HopError.caught(cluster.namespace(model, call));
  return namespace instanceof HopError ? { clusterFailure: namespace.message } : { namespace };
}

/** Rejects if Juju cannot be read. A cluster that cannot be read only makes the snapshot partial. */
export async function collect(sources: Sources, model: Model, call: Call): Promise<Snapshot> {
  const { models, cluster, clock, saved } = sources;
  if (saved) return saved(model);
  const [status, fromCluster, firstSeen] = await Promise.all([
    models.status(model, call),
    readCluster(cluster, model, call),
    sources.firstSeen?.(model),
  ]);
  return { now: new Date(clock.now()).toISOString(), model, status, firstSeen, ...fromCluster };
}

/** Checks a model, fetches what its findings ask for, and checks it again, until they ask for nothing new. */
export async function examine(
  sources: Sources,
  model: Model,
  call: Call,
  { deep = true }: ExamineOptions = {},
): Promise<Examination> {
  const judged = (snapshot: Snapshot): Examination => ({
    snapshot,
    diagnosis: diagnose(snapshot, sources.thresholds, sources.userChecks),
  });
  const lookUps = new LookUps(sources, model, call);
  const [first, withDeepSources] = await Promise.all([
    collect(sources, model, call),
    lookUps.ahead(deep && !sources.saved ? deepSources : []),
  ]);
  let examination = judged(withDeepSources(first));
  for (let round = 0; round < MAX_ROUNDS && !sources.saved; round++) {
    const lookups = [...(deep ? certificateLookups(examination.snapshot) : []), ...examination.diagnosis.lookups];
    const snapshot = await lookUps.round(examination.snapshot, lookups);
    if (snapshot === examination.snapshot) break;
    examination = judged(snapshot);
  }
  return examination;
}
