import type { Machine } from '../snapshot/status';
import { isLeaving } from '../snapshot/units';

/** Why `juju retry-provisioning` would do nothing for a machine, though Juju might accept the call. */
export function whyNotReprovision({ id, agent, instance, instanceId, life }: Machine): string | undefined {
  if (id.includes('/')) return `${id} is a container, and Juju retries only machines.`;
  if (isLeaving({ life })) return `Machine ${id} is being removed.`;
  if (instanceId !== undefined || agent.value === 'started') return `Machine ${id} has an instance already.`;
  const failed = instance?.value === 'provisioning error' || instance?.value === 'error';
  return failed ? undefined : `Machine ${id} has not failed to provision.`;
}
