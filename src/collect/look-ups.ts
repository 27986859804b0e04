// What the findings ask for joins the snapshot, one round of requests at a time.
import { HopError } from '../ports/hop-error';
import type { Call } from '../ports/models';
import { eitherSignal } from '../ports/runtime';
import { groupBy, inTurns } from '../snapshot/collections';
import { withEvidence } from '../snapshot/evidence';
import type { Model } from '../snapshot/model';
import type { Snapshot, SourceName } from '../snapshot/snapshot';
import { isFromJuju, sourceNames, sources, type JujuSourceName, type Lookup, type Target } from '../snapshot/sources';
import { applicationOf } from '../snapshot/units';
import { SECOND } from '../text/time';
import { readSource, type Readers } from './read-source';

/** The report stands without a look-up, so it does not wait long for them. This is for all rounds together. */
const LOOKUP_TIMEOUT_MS = 15 * SECOND;

/** Adds one answer to a snapshot. */
type Addition = (snapshot: Snapshot) => Snapshot;

function withUnread(snapshot: Snapshot, source: SourceName, reason: string | undefined): Snapshot {
  return reason === undefined ? snapshot : { ...snapshot, unread: { ...snapshot.unread, [source]: reason } };
}

/** One unit of each application comes before a second of any, so that a round's room is not spent on one finding. */
function fairlyOrdered(lookups: readonly Lookup[]): Lookup[] {
  const groups = groupBy(lookups, (lookup) =>
    'unit' in lookup ? `${lookup.kind} ${applicationOf(lookup.unit)}` : lookup,
  );
  return inTurns(groups.values());
}

/** The look-ups of one look at one model. Nothing is asked for twice, and nothing of a source that has failed. */
export class LookUps {
  readonly #asked = new Set<string>();
  readonly #closed = new Set<SourceName>();
  #deadline: AbortSignal | undefined;

  constructor(
    private readonly readers: Readers,
    private readonly model: Model,
    private readonly call: Call,
  ) {}

  /**
   * Reads each source once, all at the same time. What cannot be read is named in `unread`. With nothing new to fetch,
   * it gives back the same snapshot.
   */
  async round(snapshot: Snapshot, lookups: readonly Lookup[]): Promise<Snapshot> {
    // What an earlier round had no room for stays unread, so that only a new lead costs another round.
    const fresh = fairlyOrdered(lookups.filter((lookup) => this.#isNew(JSON.stringify(lookup))));
    const reads = sourceNames.flatMap((source) => {
      const targets = this.#newTargets(source, snapshot, fresh);
      return targets.length === 0 ? [] : [this.#read(source, targets, snapshot.clusterFailure)];
    });
    return (await Promise.all(reads)).reduce((each, add) => add(each), snapshot);
  }

  /** For sources that are read for the whole model, and so need not wait for its status. Call it before any round. */
  async ahead(names: readonly JujuSourceName[]): Promise<Addition> {
    const additions = await Promise.all(names.map((source) => this.#read(source, [{}])));
    // The status of a large model can take longer than all the time that the rounds have.
    this.#deadline = undefined;
    return (snapshot) => additions.reduce((each, add) => add(each), snapshot);
  }

  #isNew(key: string): boolean {
    return this.#asked.size < this.#asked.add(key).size;
  }

  #newTargets(source: SourceName, snapshot: Snapshot, lookups: readonly Lookup[]): Target[] {
    if (this.#closed.has(source) || (!isFromJuju(source) && this.model.type !== 'caas')) return [];
    const targets: Target[] = [];
    for (const lookup of lookups) {
      for (const target of sources[source].targetsOf(lookup, snapshot)) {
        if (targets.length === sources[source].most) return targets;
        if (this.#isNew(`${source} ${JSON.stringify(target)}`)) targets.push(target);
      }
    }
    return targets;
  }

  async #read(source: SourceName, targets: readonly Target[], clusterFailure?: string): Promise<Addition> {
    // A cluster that has just failed would only fail again, and as slowly.
    if (!isFromJuju(source) && clusterFailure !== undefined) return (each) => withUnread(each, source, clusterFailure);
    const { readers, model, call } = this;
    const { waitMs } = sources[source];
    const deadline = eitherSignal(call.signal, (this.#deadline ??= AbortSignal.timeout(LOOKUP_TIMEOUT_MS)));
    const signal = waitMs === undefined ? deadline : eitherSignal(deadline, AbortSignal.timeout(waitMs));
    if (waitMs !== undefined) this.#closed.add(source);
    const read = await HopError.caught(readSource(readers, model, source, targets, { ...call, signal }));
    if (!(read instanceof HopError)) {
      return (each) => withUnread(withEvidence(each, read, readers.mayQuoteLog(model)), source, read.gap);
    }
    // Where logs are withheld on purpose, a model on which no finding asks for one can still be healthy.
    if (source === 'log' && read.failure.fault === 'forbidden' && !targets.some(({ unit }) => unit))
      return (each) => each;
    this.#closed.add(source);
    return (each) => withUnread(each, source, read.message);
  }
}
