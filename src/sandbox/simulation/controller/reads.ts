import * as z from 'zod';
import { isAtLeast } from '../../../snapshot/version';
import { attemptsOf, pastOf } from '../over-time';
import { findUnit, type SimEndpoint, type SimUnit } from '../state';
import { agentVersion, type Scene } from '../world';
import { between } from './facades';
import { cloudOf, detailedStatus, modelStatus, revisionOf } from './full-status';
import { bulk, JujuError } from './juju-error';

const charmParams = z.object({ url: z.string().default('') });

const historyRequest = z.object({
  historyKind: z.string().default(''),
  tag: z.string().default(''),
  filter: z.object({ size: z.number().nullish(), date: z.string().nullish(), delta: z.number().nullish() }).default({}),
});

const historyParams = z.object({ requests: z.array(historyRequest).default([]) });

const KINDS = { workload: 'workload', agent: 'juju-unit' };

export function charmRelation(endpoint: SimEndpoint, scope = 'global'): object {
  return { ...endpoint, optional: false, limit: 0, scope };
}

export function charmInfo({ model }: Scene, params: unknown): object {
  const { url } = charmParams.parse(params);
  const application = model.applications.find(({ charm }) => charm === url);
  if (!application) throw new JujuError(`charm "${url}" not found`, 'not found');
  const subordinate = application.kind === 'subordinate';
  const ofRole = (role: SimEndpoint['role']): object | undefined => {
    const scope = (each: SimEndpoint): string =>
      subordinate && each === application.endpoints[0] ? 'container' : 'global';
    const endpoints = application.endpoints.filter((each) => each.role === role);
    if (endpoints.length === 0) return undefined;
    return Object.fromEntries(endpoints.map((each) => [each.name, charmRelation(each, scope(each))]));
  };
  const name = url.slice(Math.max(url.lastIndexOf('/'), url.indexOf(':')) + 1, url.lastIndexOf('-'));
  const endpoints = { provides: ofRole('provider'), requires: ofRole('requirer'), peers: ofRole('peer') };
  const meta = { name, summary: name, description: `Runs ${name}.`, subordinate, ...endpoints };
  const specs = Object.entries(application.actions).map(([action, { parameters = [] }]) => {
    const properties = Object.fromEntries(parameters.map((each) => [each, { type: 'string' }]));
    return [action, { description: action, params: { type: 'object', properties } }] as const;
  });
  const actions = specs.length > 0 ? { specs: Object.fromEntries(specs) } : {};
  const config = Object.fromEntries((application.options ?? []).map((option) => [option, { type: 'string' }]));
  return { revision: revisionOf(url), url, config, meta, actions };
}

export function modelGet({ model: { name, retriesHooks } }: Scene): object {
  const retries = { value: retriesHooks ?? true, source: retriesHooks === undefined ? 'default' : 'model' };
  return { config: { name: { value: name, source: 'model' }, 'automatically-retry-hooks': retries } };
}

export function listBlocks({ model: { uuid, blocked } }: Scene): object {
  if (blocked === undefined) return {};
  return { results: [{ result: { id: '0', tag: `model-${uuid}`, type: 'BlockChange', message: blocked } }] };
}

function historyOf(scene: Scene, unit: SimUnit): SimUnit['history'] {
  const { history, workload, agent, failure, life } = unit;
  if (scene.model.logsLittle && isAtLeast(scene.controller.version, '4.0')) return [];
  const attempts = failure ? attemptsOf(scene, unit, failure) : [];
  // Juju erases a unit's history when it starts dying, so only a later failure shows.
  if (life !== 'alive') return attempts;
  const last = failure ? attempts : [pastOf(agent, 'agent')];
  return [...history, pastOf(workload, 'workload'), ...last].sort((one, other) => one.since - other.since);
}

function oneHistory(scene: Scene, { historyKind, tag, filter }: z.infer<typeof historyRequest>): object {
  const { world, model } = scene;
  const given = [filter.size, filter.date, filter.delta].filter(Boolean).length;
  if (given !== 1) {
    const problem = given === 0 ? 'missing filter parameters' : 'more than one of Size, Date and Delta';
    throw new JujuError(`cannot validate status history filter: ${problem} not valid`);
  }
  const unit = findUnit(model, tag)?.unit;
  if (!unit) {
    if (isAtLeast(scene.controller.version, '4.0')) return { history: { statuses: [] } };
    const name = tag.replace(/^unit-(.+)-(\d+)$/, '$1/$2');
    throw new JujuError(`fetching status history for "${tag}": unit "${name}" not found`, 'not found');
  }
  const earliest = filter.delta ? world.iso(world.now() - filter.delta / 1e6) : filter.date;
  const statuses = historyOf(scene, unit)
    .filter(({ of }) => historyKind === 'unit' || historyKind === KINDS[of])
    .filter(({ since }) => !earliest || Date.parse(world.iso(since)) >= Date.parse(earliest))
    .slice(-(filter.size ?? 0))
    .map((status) => {
      const hook = /^hook failed: "(.+)"$/.exec(status.message)?.[1];
      return detailedStatus(scene, status, { kind: KINDS[status.of], data: { hook } });
    });
  return { history: { statuses } };
}

export function statusHistory(scene: Scene, params: unknown): object {
  const { requests } = historyParams.parse(params);
  const tooMany = requests.length > 1 && isAtLeast(scene.controller.version, '4.0');
  const answer = (request: z.infer<typeof historyRequest>): object => {
    if (tooMany) throw new JujuError('multiple requests', 'not supported');
    return oneHistory(scene, request);
  };
  return bulk(requests, answer, { history: { statuses: null } });
}

function identity({ model: { name, uuid, type, owner } }: Scene, facadeVersion: number): object {
  return { name, uuid, type, ...(facadeVersion >= 11 ? { qualifier: owner } : { 'owner-tag': `user-${owner}` }) };
}

export function listModels(scenes: readonly Scene[], facadeVersion: number): object {
  const models = scenes.map((scene) => ({ model: identity(scene, facadeVersion), 'last-connection': null }));
  return { 'user-models': models.length > 0 ? models : null };
}

export function listModelSummaries(scenes: readonly Scene[], facadeVersion: number, access: string): object {
  return bulk(scenes, (scene) => {
    const { world, controller, model } = scene;
    const { cloud, region, provider } = cloudOf(scene);
    const { value, message, since } = modelStatus(scene);
    const counts = [
      { entity: 'machines', count: model.machines.length },
      { entity: 'units', count: model.applications.reduce((sum, { units }) => sum + units.length, 0) },
    ];
    const result = {
      ...identity(scene, facadeVersion),
      'controller-uuid': controller.uuid,
      'is-controller': model.name === 'controller',
      'provider-type': provider,
      'cloud-tag': cloud,
      'cloud-region': region,
      life: 'alive',
      status: { status: value, info: message, since: world.iso(since) },
      migration: model.migration && { status: model.migration.step, start: world.iso(model.migration.startedAt) },
      'user-access': access,
      'last-connection': null,
      counts: counts.filter(({ count }) => count > 0),
      'agent-version': agentVersion(scene),
      ...between(controller.version, '0', '4.0', { sla: { level: 'unsupported', owner: '' } }),
    };
    return { result };
  });
}
