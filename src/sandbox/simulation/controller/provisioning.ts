import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { isAtLeast } from '../../../snapshot/version';
import { setStatus } from '../over-time';
import type { SimMachine } from '../state';
import type { Scene } from '../world';
import { bulk, JujuError } from './juju-error';

const machinesParams = z.object({ machines: z.array(z.string()).default([]) });
const entitiesParams = z.object({ entities: z.array(z.object({ tag: z.string().default('') })).default([]) });

function provision(scene: Scene, machine: SimMachine): void {
  const { world, model } = scene;
  const { agent, instance } = machine;
  const state = (value: string, message = ''): SimMachine['agent'] => ({ value, message, since: world.now() });
  Object.assign(machine, { agent: state('pending'), instance: state('allocating') });
  world.after(1 / 3, () => {
    if (machine.provisioning !== 'passes') {
      Object.assign(machine, {
        agent: state(agent.value, agent.message),
        instance: state(instance.value, instance.message),
      });
      return;
    }
    Object.assign(machine, { instanceId: randomUUID(), agent: state('started'), instance: state('running', 'ACTIVE') });
    for (const { units, ready } of model.applications) {
      for (const unit of units.filter((each) => each.machine === machine.id)) {
        setStatus(scene, unit, 'agent', 'idle');
        setStatus(scene, unit, 'workload', 'active', ready);
      }
    }
  });
}

/** It only marks the error as transient. The provisioner then passes over a container, or a machine with an instance. */
function retry(scene: Scene, tag: string): object {
  const machine = scene.model.machines.find(({ id }) => `machine-${id.replaceAll('/', '-')}` === tag);
  if (!machine) return {};
  const { id, instance, instanceId } = machine;
  if (instance.value !== 'provisioning error' && instance.value !== 'error') {
    throw new JujuError(`machine ${id} is not in an error state (${instance.value})`);
  }
  instance.since = scene.world.now();
  if (instanceId !== undefined || id.includes('/')) return {};
  scene.world.after(1 / 3, () => {
    provision(scene, machine);
  });
  return {};
}

function requireFacade({ controller }: Scene, facade: 'Client' | 'MachineManager'): void {
  if (isAtLeast(controller.version, '2.9.33') === (facade === 'MachineManager')) return;
  throw new JujuError(`no such request - method ${facade}.RetryProvisioning is not implemented`, 'not implemented');
}

/** Its results list only the failures. */
export function retryOnMachineManager(scene: Scene, params: unknown): object {
  requireFacade(scene, 'MachineManager');
  const { results } = bulk(machinesParams.parse(params).machines, (tag) => retry(scene, tag));
  const failures = results.filter((result) => 'error' in result);
  return { results: failures.length > 0 ? failures : null };
}

export function retryOnClient(scene: Scene, params: unknown): object {
  requireFacade(scene, 'Client');
  return bulk(entitiesParams.parse(params).entities, ({ tag }) => retry(scene, tag));
}
