import * as z from 'zod';
import { unitTag } from '../../../snapshot/units';
import { isAtLeast } from '../../../snapshot/version';
import { duringRetries, setStatusesAgain } from '../over-time';
import { relationKey } from '../relations';
import type { SimApplication, SimMachine, SimModel, SimRelation, SimStatus, SimUnit } from '../state';
import { agentVersion, type Scene } from '../world';
import { between } from './facades';

/** Juju derives an application's status from the worst of its units'. */
const WORST_FIRST = ['error', 'blocked', 'waiting', 'maintenance', 'active', 'terminated', 'unknown'];

export function detailedStatus({ world }: Scene, { value, message, since }: SimStatus, more: object = {}): object {
  return { status: value, info: message, data: {}, since: world.iso(since), kind: '', version: '', life: '', ...more };
}

export function cloudOf({ model }: Scene): { cloud: string; region: string; provider: string } {
  return model.type === 'caas'
    ? { cloud: 'cloud-k8s', region: 'default', provider: 'kubernetes' }
    : { cloud: 'cloud-openstack', region: 'RegionOne', provider: 'openstack' };
}

export const revisionOf = (charm: string): number => Number(charm.slice(charm.lastIndexOf('-') + 1));

function lifeOf({ controller }: Scene, life = 'alive'): string {
  return life === 'alive' && !isAtLeast(controller.version, '4.0') ? '' : life;
}

function system({ controller: { version }, model }: Scene): object {
  return {
    ...between(version, '0', '3.0', { series: model.type === 'caas' ? 'kubernetes' : 'bionic' }),
    ...between(version, '2.9.35', undefined, { base: { name: 'ubuntu', channel: '20.04/stable' } }),
  };
}

/** A failed hook is the agent's error, but it is shown as the workload's. */
function shownWorkload({ controller }: Scene, { workload, failure }: SimUnit): SimStatus {
  if (!failure) return workload;
  const since = isAtLeast(controller.version, '4.0') ? workload.since : failure.since;
  return { value: 'error', message: `hook failed: "${failure.hook}"`, since };
}

/** While an action runs, the agent's status tells of that, and a failed hook does not show. */
function duringAction({ model }: Scene, unit: SimUnit): SimUnit {
  const action = model.actions.find((each) => each.unit === unit.name && each.status === 'running');
  if (!action || unit.agent.value === 'lost') return unit;
  const agent = { value: 'executing', message: `running action ${action.name}`, since: action.enqueuedAt };
  return { ...unit, agent, failure: undefined };
}

/** Each unit's subordinates, with their applications. */
type Subordinates = ReadonlyMap<string, (readonly [SimApplication, SimUnit])[]>;

function unitStatus(scene: Scene, application: SimApplication, actual: SimUnit, subordinates: Subordinates): object {
  const unit = duringAction(scene, duringRetries(scene, actual));
  const agent = unit.failure ? { value: 'idle', message: '', since: unit.failure.since } : unit.agent;
  const onPod = scene.model.type === 'caas';
  const beside = subordinates
    .get(unit.name)
    ?.map(([its, each]) => [each.name, unitStatus(scene, its, each, subordinates)] as const);
  // Early controllers compare a subordinate's charm with its principal's, and so always see an upgrade.
  const mistaken = unit.principal !== undefined && !isAtLeast(scene.controller.version, '2.9.19');
  return {
    'agent-status': detailedStatus(scene, agent, { version: agentVersion(scene), life: lifeOf(scene, unit.life) }),
    'workload-status': detailedStatus(scene, shownWorkload(scene, unit)),
    'workload-version': application.workloadVersion,
    machine: unit.principal === undefined ? (unit.machine ?? '') : '',
    'opened-ports': application.ports.length > 0 ? application.ports : null,
    'public-address': onPod ? '' : (unit.address ?? ''),
    charm: mistaken ? application.charm : '',
    subordinates: beside ? Object.fromEntries(beside) : null,
    leader: unit.leader || undefined,
    'provider-id': unit.providerId,
    address: onPod ? unit.address : undefined,
  };
}

