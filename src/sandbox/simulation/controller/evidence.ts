// What `read` on a model gives beyond its status: configuration, relation data, secrets and charms' archives.
import { createHash } from 'node:crypto';
import { zipSync } from 'fflate';
import * as z from 'zod';
import { isAtLeast } from '../../../snapshot/version';
import { findUnit, type RelationEnd, type SimApplication, type SimModel, type SimRelation } from '../state';
import type { Scene } from '../world';
import { bulk, JujuError, permissionDenied } from './juju-error';

const applicationParams = z.object({ application: z.string().default('') });
const configParams = z.object({ args: z.array(applicationParams).default([]) });
const unitsParams = z.object({ entities: z.array(z.object({ tag: z.string() })).default([]) });
const secretsParams = z.object({ 'show-secrets': z.boolean().default(false) });

function applicationIn({ applications }: SimModel, name: string): SimApplication {
  const application = applications.find((each) => each.name === name);
  if (!application) throw new JujuError(`application "${name}" not found`, 'not found');
  return application;
}

export function charmConfig({ model }: Scene, params: unknown): object {
  const { results } = bulk(configParams.parse(params).args, ({ application }) => {
    const { options = [], config = {} } = applicationIn(model, application);
    const settings = options.map((name) => {
      const value = config[name];
      const type = value?.startsWith('secret:') ? 'secret' : 'string';
      return [name, { description: name, type, source: value === undefined ? 'unset' : 'user', value }] as const;
    });
    return { config: Object.fromEntries(settings) };
  });
  return { Results: results };
}

function seenBy({ model, controller }: Scene, own: RelationEnd, { id, ends }: SimRelation): object {
  const far = ends.find((end) => end !== own) ?? own;
  const sentBy = ({ application, endpoint }: RelationEnd): NonNullable<SimApplication['sends']>[string] =>
    applicationIn(model, application).sends?.[endpoint.name] ?? {};
  const units = applicationIn(model, far.application).units.map(({ name, address }) => {
    const UnitData = { 'ingress-address': address, 'private-address': address, ...sentBy(far).unit };
    return [name, { InScope: true, UnitData }] as const;
  });
  return {
    'relation-id': id,
    endpoint: own.endpoint.name,
    'related-endpoint': far.endpoint.name,
    'cross-model': false,
    ApplicationData: sentBy(isAtLeast(controller.version, '4.0') ? own : far).application ?? {},
    'unit-relation-data': Object.fromEntries(units),
  };
}

export function unitsInfo(scene: Scene, params: unknown): object {
  if (!isAtLeast(scene.controller.version, '2.8.1')) {
    throw new JujuError('no such request - method Application.UnitsInfo is not implemented', 'not implemented');
  }
  return bulk(unitsParams.parse(params).entities, ({ tag }) => {
    const application = findUnit(scene.model, tag)?.application;
    if (!application) throw new JujuError(`unit "${tag}" not found`, 'not found');
    const seen = scene.model.relations.flatMap((relation) =>
      relation.ends.filter((end) => end.application === application.name).map((own) => seenBy(scene, own, relation)),
    );
    return { result: { tag, charm: application.charm, 'opened-ports': [], 'relation-data': seen } };
  });
}

export function listSecrets({ model }: Scene, params: unknown): object {
  if (secretsParams.parse(params)['show-secrets']) throw permissionDenied();
  const results = (model.secrets ?? []).map(({ id, label, owner, readers }) => ({
    uri: `secret:${id}`,
    label,
    'owner-tag': owner === undefined ? `model-${model.uuid}` : `application-${owner}`,
    'latest-revision': 1,
    access:
      readers.length === 0 ? undefined : readers.map((name) => ({ 'target-tag': `application-${name}`, role: 'view' })),
  }));
  return { results };
}

const hashOf = ({ charm }: SimApplication): string => createHash('sha256').update(charm).digest('hex');

export function charmOrigin({ model, controller }: Scene, params: unknown): object {
  // Before 4.0 this takes write access, so a reader must not depend on it.
  if (!isAtLeast(controller.version, '4.0')) throw permissionDenied();
  const application = applicationIn(model, applicationParams.parse(params).application);
  return { url: application.charm, 'charm-origin': { hash: hashOf(application) } };
}

/** The zip at a URL, which Juju 4 has moved. */
export function charmArchive({ model, controller }: Scene, { pathname, searchParams }: URL): Uint8Array | undefined {
  const isAt = (application: SimApplication): boolean =>
    isAtLeast(controller.version, '4.0')
      ? pathname.startsWith('/model-') && pathname.endsWith(`-${hashOf(application).slice(0, 7)}`)
      : pathname.endsWith('/charms') &&
        searchParams.get('url') === application.charm &&
        searchParams.get('file') === '*';
  const application = model.applications.find(isAt);
  if (!application) return undefined;
  const files = Object.entries({ 'metadata.yaml': `name: ${application.name}\n`, ...application.code });
  return zipSync(Object.fromEntries(files.map(([path, text]) => [path, Buffer.from(text)])));
}
