import pLimit from 'p-limit';
import { HopError } from '../../ports/hop-error';
import { InputError } from '../../ports/input-error';
import type { Call } from '../../ports/models';
import type { Namespace } from '../../snapshot/cluster';
import type { History } from '../../snapshot/history';
import type { Model } from '../../snapshot/model';
import { movesSince, sideOf, trueHistory } from '../../snapshot/past-states';
import { ageOf, type Snapshot } from '../../snapshot/snapshot';
import type { State, Status, Unit } from '../../snapshot/status';
import { unitsOf } from '../../snapshot/statuses';
import { applicationOf } from '../../snapshot/units';
import { HOUR, MINUTE } from '../../text/time';
import { count, duration, listOf, quoted, unitRanges } from '../../text/wording';
import { collect, type Sources } from '../../collect/examine';
import { isUndated } from './state-words';
import { describeState, stepsOf, type HistoryEntry } from './unit-history';

export const DEFAULT_SPAN = 2 * HOUR;

/** Each history is a call to the controller. The other units show only their latest change. */
const MAX_HISTORIES = 12;
const HISTORIES_AT_ONCE = 6;

/** What every start of a pod brings. */
const ROUTINE_EVENTS = new Set([
  'Scheduled',
  'Pulling',
  'Pulled',
  'Created',
  'Started',
  'SuccessfulCreate',
  'SuccessfulAttachVolume',
  'AddedInterface',
]);

export interface Change extends HistoryEntry {
  /** Such as `db/0–2`, `machine 3` or `pod db-0`. */
  readonly subject: string;
}

/** The answer to `changes`. */
export interface Timeline {
  readonly since: string;
  /** Oldest first. */
  readonly changes: readonly Change[];
  /** What it may lack, a sentence each. */
  readonly notes: readonly string[];
}

const timeOf = (time: string | undefined): number => Date.parse(time ?? '') || 0;

function once(subject: string, at: string | undefined, what: string): Change[] {
  return at === undefined ? [] : [{ subject, at, what, count: 1, lastAt: at }];
}

function latest(subject: string, state: State | undefined): Change[] {
  return state && !isUndated(state) ? once(subject, state.since, describeState(state)) : [];
}

function beyondUnits({ model, machines = [], relations = [], remoteApplications }: Status): Change[] {
  return [
    ...latest('the model', model.status),
    ...machines.flatMap(({ id, agent, instance }) => [
      ...latest(`machine ${id}`, agent),
      ...latest(`instance of machine ${id}`, instance),
    ]),
    ...relations.flatMap(({ endpoints, status }) =>
      latest(`relation of ${listOf(endpoints.map((end) => end.application))}`, status),
    ),
    ...remoteApplications.flatMap(({ name, status }) => latest(`offer ${name}`, status)),
  ];
}

/** Pods remember their start and their last restart for longer than Kubernetes keeps the events. */
function inCluster({ pods = [], events = [] }: Namespace = {}): Change[] {
  const ofPods = pods.flatMap(({ name, createdAt, containers }) => [
    ...once(`pod ${name}`, createdAt, 'was created'),
    ...containers.flatMap(({ name: container, lastState: last }) =>
      once(`pod ${name}`, last?.finishedAt, `container ${container} ended (${last?.reason ?? 'no reason given'})`),
    ),
  ]);
  const ofEvents = events
    .filter(({ warning, reason }) => warning || !ROUTINE_EVENTS.has(reason))
    .flatMap(({ object, reason, message, count: times, lastAt }) =>
      once(`${object.kind.toLowerCase()} ${object.name}`, lastAt, `${reason}: ${quoted(message, 200)}`).map(
        (change) => ({ ...change, count: times }),
      ),
    );
  return [...ofPods, ...ofEvents];
}

/** What the units of one application did together is one change. */
function together(steps: readonly (HistoryEntry & { readonly unit: string })[]): Change[] {
  const groups: { step: HistoryEntry; units: string[] }[] = [];
  const open = new Map<string, (typeof groups)[number]>();
  for (const { unit, ...step } of steps.toSorted((a, b) => timeOf(a.at) - timeOf(b.at))) {
    const key = `${applicationOf(unit)} ${step.count} ${step.what}`;
    const group = open.get(key);
    if (group && timeOf(step.at) - timeOf(group.step.at) < MINUTE && group.units.at(-1) !== unit) {
      group.units.push(unit);
    } else {
      const fresh = { step, units: [unit] };
      groups.push(fresh);
      open.set(key, fresh);
    }
  }
  return groups.map(({ step, units }) => ({ subject: unitRanges(units), ...step }));
}

