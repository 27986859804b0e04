import * as z from 'zod';
import { isAtLeast } from '../../../snapshot/version';
import { canRunHooks } from '../healing';
import { setStatus } from '../over-time';
import { findUnit, unitTag, type SimAction, type SimApplication, type SimUnit } from '../state';
import type { Scene } from '../world';
import { bulk, JujuError } from './juju-error';

const NO_TIME = '0001-01-01T00:00:00Z';

const request = z.object({
  receiver: z.string().default(''),
  name: z.string().default(''),
  parameters: z.record(z.string(), z.unknown()).default({}),
});
const enqueueParams = z.object({ actions: z.array(request).default([]) });
const operationsParams = z.object({ units: z.array(z.string()).optional(), status: z.array(z.string()).optional() });
const entitiesParams = z.object({ entities: z.array(z.object({ tag: z.string().default('') })).default([]) });

function resultOf({ world }: Scene, { id, unit, name, status, message, output, enqueuedAt }: SimAction): object {
  const action = { tag: `action-${id}`, receiver: unitTag(unit), name };
  return { action, status, message, output, enqueued: world.iso(enqueuedAt), started: NO_TIME, completed: NO_TIME };
}

/** It runs beside a failed hook, but not behind one that is running, nor on an agent that is lost. */
function run(scene: Scene, application: SimApplication, unit: SimUnit, action: SimAction): void {
  const spec = application.actions[action.name];
  if (!spec || action.status !== 'pending') return;
  if (!canRunHooks(scene, application, unit) || unit.agent.value === 'executing') return;
  const fails = spec.fails ?? (spec.onlyOn === undefined || spec.onlyOn === unit.name ? undefined : 'Wrong unit');
  const output = { ...spec.output, 'return-code': 0 };
  Object.assign(action, fails === undefined ? { status: 'completed', output } : { status: 'failed', message: fails });
  if (fails !== undefined || !spec.mends) return;
  scene.world.after(1 / 3, () => {
    application.status = undefined;
    for (const each of application.units) setStatus(scene, each, 'workload', 'active', application.ready);
  });
}

function enqueueOne(scene: Scene, { receiver, name, parameters }: z.infer<typeof request>): SimAction {
  const { world, model } = scene;
  const found = findUnit(model, receiver);
  if (!found) throw new JujuError(`${receiver} not found`, 'not found');
  const { application, unit } = found;
  const spec = application.actions[name];
  if (!spec) throw new JujuError(`action "${name}" not defined on unit "${unit.name}"`);
  const unknown = Object.keys(parameters).find((key) => !spec.parameters?.includes(key));
  if (unknown !== undefined) throw new JujuError(`validation failed: additional property "${unknown}" is not allowed`);
  // Operations and their actions share one sequence.
  const id = String(2 * model.actions.length + 2);
  const action: SimAction = { id, unit: unit.name, name, status: 'pending', enqueuedAt: world.now() };
  model.actions.push(action);
  world.after(1 / 3, () => {
    run(scene, application, unit, action);
  });
  return action;
}

export function enqueueOperation(scene: Scene, params: unknown): object {
  const { version } = scene.controller;
  const operation = `operation-${2 * scene.model.actions.length + 1}`;
  const { actions } = enqueueParams.parse(params);
  const enqueue = (each: z.infer<typeof request>): object => {
    const action = enqueueOne(scene, each);
    return isAtLeast(version, '2.9.32') ? resultOf(scene, action) : { result: `action-${action.id}` };
  };
  // Juju 4 fails the whole call where earlier versions fail one action.
  return { operation, actions: isAtLeast(version, '4.0') ? actions.map(enqueue) : bulk(actions, enqueue).results };
}

function onActions(scene: Scene, params: unknown, act?: (action: SimAction) => void): object {
  return bulk(entitiesParams.parse(params).entities, ({ tag }) => {
    const action = scene.model.actions.find(({ id }) => `action-${id}` === tag);
    if (!action) throw new JujuError('id not found', 'not found');
    act?.(action);
    return resultOf(scene, action);
  });
}

export const readActions = (scene: Scene, params: unknown): object => onActions(scene, params);

export function listOperations(scene: Scene, params: unknown): object {
  const { units, status } = operationsParams.parse(params);
  const results = scene.model.actions
    .filter((action) => (units?.includes(action.unit) ?? true) && (status?.includes(action.status) ?? true))
    .map((action) => ({
      operation: `operation-${Number(action.id) - 1}`,
      status: action.status,
      actions: [resultOf(scene, action)],
    }));
  return results.length > 0 ? { results } : {};
}

export function cancelActions(scene: Scene, params: unknown): object {
  return onActions(scene, params, (action) => {
    if (action.status === 'pending') action.status = 'cancelled';
  });
}
