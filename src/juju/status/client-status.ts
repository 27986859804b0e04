import * as z from 'zod';
import { parseShape } from '../../input/shape';
import { excerpt } from '../../input/text';
import { toUtc } from '../../input/time';
import { InputError } from '../../ports/input-error';
import type { Application, Machine, RemoteApplication, State, Status, Unit } from '../../snapshot/status';
import { votes } from '../../snapshot/status';
import { applicationOf } from '../../snapshot/units';
import {
  charmName,
  charmRevision,
  checkedStatus,
  endpointNames,
  given,
  isCharmUrl,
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
import { pairRelations, type PrintedEnd } from './pair-relations';
import { clientStorageSchema, fromClientStorage } from './storage';
import { takenAt } from './taken-at';

const text = z.string().nullish();

const stateSchema = z
  .object({ current: text, message: text, since: text, life: text, version: text, 'status-error': text })
  .nullish();

const unitSchema = z.object({
  'workload-status': stateSchema,
  'juju-status': stateSchema,
  leader: z.boolean().nullish(),
  machine: text,
  address: text,
  'public-address': text,
  'provider-id': text,
  'upgrading-from': text,
  'status-error': text,
  subordinates: mapSchema,
});

const machineSchema = z.object({
  'juju-status': stateSchema,
  'machine-status': stateSchema,
  'modification-status': stateSchema,
  'dns-name': text,
  'instance-id': text,
  ...placementShape,
  'controller-member-status': text,
  'status-error': text,
  containers: mapSchema,
});

/** A bare name before Juju 3.1.3. */
const relatedSchema = z.union([z.string(), z.object({ 'related-application': text, interface: text })]);

const common = {
  'application-status': stateSchema,
  relations: z.record(z.string(), z.array(relatedSchema).nullable()).nullish(),
  'status-error': text,
};

const applicationSchema = z.object({
  ...common,
  charm: text,
  'charm-name': text,
  'charm-rev': z.number().nullish(),
  'charm-channel': text,
  life: text,
  scale: z.number().nullish(),
  'endpoint-bindings': mapSchema,
  units: mapSchema,
});

const endpointsSchema = z.record(z.string(), z.object({ interface: text, role: text })).nullish();

const remoteSchema = z.object({
  ...common,
  url: text,
  endpoints: endpointsSchema,
});

const clientStatusSchema = z.object({
  model: z.object({ name: text, type: text, controller: text, version: text, 'model-status': stateSchema }).optional(),
  applications: z.record(z.string(), applicationSchema).nullable(),
  machines: mapSchema,
  'application-endpoints': z.record(z.string(), remoteSchema).nullish(),
  offers: z.record(z.string(), z.object({ application: text, endpoints: endpointsSchema })).nullish(),
  storage: clientStorageSchema.nullish(),
  controller: z.object({ timestamp: text }).nullish(),
});

type ClientStatus = z.infer<typeof clientStatusSchema>;

function toState(raw: z.infer<typeof stateSchema>, ownerFailure?: string | null): State {
  const failure = ownerFailure ?? raw?.['status-error'];
  if (failure) return unreadableState(failure);
  return { value: plainWord(raw?.current), message: raw?.message ?? '', since: toUtc(raw?.since) };
}

function unitsOf({ applications }: ClientStatus): Unit[] {
  const units: Unit[] = [];
  const visit: Visit<z.infer<typeof unitSchema>> = (name, raw, principal) => {
    if (!raw['juju-status'] && !raw['workload-status'] && !raw['status-error']) {
      throw new InputError(
        `Cannot read the status: the unit ${excerpt(name)} has no state. The input may be cut short.`,
      );
    }
    const from = given(raw['upgrading-from']);
    units.push({
      name,
      workload: toState(raw['workload-status'], raw['status-error']),
      agent: toState(raw['juju-status']),
      // No Juju client prints a unit's life, so its absence does not mean that the unit is alive.
      life: raw['juju-status']?.life ? toLife(raw['juju-status'].life) : undefined,
      leader: raw.leader ?? false,
      machine: given(raw.machine) ?? given(principal?.entry.machine),
      principal: principal?.name,
      providerId: given(raw['provider-id']),
      address: given(raw.address) ?? given(raw['public-address']),
      upgradingFrom: from && isOtherCharm(from, applications?.[applicationOf(name)]) ? from : undefined,
      agentVersion: given(raw['juju-status']?.version),
    });
  };
  eachUnit(applications, unitSchema, visit);
  return units;
}

/** Old controllers say that every subordinate is upgrading, from the charm that its application has. */
function isOtherCharm(url: string, application: z.infer<typeof applicationSchema> | undefined): boolean {
  return (
    url !== application?.charm &&
    !url.endsWith(`/${application?.['charm-name'] ?? ''}-${application?.['charm-rev'] ?? ''}`)
  );
}

function machinesOf(status: ClientStatus): Machine[] {
  const machines: Machine[] = [];
  const visit: Visit<z.infer<typeof machineSchema>> = (id, raw) => {
    const { 'modification-status': modification, 'controller-member-status': vote } = raw;
    const own = toState(raw['juju-status'], raw['status-error']);
    const agent = modification ? machineAgent(own, toState(modification)) : own;
    machines.push({
      id,
      agent,
      instance: toState(raw['machine-status']),
      instanceId: toInstanceId(raw['instance-id']),
      ...toPlacement(raw),
      life: toLife(raw['juju-status']?.life),
      address: given(raw['dns-name']),
      agentVersion: given(raw['juju-status']?.version),
      vote: vote ? votes.find((each) => each === vote) : undefined,
    });
  };
  eachMachine(status.machines, machineSchema, visit);
  return machines;
}

function toApplication(name: string, raw: z.infer<typeof applicationSchema>, onKubernetes: boolean): Application {
  const charm = raw.charm ?? '';
  return {
    name,
    charm: given(raw['charm-name']) ?? given(charmName(charm)),
    charmUrl: isCharmUrl(charm) ? charm : undefined,
    channel: given(raw['charm-channel']),
    revision: raw['charm-rev'] ?? charmRevision(charm),
    status: toState(raw['application-status'], raw['status-error']),
    life: toLife(raw.life),
    scale: onKubernetes && !raw['status-error'] ? (raw.scale ?? 0) : undefined,
    endpoints: endpointNames(raw['endpoint-bindings']),
    units: [],
  };
}

function toRemote(name: string, raw: z.infer<typeof remoteSchema>): RemoteApplication {
  const endpoints = Object.entries(raw.endpoints ?? {}).map(([key, endpoint]) => ({ ...endpoint, name: key }));
  return {
    name,
    url: given(raw.url),
    status: toState(raw['application-status'], raw['status-error']),
    endpoints: raw.endpoints ? remoteEndpoints(endpoints) : undefined,
  };
}

function relationEnds([application, raw]: [string, z.infer<typeof remoteSchema>]): PrintedEnd[] {
  return Object.entries(raw.relations ?? {}).flatMap(([name, related]) => {
    const own = raw.endpoints?.[name];
    return (related ?? []).map((each) => ({
      application,
      name,
      far: typeof each === 'string' ? each : (each['related-application'] ?? ''),
      interface: given(typeof each === 'string' ? own?.interface : each.interface),
      role: toRole(own?.role),
    }));
  });
}

/** What `juju status` prints as JSON or YAML. */
export function fromClientStatus(raw: unknown): Status {
  const status = parseShape(clientStatusSchema, raw, 'the status');
  const local = Object.entries(status.applications ?? {});
  const remote = Object.entries(status['application-endpoints'] ?? {});
  const machines = machinesOf(status);
  const type = toModelType(status.model?.type) ?? (machines.length > 0 ? 'iaas' : undefined);
  const modelState = status.model?.['model-status'] ? toState(status.model['model-status']) : undefined;
  const applications = withUnits(
    local.map(([name, each]) => toApplication(name, each, type === 'caas')),
    unitsOf(status),
  );
  return checkedStatus({
    model: {
      name: given(status.model?.name),
      controller: given(status.model?.controller),
      type,
      version: given(status.model?.version),
      status: modelState,
    },
    takenAt: takenAt(newestChange(modelState, applications, machines), status.controller?.timestamp ?? ''),
    applications,
    machines: status.machines === undefined ? undefined : machines,
    relations: pairRelations([...local, ...remote].flatMap(relationEnds)),
    remoteApplications: remote.map(([name, each]) => toRemote(name, each)),
    offers: knownOffers(
      Object.entries(status.offers ?? {}).flatMap(([name, { application, endpoints }]) =>
        application ? [offerOf(name, application, endpoints)] : [],
      ),
    ),
    storage: status.storage ? fromClientStorage(status.storage) : undefined,
  });
}
