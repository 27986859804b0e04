// Reads what `safe` needs, for Slack and the command line alike. It changes nothing.
import { collect, examine, type Sources } from '../../collect/examine';
import { LookUps } from '../../collect/look-ups';
import type { SafetyVerdict } from '../../conditions/safety-verdict';
import { HopError } from '../../ports/hop-error';
import type { Call } from '../../ports/models';
import { assessDrain, assessReboot, assessRollout, type Assessment, type Neighbours } from '../../safety/assess';
import {
  consumptionsByProvider,
  dependantsOf,
  dependantsThrough,
  mayBeFeltElsewhere,
  type Consumption,
  type Dependants,
} from '../../safety/dependants';
import { nodesCalled, podsOn } from '../../safety/drain';
import type { Order } from '../../safety/order';
import type { PlannedChange } from '../../safety/planned-change';
import type { Misfit, PlacedReason } from '../../safety/target';
import type { Model } from '../../snapshot/model';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Lookup } from '../../snapshot/sources';
import { SECOND } from '../../text/time';
import { OtherModels, type Surroundings } from './other-models';

interface Applications {
  readonly model: Model;
  readonly applications: readonly string[];
}

export interface Reason {
  readonly model: Model;
  readonly application?: string;
  readonly verdict: SafetyVerdict;
  readonly why: string;
  readonly commands: readonly string[];
  /** Who would feel it, where its service pauses. */
  readonly dependants: readonly Applications[];
  readonly possibleDependants: readonly Applications[];
}

export interface Safety extends PlannedChange {
  readonly model: Model;
  readonly verdict: SafetyVerdict;
  readonly reasons: readonly Reason[];
  readonly order?: Order;
  readonly notes: readonly string[];
}

/** What one question reads with. */
interface Inquiry {
  readonly sources: Sources;
  readonly model: Model;
  readonly others: OtherModels;
  readonly call: Call;
  /** Which model each of the other snapshots is of, since a saved one has only part of a name. */
  readonly models: Map<Snapshot, Model>;
}

/** Together they leave the bot time to answer. Consumers get less, since no verdict depends on them. */
const TIME_FOR_NEIGHBOURS = 25 * SECOND;
const TIME_FOR_CONSUMERS = 10 * SECOND;

const FOR_A_DRAIN: readonly Lookup[] = [{ kind: 'budgets' }, { kind: 'volumes' }];

const IF_FILTERED = 'This holds only if the status was saved with no filter, which its output cannot show.';

/** Saved files have no more to give. */
function lookUp(
  sources: Sources,
  model: Model,
  snapshot: Snapshot,
  lookups: readonly Lookup[],
  call: Call,
): Promise<Snapshot> {
  return sources.saved ? Promise.resolve(snapshot) : new LookUps(sources, model, call).round(snapshot, lookups);
}

async function statusOf({ saved, models }: Sources, model: Model, call: Call): Promise<Snapshot> {
  return saved?.(model) ?? { model, status: await models.status(model, call) };
}

/** Only a model with a pod on the nodes costs more than its list of pods. */
async function neighboursOn(
  { sources, others, models }: Inquiry,
  own: Snapshot,
  nodes: readonly string[],
): Promise<Neighbours> {
  const { results, unread } = await others.read<Snapshot | 'hidden'>(
    ({ type }) => type === 'caas',
    TIME_FOR_NEIGHBOURS,
    async (model, call) => {
      const namespace = await HopError.caught(sources.cluster.namespace(model, call));
      // A model that no known cluster holds is not on this one.
      if (namespace instanceof HopError && namespace.failure.fault === 'not-found') return [];
      if (namespace instanceof HopError) throw namespace;
      if (!sources.saved && podsOn({ namespace }, nodes).length === 0) return [];
      if (!others.around.mayLook(model)) return ['hidden'];
      const found = { now: own.now, ...(await statusOf(sources, model, call)), namespace, nodes: own.nodes };
      const snapshot = await lookUp(sources, model, found, FOR_A_DRAIN, call);
      models.set(snapshot, model);
      return [snapshot];
    },
  );
  return {
    snapshots: results.filter((each) => each !== 'hidden'),
    gaps: [
      ...unread.map((why) => `${why} More may run on the node.`),
      ...(results.includes('hidden') ? ['A model that you may not look at has pods on the node.'] : []),
    ],
  };
}

