// The second pass: what the root causes asked for joins the snapshot.
import type { Lookup } from '../diagnosis/finding';
import type { Cluster } from '../ports/cluster';
import { HopError } from '../ports/hop-error';
import { MAX_LOG_UNITS, type Call, type Models } from '../ports/models';
import { eitherSignal } from '../ports/runtime';
import { charmsByApplication, charmUrlsOf } from '../snapshot/charms';
import { underlyingKinds } from '../snapshot/cluster';
import type { Model } from '../snapshot/model';
import type { Snapshot } from '../snapshot/snapshot';
import { SECOND } from '../text/time';

/** The report stands without a look-up, so it does not wait long for one. */
const LOOKUP_TIMEOUT_MS = 15 * SECOND;

export interface Readers {
  readonly models: Models;
  readonly cluster: Cluster;
  /** Whether a report on this model may quote its log. */
  readonly mayQuoteLog: (model: Model) => boolean;
}

type Source = keyof NonNullable<Snapshot['unread']>;

/** Adds one answer to a snapshot. */
type Addition = (snapshot: Snapshot) => Snapshot;

function unread(source: Source, reason: string | undefined): Addition {
  return (snapshot) =>
    reason === undefined ? snapshot : { ...snapshot, unread: { ...snapshot.unread, [source]: reason } };
}

async function attempt<T>(source: Source, read: Promise<T>, add: (value: T) => Addition): Promise<Addition> {
  const value = await HopError.caught(read);
  return value instanceof HopError ? unread(source, value.message) : add(value);
}

function* reads(
  readers: Readers,
  model: Model,
  first: Snapshot,
  lookups: readonly Lookup[],
  call: Call,
): Generator<Promise<Addition>> {
  const { models, cluster } = readers;
  const asks = (kind: Lookup['kind']): boolean => lookups.some((lookup) => lookup.kind === kind);

  const units = new Set(lookups.flatMap((lookup) => (lookup.kind === 'unit-log' ? lookup.unit : [])));
  if (units.size > 0) {
    const read = models.logRecords(model, [...units].slice(0, MAX_LOG_UNITS), call);
    yield attempt('log', read, ({ records, gap }) => (snapshot) => {
      return unread('log', gap)({ ...snapshot, log: { records, quotable: readers.mayQuoteLog(model) } });
    });
  }
  if (asks('charms')) {
    yield attempt('charms', models.charms(model, charmUrlsOf(first.status), call), (byUrl) => (snapshot) => {
      return { ...snapshot, charms: charmsByApplication(snapshot.status, byUrl) };
    });
  }
  for (const kind of model.type === 'caas' ? underlyingKinds.filter(asks) : []) {
    // A cluster that has just failed would only fail again, and as slowly.
    if (first.clusterFailure !== undefined) yield Promise.resolve(unread(kind, first.clusterFailure));
    else {
      yield attempt(kind, cluster.underlying(model, kind, call), (found) => (snapshot) => {
        if (kind === 'nodes') return { ...snapshot, nodes: found.nodes };
        return { ...snapshot, namespace: { ...snapshot.namespace, [kind]: found[kind] } };
      });
    }
  }
}

/**
 * Sends at most one request for each source, all at once. What cannot be read is named in `unread`. With nothing to
 * fetch, it gives back the same snapshot.
 */
export async function withLookups(
  readers: Readers,
  model: Model,
  first: Snapshot,
  lookups: readonly Lookup[],
  call: Call,
): Promise<Snapshot> {
  if (lookups.length === 0) return first;
  const signal = eitherSignal(call.signal, AbortSignal.timeout(LOOKUP_TIMEOUT_MS));
  const additions = await Promise.all(reads(readers, model, first, lookups, { ...call, signal }));
  return additions.reduce((snapshot, add) => add(snapshot), first);
}
