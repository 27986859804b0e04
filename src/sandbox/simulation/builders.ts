import { randomUUID } from 'node:crypto';
import { DAY, HOUR, MINUTE } from '../../text/time';
import { knownCharms, type CharmSpec } from './charms';
import { modelOperatorPod, operatorPod, workloadPod, type PodCondition } from './pods';
import { addRelation, inferEnds } from './relations';
import type { HookFailure, Moment, SimApplication, SimEndpoint, SimModel, SimStatus, SimUnit } from './state';

type Words = readonly [value: string, message?: string];

export interface UnitSpec {
  /** Without it, the unit's place in the list. */
  number?: number;
  workload?: Words;
  agent?: Words;
  /** The age of its statuses, its failure and its pod. */
  since?: Moment;
  life?: SimUnit['life'];
  /** If no unit says so, the first that is alive leads. */
  leader?: boolean;
  failedHook?: string;
  retry?: HookFailure['retry'];
  /** `gone` leaves a provider id that names no pod; with `none` the unit never had one. */
  pod?: PodCondition | 'gone' | 'none';
  history?: SimUnit['history'];
}

type Behaviour =
  | 'waitsFor'
  | 'stuck'
  | 'afterInit'
  | 'needsRelation'
  | 'status'
  | 'actions'
  | 'options'
  | 'config'
  | 'sends'
  | 'issued'
  | 'code'
  | 'scale';

export interface ApplicationSpec extends CharmSpec, Partial<Pick<SimApplication, Behaviour>> {
  /** A number gives that many healthy units. A subordinate has one, like the first of these, per principal unit. */
  units?: number | UnitSpec[];
  /** Whether a podspec charm's operator mounts a volume claim. It does unless this is `false`. */
  operatorVolume?: boolean;
}

export interface ModelSpec extends Partial<
  Pick<
    SimModel,
    'uuid' | 'owner' | 'type' | 'version' | 'labels' | 'namespace' | 'createdAt' | 'log' | 'secrets' | 'retriesHooks'
  >
> {
  /** An application named as one of `knownCharms` starts from that charm. */
  applications?: Record<string, ApplicationSpec>;
  /** Each is `APPLICATION[:ENDPOINT] APPLICATION[:ENDPOINT]`. Peer relations are added for you. */
  relations?: string[];
}

const status = ([value, message = '']: Words, since: Moment): SimStatus => ({ value, message, since });

export const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** A dying unit whose pod went an hour ago. */
export function staleUnit(number: number, more: UnitSpec = {}): UnitSpec {
  const workload = ['terminated', 'unit stopped by the cloud'] as const;
  return { number, workload, life: 'dying', pod: 'gone', since: -HOUR, ...more };
}

/** A unit whose hook has waited ten minutes for the pod that is waiting for the hook. */
export function deadlockedUnit(more: UnitSpec = {}): UnitSpec {
  const agent = ['executing', 'running config-changed hook'] as const;
  return { workload: ['maintenance', 'Pod is starting'], agent, pod: 'init', since: -10 * MINUTE, ...more };
}

function addMachine(model: SimModel): { machine: string; address: string } {
  const number = model.machines.length;
  const [id, address] = [String(number), `10.5.${Math.floor(number / 200)}.${(number % 200) + 10}`];
  const agent = status(['started'], model.createdAt + 4 * MINUTE);
  const instance = status(['running', 'ACTIVE'], model.createdAt + MINUTE);
  model.machines.push({ id, address, instanceId: randomUUID(), agent, instance });
  return { machine: id, address };
}

/** Adds a unit with its machine or its pod. */
export function addUnit(model: SimModel, application: SimApplication, spec: UnitSpec = {}): SimUnit {
  const { number = application.units.length, since = model.createdAt + 5 * MINUTE, pod = 'ready' } = spec;
  const unit: SimUnit = {
    name: `${application.name}/${number}`,
    workload: status(spec.workload ?? ['active', application.ready], since),
    agent: status(spec.agent ?? ['idle'], since),
    life: spec.life ?? 'alive',
    leader: spec.leader ?? false,
    history: [...(spec.history ?? [])],
  };
  if (spec.failedHook !== undefined) unit.failure = { hook: spec.failedHook, since, retry: spec.retry ?? 'passes' };
  application.units.push(unit);
  if (application.kind === 'machine') return Object.assign(unit, addMachine(model));
  if (application.kind === 'subordinate' || pod === 'none') return unit;
  const made = workloadPod(application, unit.name, since - 10_000, pod === 'gone' ? 'ready' : pod);
  unit.providerId = application.stateful ? made.name : made.uid;
  if (pod === 'gone') return unit;
  model.pods.push(made);
  return Object.assign(unit, { address: made.address });
}

