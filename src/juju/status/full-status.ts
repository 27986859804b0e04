import * as z from 'zod';
import { isRecord, parseShape } from '../../input/shape';
import { toUtc } from '../../input/time';
import type { Application, Machine, Relation, RemoteApplication, State, Status, Unit } from '../../snapshot/status';
import { applicationOf } from '../../snapshot/units';
import {
  charmName,
  charmRevision,
  checkedStatus,
  endpointNames,
  given,
  machineAgent,
  newestChange,
  plainWord,
  remoteEndpoints,
  placementShape,
  toInstanceId,
  toPlacement,
  toLife,
  toModelType,
  toRole,
  unreadableState,
  withUnits,
} from './assemble';
import { knownOffers, offerOf } from './assemble';
import { eachMachine, eachUnit, mapSchema, type Visit } from './nested';
import { fromFullStorage, fullStorageSchema } from './storage';

const text = z.string().nullish();
const err = z.object({ message: text }).nullish();

const stateSchema = z.object({
  status: text,
  info: text,
  since: text,
  life: text,
  version: text,
  data: mapSchema,
  err,
});

const unitSchema = z.object({
  'workload-status': stateSchema,
  'agent-status': stateSchema,
  leader: z.boolean().nullish(),
  machine: text,
  charm: text,
  address: text,
  'public-address': text,
  'provider-id': text,
  subordinates: mapSchema,
});

const machineSchema = z.object({
  'agent-status': stateSchema,
  'instance-status': stateSchema.nullish(),
  'instance-id': text,
  ...placementShape,
  'dns-name': text,
  jobs: z.array(z.string()).nullish(),
  'has-vote': z.boolean().nullish(),
  'wants-vote': z.boolean().nullish(),
  'modification-status': stateSchema.nullish(),
  containers: mapSchema,
});

const applicationSchema = z.object({
  charm: text,
  'charm-channel': text,
  life: text,
  status: stateSchema.nullish(),
  /** The wanted scale, under this key in every version. */
  int: z.number().nullish(),
  'endpoint-bindings': mapSchema,
  units: mapSchema,
  err,
});

const relationSchema = z.object({
  id: z.number().nullish(),
  interface: text,
  endpoints: z.array(z.object({ application: z.string(), name: text, role: text })).nullish(),
  status: stateSchema.nullish(),
});

const remoteSchema = z.object({
  'offer-url': text,
  status: stateSchema.nullish(),
  endpoints: z.array(z.object({ name: z.string(), role: text, interface: text })).nullish(),
  err,
});

const offerSchema = z.object({
  'application-name': text,
  endpoints: z.record(z.string(), z.object({ interface: text, role: text })).nullish(),
});

const fullStatusSchema = z.object({
  model: z.object({ name: text, type: text, version: text, 'model-status': stateSchema.nullish() }),
  applications: z.record(z.string(), applicationSchema).nullable(),
  machines: mapSchema,
  relations: z.array(relationSchema).nullish(),
  'remote-applications': z.record(z.string(), remoteSchema).nullish(),
  offers: z.record(z.string(), offerSchema).nullish(),
  storage: fullStorageSchema.nullish(),
  'controller-timestamp': text,
});

type FullStatus = z.infer<typeof fullStatusSchema>;
type RawState = z.infer<typeof stateSchema>;

function toState(raw: RawState | null | undefined, failure = raw?.err): State {
  if (failure) return unreadableState(failure.message ?? '');
  return { value: plainWord(raw?.status), message: raw?.info ?? '', since: toUtc(raw?.since) };
}

function toRelation(raw: z.infer<typeof relationSchema>): Relation {
  return {
    interface: given(raw.interface),
    endpoints: (raw.endpoints ?? []).map(({ application, name, role }) => ({
      application,
      name: given(name),
      role: toRole(role),
    })),
    status: raw.status?.status ? toState(raw.status) : undefined,
  };
}

/** Adds the far end of a failed relation hook to its message, as the client does. */
function toWorkload(unit: string, raw: RawState, relations: ReadonlyMap<unknown, Relation>): State {
  const state = toState(raw);
  const id = raw.data?.['relation-id'];
  if (state.value !== 'error' || id === undefined) return state;
  const far = relations.get(id)?.endpoints.find(({ application }) => application !== applicationOf(unit));
  return far?.name ? { ...state, message: `${state.message} for ${far.application}:${far.name}` } : state;
}