/** What `juju machines` prints reads as a status of machines that run nothing. Only a controller's are often so. */
function withDoubtOfBareMachines(snapshot: Snapshot): Snapshot {
  const { status } = snapshot;
  const { applications, machines = [], gaps = [] } = status;
  if (applications.length > 0 || machines.every(({ vote }) => vote !== undefined)) return snapshot;
  const gap = 'It lists machines and no application, so it may be only part of a status.';
  return { ...snapshot, status: { ...status, gaps: [...gaps, gap] } };
}

async function assess(inquiry: Inquiry, planned: PlannedChange): Promise<Assessment | Misfit> {
  const { sources, model, call } = inquiry;
  const { change, targets } = planned;
  if (change === 'refresh' || change === 'upgrade') {
    const { snapshot, diagnosis } = await examine(sources, model, call);
    const lookups = snapshot.charms ? [] : [{ kind: 'charms' } as const];
    return assessRollout(await lookUp(sources, model, snapshot, lookups, call), diagnosis, planned);
  }
  const lookups = [{ kind: 'nodes' } as const, ...(change === 'drain' ? FOR_A_DRAIN : [])];
  const snapshot = await lookUp(sources, model, await collect(sources, model, call), lookups, call);
  if (change === 'reboot') return assessReboot(sources.saved ? withDoubtOfBareMachines(snapshot) : snapshot, targets);
  const neighbours = snapshot.namespace?.pods
    ? await neighboursOn(inquiry, snapshot, nodesCalled(snapshot, targets))
    : { snapshots: [], gaps: [] };
  return assessDrain(snapshot, targets, neighbours);
}

interface Consumers {
  readonly of: (provider: Model) => readonly Consumption[];
  readonly notes: readonly string[];
}

/** Only a consumer's status tells of its offers, so each model that the asker may look at is read. */
async function readConsumers({ sources, model, others, models }: Inquiry): Promise<Consumers> {
  const { results, unread } = await others.read(
    (each) => others.around.mayLook(each),
    TIME_FOR_CONSUMERS,
    async (each, call) => {
      const snapshot = await statusOf(sources, each, call);
      models.set(snapshot, each);
      return [{ each, snapshot }];
    },
  );
  const known = [model, ...results.map(({ each }) => each)];
  const byProvider = consumptionsByProvider(
    results.map(({ snapshot }) => snapshot),
    known,
  );
  return {
    of: ({ uuid }) => byProvider.get(known.find((each) => each.uuid === uuid)) ?? [],
    notes: unread.map((why) => `${why} More may depend on what pauses.`),
  };
}

function reasonOf({ model: own, models }: Inquiry, placed: PlacedReason, consumers: Consumers | undefined): Reason {
  const { snapshot, application, verdict, why, commands = [], pauses } = placed;
  const model = models.get(snapshot) ?? own;
  const reason = { model, application, verdict, why, commands, dependants: [], possibleDependants: [] };
  if (!pauses || application === undefined) return reason;
  const here = dependantsOf(snapshot, application);
  const elsewhere = (consumers?.of(model) ?? []).map((consumption) => ({
    model: models.get(consumption.consumer) ?? own,
    ...dependantsThrough(consumption, snapshot, [application, ...here.certain]),
  }));
  const those = (kind: keyof Dependants): Applications[] =>
    [{ model, ...here }, ...elsewhere].flatMap((each) =>
      each[kind].length > 0 ? { model: each.model, applications: each[kind] } : [],
    );
  return { ...reason, dependants: those('certain'), possibleDependants: those('possible') };
}

/** Rejects with a `HopError` if the model itself cannot be read. */
export async function readSafety(
  sources: Sources,
  model: Model,
  planned: PlannedChange,
  around: Surroundings,
  call: Call,
): Promise<Safety | Misfit> {
  const inquiry = {
    sources,
    model,
    others: new OtherModels(model, around, call),
    call,
    models: new Map<Snapshot, Model>(),
  };
  const assessment = await assess(inquiry, planned);
  if ('problem' in assessment) return assessment;
  const { verdict, reasons, order, notes } = assessment;
  const consumers = reasons.some(mayBeFeltElsewhere) ? await readConsumers(inquiry) : undefined;
  return {
    change: planned.change,
    targets: planned.targets,
    model,
    verdict,
    reasons: reasons.map((reason) => reasonOf(inquiry, reason, consumers)),
    order,
    notes: [...(sources.saved && verdict === 'safe' ? [IF_FILTERED] : []), ...notes, ...(consumers?.notes ?? [])],
  };
}
