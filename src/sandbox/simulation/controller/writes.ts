import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { isAtLeast } from '../../../snapshot/version';
import { applyScale, destroyUnit, joinRelation, resolveFailure } from '../healing';
import { duringRetries } from '../over-time';
import { addRelation, findRelation, inferEnds, relationKey } from '../relations';
import { findUnit, unitTag, type SimApplication, type SimUnit } from '../state';
import type { Scene } from '../world';
import { cancelActions, enqueueOperation } from './actions';
import { bulk, JujuError } from './juju-error';
import { retryOnClient, retryOnMachineManager } from './provisioning';
import { charmRelation } from './reads';

// As in Go, a missing key is its zero value, however dangerous that is.
const text = z.string().default('');
const flag = z.boolean().default(false);
const number = z.int().default(0);
const list = <T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const relationParams = z.object({ endpoints: list(z.string()), 'relation-id': number });
const resolveParams = z.object({
  tags: z.object({ entities: list(z.object({ tag: text })) }).optional(),
  retry: flag,
  all: flag,
});
const destroyParams = z.object({ units: list(z.object({ 'unit-tag': text, force: flag, 'dry-run': flag })) });
const scaleParams = z.object({
  applications: list(z.object({ 'application-tag': text, scale: number, 'scale-change': number })),
});

const isJuju4 = ({ controller }: Scene): boolean => isAtLeast(controller.version, '4.0');

function unitOf({ model }: Scene, tag: string): { application: SimApplication; unit: SimUnit } {
  const [, application, id] = /^unit-(.+)-(\d+)$/.exec(tag) ?? [];
  if (application === undefined || id === undefined) throw new JujuError(`"${tag}" is not a valid unit tag`);
  const found = findUnit(model, tag);
  if (!found) throw new JujuError(`unit "${application}/${id}" not found`, 'not found');
  return found;
}

/** Juju 4 has its own words for these two refusals, and gives neither a code. */
function refuseAsJuju4({ model }: Scene, endpoints: string[]): void {
  const [one = '', other = ''] = endpoints;
  const adding = `adding relation between endpoints "${one}" and "${other}"`;
  if (!endpoints.every((end) => model.applications.some(({ name }) => name === end.split(':')[0]))) {
    const why = `no candidates for ${one} and ${other}: relation endpoint not found`;
    throw new JujuError(`${adding}: cannot relate endpoints "${one}" and "${other}": ${why}`);
  }
  const ends = inferEnds(model, endpoints);
  if (findRelation(model, ends)) {
    const why = `relation ${relationKey(ends)}: already exists`;
    throw new JujuError(`${adding}: cannot add relation "${one}", "${other}": ${why}`);
  }
}

function relate(scene: Scene, params: unknown): object {
  const { endpoints } = relationParams.parse(params);
  if (isJuju4(scene)) refuseAsJuju4(scene, endpoints);
  const ends = inferEnds(scene.model, endpoints);
  if (findRelation(scene.model, ends)) {
    const key = relationKey(ends);
    // From 2.9 to 3.6 only the code says what is wrong.
    const saysSo = !isAtLeast(scene.controller.version, '2.9');
    throw new JujuError(
      `cannot add relation "${key}": relation ${key}${saysSo ? ' already exists' : ''}`,
      'already exists',
    );
  }
  joinRelation(scene, addRelation(scene.model, ends, 'joining', scene.world.now()));
  return { endpoints: Object.fromEntries(ends.map((end) => [end.application, charmRelation(end.endpoint)])) };
}

function unrelate({ world, model }: Scene, params: unknown): object {
  const { endpoints, 'relation-id': id } = relationParams.parse(params);
  const ends = endpoints.length > 0 ? inferEnds(model, endpoints) : undefined;
  const relation = ends ? findRelation(model, ends) : model.relations.find((each) => each.id === id);
  if (!relation) throw new JujuError(`relation ${ends ? `"${relationKey(ends)}"` : id} not found`, 'not found');
  world.after(1 / 2, () => {
    model.relations = model.relations.filter((each) => each !== relation);
  });
  return {};
}

function resolve(scene: Scene, params: unknown): object {
  const { tags, retry, all } = resolveParams.parse(params);
  const failed = scene.model.applications.flatMap(({ units }) => units.filter(({ failure }) => failure));
  const targets = all ? failed.map(({ name }) => unitTag(name)) : (tags?.entities ?? []).map(({ tag }) => tag);
  return bulk(targets, (tag) => {
    const { application, unit } = unitOf(scene, tag);
    // Juju 4 names the unit by a UUID, which no other reply gives.
    const { failure } = duringRetries(scene, unit);
    if (!failure && isJuju4(scene))
      throw new JujuError(`resolving unit: checking unit "${randomUUID()}" status: unit is not in error state`);
    if (!failure) throw new JujuError(`unit "${unit.name}" is not in an error state`);
    if (failure.resolved) throw new JujuError(`cannot set resolved mode for unit "${unit.name}": already resolved`);
    resolveFailure(scene, application, unit, retry);
    return {};
  });
}

function destroy(scene: Scene, params: unknown): object {
  // Juju's wording is backwards: it is Kubernetes models that it refuses.
  if (scene.model.type === 'caas') {
    throw new JujuError('removing units on a non-container model not supported', 'not supported');
  }
  return bulk(destroyParams.parse(params).units, ({ 'unit-tag': tag, force, 'dry-run': dryRun }) => {
    const { application, unit } = unitOf(scene, tag);
    if (unit.principal !== undefined) throw new JujuError(`unit "${unit.name}" is a subordinate`);
    if (!dryRun || !isAtLeast(scene.controller.version, '3.0')) destroyUnit(scene, application, unit, force);
    return { info: {} };
  });
}

function scale(scene: Scene, params: unknown): object {
  if (scene.model.type !== 'caas') {
    throw new JujuError('scaling applications on a non-container model not supported', 'not supported');
  }
  return bulk(scaleParams.parse(params).applications, (request) => {
    const name = request['application-tag'].replace(/^application-/, '');
    const application = scene.model.applications.find((each) => each.name === name);
    if (!application) throw new JujuError(`application "${name}" does not exist`);
    const change = request['scale-change'];
    if (change === 0 && request.scale < 0) throw new JujuError('scale < 0 not valid');
    if (change !== 0 && request.scale !== 0) throw new JujuError('requesting both scale and scale-change not valid');
    const wanted = change === 0 ? request.scale : application.scale + change;
    if (wanted < 0) throw new JujuError('cannot remove more units than currently exist not valid');
    application.scale = wanted;
    applyScale(scene, application);
    return { info: { 'num-units': wanted } };
  });
}

export const modelWrites = new Map<string, (scene: Scene, params: unknown) => object>([
  ['Application.AddRelation', relate],
  ['Application.DestroyRelation', unrelate],
  ['Application.ResolveUnitErrors', resolve],
  ['Application.DestroyUnit', destroy],
  ['Application.ScaleApplications', scale],
  ['Action.EnqueueOperation', enqueueOperation],
  ['Action.Cancel', cancelActions],
  ['MachineManager.RetryProvisioning', retryOnMachineManager],
  ['Client.RetryProvisioning', retryOnClient],
]);