/** A unit whose two states are both older has done nothing since. Those in trouble come first, then the latest. */
function changedUnits(snapshot: Snapshot, since: string): Unit[] {
  const changedAt = ({ workload, agent }: Unit): number => Math.max(timeOf(workload.since), timeOf(agent.since));
  const wellLast = ({ workload }: Unit): number => Number(workload.value === 'active');
  return unitsOf(snapshot)
    .map(({ unit }) => unit)
    .filter((unit) => changedAt(unit) >= timeOf(since))
    .sort((a, b) => wellLast(a) - wellLast(b) || changedAt(b) - changedAt(a));
}

function undatedNotes(snapshot: Snapshot): string[] {
  const lost = unitsOf(snapshot).flatMap(({ unit }) => (isUndated(unit.agent) ? [unit.name] : []));
  const down = (snapshot.status.machines ?? []).flatMap(({ id, agent }) => (isUndated(agent) ? [`machine ${id}`] : []));
  const silent = listOf([...down, ...lost]);
  return silent === '' ? [] : [`Juju does not record when it lost contact with ${silent}.`];
}

/** An incident may have begun before the time that was asked about. */
function lastChangeNote(snapshot: Snapshot): string | undefined {
  const workloads = unitsOf(snapshot).flatMap(({ unit }) => latest(unit.name, unit.workload));
  const [last] = workloads.sort((a, b) => timeOf(b.at) - timeOf(a.at));
  const age = ageOf(snapshot, last?.at);
  return last && age !== undefined
    ? `A workload last changed ${duration(age)} ago: ${last.subject} ${last.what}`
    : undefined;
}

/** On Juju 4 a workload's time may be that of a repeat, so only a status that follows another one is a change. */
function stepsOfUnit(
  snapshot: Snapshot,
  { workload, agent }: Unit,
  history: History | undefined,
  since: string,
): HistoryEntry[] {
  const states = history?.states.length ? history.states : [workload, agent];
  const isWhole = states.some(({ value }) => value === 'allocating');
  const oldest = movesSince(snapshot) && !isWhole ? states.find((state) => sideOf(state) === 'workload') : undefined;
  const dated = states.map((state) => (state === oldest ? { ...state, since: new Date(0).toISOString() } : state));
  return stepsOf(
    dated.filter((state) => !isUndated(state)),
    since,
  );
}

/** What changed in a model in the last `span` milliseconds. Rejects if Juju cannot be read. */
export async function readTimeline(sources: Sources, model: Model, span: number, call: Call): Promise<Timeline> {
  const snapshot = await collect(sources, model, call);
  if (snapshot.now === undefined) {
    throw new InputError('A table has no dates, so it shows no changes. Add the output of juju status --format=json.');
  }
  const since = new Date(Date.parse(snapshot.now) - span).toISOString();
  const units = changedUnits(snapshot, since);
  const histories = await pLimit(HISTORIES_AT_ONCE).map(units.slice(0, MAX_HISTORIES), ({ name }) =>
    HopError.caught(sources.models.statusHistory(model, name, call)),
  );
  const read = new Map(
    units.flatMap(({ name }, index) => {
      const history = histories[index];
      return !history || history instanceof HopError ? [] : [[name, trueHistory(snapshot, name, history)] as const];
    }),
  );
  const cut = [...read].filter(([, { isCut, states }]) => isCut && timeOf(states[0]?.since) > timeOf(since));
  const steps = units.flatMap((unit) =>
    stepsOfUnit(snapshot, unit, read.get(unit.name), since).map((step) => ({ ...step, unit: unit.name })),
  );
  const changes = [...together(steps), ...beyondUnits(snapshot.status), ...inCluster(snapshot.namespace)]
    .filter(({ at }) => timeOf(at) >= timeOf(since))
    .sort((a, b) => timeOf(a.at) - timeOf(b.at));
  const failure = histories.find((history) => history instanceof HopError);
  const notes = [
    changes.length === 0 && !movesSince(snapshot) && lastChangeNote(snapshot),
    ...undatedNotes(snapshot),
    cut.length > 0 && `Only the latest states of ${unitRanges(cut.map(([name]) => name))} were read.`,
    units.length > MAX_HISTORIES &&
      `Of ${count(units.length - MAX_HISTORIES, 'more unit')}, only the latest state was read.`,
    failure && `Not every history could be read. ${failure.message}`,
    [...read.values()].find(({ gap }) => gap)?.gap,
    snapshot.clusterFailure,
    snapshot.namespace && 'Kubernetes keeps events for an hour, or less.',
  ];
  return { since, changes, notes: notes.filter((note) => typeof note === 'string') };
}