function unitsOf({ applications }: FullStatus, relations: ReadonlyMap<unknown, Relation>): Unit[] {
  const units: Unit[] = [];
  const visit: Visit<z.infer<typeof unitSchema>> = (name, raw, principal) => {
    // Old controllers compare a subordinate's charm with its principal's, so it is set with no upgrade under way.
    const isUpgrading = raw.charm !== applications?.[applicationOf(name)]?.charm;
    units.push({
      name,
      workload: toWorkload(name, raw['workload-status'], relations),
      agent: toState(raw['agent-status']),
      life: toLife(raw['agent-status'].life),
      leader: raw.leader ?? false,
      machine: given(raw.machine) ?? given(principal?.entry.machine),
      principal: principal?.name,
      providerId: given(raw['provider-id']),
      address: given(raw.address) ?? given(raw['public-address']),
      upgradingFrom: isUpgrading ? given(raw.charm) : undefined,
      agentVersion: given(raw['agent-status'].version),
    });
  };
  eachUnit(applications, unitSchema, visit);
  return units;
}

function voteOf({ jobs, 'has-vote': has, 'wants-vote': wants }: z.infer<typeof machineSchema>): Machine['vote'] {
  if (!jobs?.includes('JobManageModel')) return undefined;
  if (has) return wants ? 'has-vote' : 'removing-vote';
  return wants ? 'adding-vote' : 'no-vote';
}

function machinesOf(status: FullStatus): Machine[] {
  const machines: Machine[] = [];
  const visit = (id: string, raw: z.infer<typeof machineSchema>): void => {
    const agent = machineAgent(toState(raw['agent-status']), toState(raw['modification-status']));
    machines.push({
      id,
      agent,
      instance: toState(raw['instance-status']),
      instanceId: toInstanceId(raw['instance-id']),
      ...toPlacement(raw),
      life: toLife(raw['agent-status'].life),
      address: given(raw['dns-name']),
      agentVersion: given(raw['agent-status'].version),
      vote: voteOf(raw),
    });
  };
  eachMachine(status.machines, machineSchema, visit);
  return machines;
}

function toApplication(name: string, raw: z.infer<typeof applicationSchema>, onKubernetes: boolean): Application {
  return {
    name,
    charm: given(charmName(raw.charm ?? '')),
    charmUrl: given(raw.charm),
    channel: given(raw['charm-channel']),
    revision: charmRevision(raw.charm ?? ''),
    status: toState(raw.status, raw.err ?? undefined),
    life: toLife(raw.life),
    scale: onKubernetes && !raw.err ? (raw.int ?? 0) : undefined,
    endpoints: endpointNames(raw['endpoint-bindings']),
    units: [],
  };
}

function toRemote(name: string, raw: z.infer<typeof remoteSchema>): RemoteApplication {
  return {
    name,
    url: given(raw['offer-url']),
    status: toState(raw.status, raw.err ?? undefined),
    endpoints: raw.endpoints ? remoteEndpoints(raw.endpoints) : undefined,
  };
}

/** The reply to `Client.FullStatus`, with or without the envelope of the wire protocol. */
export function fromFullStatus(raw: unknown): Status {
  const status = parseShape(fullStatusSchema, isRecord(raw) && 'response' in raw ? raw.response : raw, 'the status');
  const { name, version, 'model-status': modelState } = status.model;
  const type = toModelType(status.model.type);
  const model = {
    name: given(name),
    type,
    version: given(version),
    status: modelState ? toState(modelState) : undefined,
  };
  const relations = (status.relations ?? []).map((each) => [each.id, toRelation(each)] as const);
  const applications = withUnits(
    Object.entries(status.applications ?? {}).map(([key, each]) => toApplication(key, each, type === 'caas')),
    unitsOf(status, new Map(relations)),
  );
  const machines = machinesOf(status);
  return checkedStatus({
    model,
    takenAt: toUtc(status['controller-timestamp']) ?? newestChange(model.status, applications, machines),
    applications,
    machines,
    relations: relations.map(([, relation]) => relation),
    remoteApplications: Object.entries(status['remote-applications'] ?? {}).map(([key, each]) => toRemote(key, each)),
    offers: knownOffers(
      Object.entries(status.offers ?? {}).flatMap(([key, { 'application-name': application, endpoints }]) =>
        application ? [offerOf(key, application, endpoints)] : [],
      ),
    ),
    storage: status.storage ? fromFullStorage(status.storage) : undefined,
  });
}