function summary(scene: Scene, { units }: SimApplication): SimStatus {
  const shown = units.map((unit) => shownWorkload(scene, duringAction(scene, duringRetries(scene, unit))));
  const worst = WORST_FIRST.map((word) => shown.find(({ value }) => value === word)).find(Boolean);
  return worst ?? { value: 'unknown', message: '', since: scene.model.createdAt };
}

/** For each application, the applications on the far end of each of its endpoints. */
function relatedApplications(relations: readonly SimRelation[]): Map<string, Record<string, string[]>> {
  const related = new Map<string, Record<string, string[]>>();
  for (const { ends } of relations) {
    for (const end of ends) {
      const own = related.get(end.application) ?? {};
      (own[end.endpoint.name] ??= []).push((ends.find((other) => other !== end) ?? end).application);
      related.set(end.application, own);
    }
  }
  return related;
}

function applicationStatus(scene: Scene, application: SimApplication, subordinates: Subordinates): object {
  const { version } = scene.controller;
  const { charm, kind, units, endpoints, serviceUid } = application;
  const principals = units.flatMap(({ principal }) => principal?.split('/', 1) ?? []);
  const service = {
    int: application.scale || undefined,
    'provider-id': serviceUid,
    'public-address': `10.152.183.${Number.parseInt(serviceUid.slice(0, 2), 16)}`,
  };
  const unitEntry = (unit: SimUnit): [string, object] => [
    unit.name,
    unitStatus(scene, application, unit, subordinates),
  ];
  return {
    charm,
    ...system(scene),
    ...between(version, '0', '3.0', { 'charm-verion': '' }),
    ...between(version, '2.8', undefined, { 'charm-version': '' }),
    ...between(version, '2.9', undefined, { 'charm-channel': application.channel }),
    ...between(version, '3.0', undefined, { 'charm-rev': revisionOf(charm) }),
    ...between(version, '0', '4.0', { 'meter-statuses': null }),
    'charm-profile': '',
    exposed: false,
    life: lifeOf(scene),
    'can-upgrade-to': '',
    'subordinate-to': [...new Set(principals)],
    units: kind === 'subordinate' ? null : Object.fromEntries(units.map(unitEntry)),
    status: detailedStatus(scene, application.status ?? summary(scene, application)),
    'workload-version': application.workloadVersion,
    'endpoint-bindings': Object.fromEntries(['', ...endpoints.map(({ name }) => name)].map((name) => [name, 'alpha'])),
    ...(scene.model.type === 'caas' ? service : { 'public-address': '' }),
  };
}

/** Juju copies the offered application's status, for as long as there is one. */
function consumedOffer(scene: Scene, offer: NonNullable<SimModel['consumes']>[number], relations: object = {}): object {
  const model = scene.controller.models.find(({ name }) => name === offer.model);
  const application = model?.applications.find(({ name }) => name === offer.application);
  const removed = { value: 'terminated', message: 'offer has been removed', since: scene.world.now() };
  const status = model && application ? (application.status ?? summary({ ...scene, model }, application)) : removed;
  const provided = application?.endpoints.filter(({ role }) => role === 'provider') ?? [];
  return {
    'offer-url': `${(model ?? scene.model).owner}/${offer.model}.${offer.application}`,
    'offer-name': offer.name,
    endpoints: provided.map((endpoint) => ({ ...endpoint, limit: 0 })),
    life: lifeOf(scene),
    relations,
    status: detailedStatus(scene, status),
  };
}

function machineStatus(scene: Scene, { id, address, instanceId, agent, instance }: SimMachine): object {
  const hostname = `juju-${scene.model.uuid.slice(-6)}-${id}`;
  return {
    id,
    'agent-status': detailedStatus(scene, agent, { version: agentVersion(scene), life: lifeOf(scene) }),
    'instance-status': detailedStatus(scene, instance),
    'modification-status': detailedStatus(scene, { value: 'idle', message: '', since: scene.model.createdAt }),
    ...system(scene),
    ...between(scene.controller.version, '2.9', undefined, { hostname }),
    'dns-name': address,
    'ip-addresses': [address],
    'instance-id': instanceId ?? 'pending',
    'display-name': '',
    containers: {},
    constraints: 'cores=2 mem=4096M',
    hardware: 'arch=amd64 cores=2 mem=4096M root-disk=40960M availability-zone=nova',
    jobs: ['JobHostUnits'],
    'has-vote': false,
    'wants-vote': false,
  };
}