function endpointsOf({ provides, requires, peers }: CharmSpec): SimEndpoint[] {
  const ofRole = (role: SimEndpoint['role'], given: Record<string, string> = {}): SimEndpoint[] =>
    Object.entries(given).map(([name, kind]) => ({ name, role, interface: kind }));
  return [...ofRole('provider', provides), ...ofRole('requirer', requires), ...ofRole('peer', peers)];
}

const unitSpecs = ({ units = 1 }: ApplicationSpec): UnitSpec[] =>
  typeof units === 'number' ? Array.from({ length: units }, () => ({})) : units;

function addApplication(model: SimModel, name: string, spec: ApplicationSpec): void {
  const { kind = model.type === 'caas' ? 'podspec' : 'machine' } = spec;
  const application: SimApplication = {
    name,
    charm: spec.charm ?? (kind === 'sidecar' ? `ch:amd64/jammy/${name}-7` : `cs:${name}-7`),
    channel: spec.channel,
    kind,
    stateful: spec.stateful ?? kind === 'sidecar',
    endpoints: endpointsOf(spec),
    certificates: spec.certificates ?? 'legacy',
    ready: spec.ready ?? '',
    workloadVersion: spec.workloadVersion ?? '',
    image: spec.image ?? `example.com/${name}:stable`,
    ports: spec.ports ?? [],
    waitsFor: spec.waitsFor ?? [],
    stuck: spec.stuck,
    afterInit: spec.afterInit,
    needsRelation: spec.needsRelation,
    status: spec.status,
    actions: spec.actions ?? {},
    options: spec.options,
    config: spec.config,
    sends: spec.sends,
    issued: spec.issued,
    code: spec.code,
    scale: spec.scale ?? unitSpecs(spec).filter(({ life = 'alive' }) => life === 'alive').length,
    serviceUid: randomUUID(),
    units: [],
  };
  model.applications.push(application);
  if (kind === 'podspec') model.pods.push(operatorPod(name, model.createdAt, spec.operatorVolume ?? true));
  if (kind !== 'subordinate') for (const unit of unitSpecs(spec)) addUnit(model, application, unit);
  for (const endpoint of application.endpoints.filter(({ role }) => role === 'peer')) {
    addRelation(model, [{ application: name, endpoint }], 'joined', model.createdAt);
  }
}

/** A subordinate sits beside every unit of the applications on the other end of its first endpoint. */
function addSubordinates(model: SimModel, application: SimApplication, spec: UnitSpec | undefined): void {
  const hosts = model.relations
    .filter(({ ends }) => ends.some(({ endpoint }) => endpoint === application.endpoints[0]))
    .flatMap(({ ends }) => ends.map((end) => end.application));
  const principals = model.applications.filter((each) => each !== application && hosts.includes(each.name));
  for (const { name, machine, address } of principals.flatMap(({ units }) => units)) {
    Object.assign(addUnit(model, application, spec), { principal: name, machine, address });
  }
}

export function electLeader({ units }: SimApplication): void {
  const candidate = units.find(({ life }) => life === 'alive');
  if (candidate && !units.some(({ leader }) => leader)) candidate.leader = true;
}

/** A Kubernetes model of podspec charms, unless told otherwise, with the pods, machines and leaders that go with it. */
export function model(name: string, { applications = {}, relations = [], ...rest }: ModelSpec = {}): SimModel {
  const empty = {
    applications: [],
    machines: [],
    relations: [],
    pods: [],
    barePods: [],
    actions: [],
    events: [],
    log: [],
  };
  const defaults = {
    uuid: randomUUID(),
    owner: 'admin',
    type: 'caas',
    namespace: 'own',
    createdAt: -30 * DAY,
  } as const;
  const made: SimModel = { name, ...defaults, ...empty, ...rest };
  if (made.type === 'caas') made.pods.push(modelOperatorPod(made.createdAt));
  for (const [application, spec] of Object.entries(applications)) {
    const known = spec.charm === undefined ? knownCharms[application] : undefined;
    addApplication(made, application, { ...known, ...spec });
  }
  for (const names of relations) addRelation(made, inferEnds(made, names.split(' ')), 'joined', made.createdAt);
  for (const application of made.applications) {
    const [first] = unitSpecs(applications[application.name] ?? {});
    if (application.kind === 'subordinate') addSubordinates(made, application, first);
    electLeader(application);
  }
  return made;
}
