import type { Snapshot } from '../snapshot/snapshot';
import type { Machine } from '../snapshot/status';
import { machineNamed } from '../snapshot/statuses';
import { juju } from '../snapshot/commands';
import { listOf, shorten } from '../text/wording';
import { MAX_STEPS } from '../snapshot/fix-commands';
import { whyNotReprovision } from '../conditions/provisioning';
import { precheckByPrecondition, leftOver, NO_SUCH_STEP, none, stepOf, unknown } from './outcomes';
import type { Remedy } from './plan';
import { proofs } from './proof';

const named = (ids: readonly string[]): string =>
  `${ids.length === 1 ? 'machine' : 'machines'} ${listOf(ids, MAX_STEPS)}`;

const answerOf = ({ instance }: Machine): string => shorten(instance?.message || 'nothing', 300);

function applicationsOn({ status }: Snapshot, ids: readonly string[]): string[] {
  return status.applications
    .filter(({ units }) => units.some(({ machine }) => ids.includes(machine?.split('/')[0] ?? '')))
    .map(({ name }) => name);
}

export const retryProvisioning: Remedy = {
  propose(request, { snapshot }) {
    const asked = machineNamed(snapshot, request.machine);
    if (!asked) return none(`The model has no machine ${request.machine ?? ''} now.`);
    const obstacle = whyNotReprovision(asked);
    if (obstacle !== undefined) return none(obstacle);

    const alike = (snapshot.status.machines ?? []).filter(
      (each) => each.instance?.message === asked.instance?.message && whyNotReprovision(each) === undefined,
    );
    const ids = alike.slice(0, MAX_STEPS).map(({ id }) => id);
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Retry the provisioning of ${named(ids)}`,
        target: `${named(ids)}, with no instance${leftOver(alike.length)}`,
        steps: ids.map((machine) => stepOf(snapshot, { operation: 'retry-provisioning', machine })),
        first: `A retry only asks the cloud again. Its last answer was: ${answerOf(asked)}. Unless that has passed by itself, the quota, capacity, image or credential must have been mended.`,
        disturbs:
          'The cloud starts an instance for each machine, and the units placed there are installed. No running machine is touched.',
        success: 'Each machine has an instance, and its agent has started.',
        proof: proofs['retry-provisioning'],
        applications: applicationsOn(snapshot, ids),
        machines: ids,
        units: [],
        looks: 1,
        patienceMinutes: 20,
      },
    };
  },

  precheck({ steps }, step, { snapshot }) {
    const write = steps[step]?.write;
    if (write?.operation !== 'retry-provisioning') return NO_SUCH_STEP;
    const machine = machineNamed(snapshot, write.machine);
    const isUnderWay = machine?.instance?.value === 'allocating' || machine?.instance?.value === 'running';
    return isUnderWay ? { kind: 'skip' } : precheckByPrecondition(write, snapshot);
  },

  verify({ machines: ids = [] }, { snapshot }) {
    const machines = ids.flatMap((id) => machineNamed(snapshot, id) ?? []);
    if (machines.length < ids.length) return unknown('A machine of the plan is no longer in the model.');
    const pending = machines.filter(({ agent }) => agent.value !== 'started');
    const failed = pending.find((machine) => whyNotReprovision(machine) === undefined);
    if (failed) {
      const next = 'Mend that in the cloud before another retry.';
      return {
        kind: 'not-yet',
        seen: `Machine ${failed.id} has no instance. The cloud's last answer: ${answerOf(failed)}.`,
        next,
      };
    }
    if (pending.length === 0) return { kind: 'fixed', seen: `Started, with an instance: ${named(ids)}.` };
    const starting = pending.map(({ id }) => id);
    const next = `Some clouds take longer. Follow it with: ${juju(snapshot, 'show-machine', ...starting)}`;
    return { kind: 'not-yet', seen: `Still starting: ${named(starting)}.`, next };
  },
};