function relationStatus(
  scene: Scene,
  { id, ends, status }: SimRelation,
  subordinates: readonly SimApplication[],
): object {
  const contained = ends.some(({ endpoint }) => subordinates.some(({ endpoints }) => endpoints[0] === endpoint));
  return {
    id,
    key: relationKey(ends),
    interface: ends[0]?.endpoint.interface,
    scope: contained ? 'container' : 'global',
    endpoints: ends.map(({ application, endpoint: { name, role } }) => {
      return { application, name, role, subordinate: subordinates.some((each) => each.name === application) };
    }),
    status: detailedStatus(scene, status),
  };
}

function byPrincipal(applications: readonly SimApplication[]): Subordinates {
  const found = new Map<string, (readonly [SimApplication, SimUnit])[]>();
  for (const application of applications) {
    for (const unit of application.units) {
      const principal = unit.principal ?? '';
      found.set(principal, [...(found.get(principal) ?? []), [application, unit]]);
    }
  }
  return found;
}

export function modelStatus({ world, controller, model: { migration, createdAt } }: Scene): SimStatus {
  const since = isAtLeast(controller.version, '4.0') ? world.now() : (migration?.since ?? createdAt);
  if (!migration) return { value: 'available', message: '', since };
  return { value: 'busy', message: `migrating: ${migration.step}`, since };
}

function storageDetails({ world, model }: Scene): object[] | undefined {
  return model.storage?.map(({ id, unit, status }) => ({
    'storage-tag': `storage-${id.replace('/', '-')}`,
    'owner-tag': unit === undefined ? '' : unitTag(unit),
    kind: 2,
    status: { status: status.value, info: status.message, since: world.iso(status.since) },
    life: 'alive',
    persistent: true,
    attachments: unit === undefined ? undefined : { [unitTag(unit)]: { 'unit-tag': unitTag(unit), life: 'alive' } },
  }));
}

const statusParams = z.object({ 'include-storage': z.boolean().optional() }).optional();

export function fullStatus(scene: Scene, params?: unknown): object {
  const withStorage = statusParams.parse(params)?.['include-storage'] && isAtLeast(scene.controller.version, '3.0');
  const { world, controller, model } = scene;
  setStatusesAgain(scene);
  const subordinates = model.applications.filter(({ kind }) => kind === 'subordinate');
  const [beside, related] = [byPrincipal(subordinates), relatedApplications(model.relations)];
  const applicationEntry = (application: SimApplication): [string, object] => [
    application.name,
    { ...applicationStatus(scene, application, beside), relations: related.get(application.name) ?? {} },
  ];
  return {
    model: {
      name: model.name,
      type: model.type,
      'cloud-tag': cloudOf(scene).cloud,
      region: cloudOf(scene).region,
      version: agentVersion(scene),
      'available-version': '',
      'model-status': detailedStatus(scene, modelStatus(scene)),
      ...between(controller.version, '0', '4.0', { 'meter-status': { color: '', message: '' }, sla: 'unsupported' }),
    },
    machines: Object.fromEntries(model.machines.map((machine) => [machine.id, machineStatus(scene, machine)])),
    applications: Object.fromEntries(model.applications.map(applicationEntry)),
    'remote-applications': Object.fromEntries(
      (model.consumes ?? []).map((offer) => [offer.name, consumedOffer(scene, offer, related.get(offer.name))]),
    ),
    // Only a model's admins are shown its offers.
    offers: {},
    relations:
      model.relations.length > 0 ? model.relations.map((each) => relationStatus(scene, each, subordinates)) : null,
    'controller-timestamp': world.iso(world.now()),
    branches: {},
    storage: withStorage ? storageDetails(scene) : undefined,
  };
}
