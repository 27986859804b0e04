import type { Check } from '../diagnosis/check';
import type { Draft, Facts, Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { concatenated, groupBy, sortedNames, type Group } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Machine, Unit } from '../snapshot/status';
import { machineNamed, unitsOnMachine } from '../snapshot/statuses';
import { applicationOf } from '../snapshot/units';
import { listOf, quoted } from '../text/wording';
import { retryProvisioningButton } from './shared/buttons';
import { isOlder } from './shared/progress';
import { firstLines, machinesText, stateText } from './shared/sighting';
import { checkController } from './shared/unit-advice';

/** Fewer machines than this can all be down by chance. */
const MANY_MACHINES = 3;

type Account = Omit<Wording, 'evidence'>;

const wholeLosses = perSnapshot(
  ({ status }) =>
    new Set(
      status.applications.flatMap(({ name, units }) =>
        units.every(({ agent }) => agent.value === 'lost') ? name : [],
      ),
    ),
);

function hasFailed(snapshot: Snapshot, { agent, instance }: Machine, { agentStartMinutes }: Thresholds): boolean {
  if (instance?.value === 'provisioning error' || agent.value === 'down' || agent.value === 'error') return true;
  // A machine stops on its way out of the model, which should not take long.
  return agent.value === 'stopped' && isOlder(snapshot, agent.since, agentStartMinutes);
}

function neverCameUp({ instance }: Machine): boolean {
  return instance?.value === 'provisioning error' || instance?.value === 'pending';
}

function namesOf(machines: readonly Machine[]): string {
  return machinesText(machines.map(({ id }) => id));
}

const remedies = [
  [/no available machine|constraints|no instance type/i, 'Free or add a machine that fits, or relax the constraints'],
  [/quota|limit ?exceeded|exceeded .{0,30}limit/i, "Raise the cloud's quota, or free some of it"],
  [/no valid host|capacity/i, 'Wait for capacity, or choose another zone or instance type'],
  [/\bimages?\b|agent binaries/i, "Give the cloud an image and agent binaries for the machine's base and architecture"],
] as const;

function neededFor(refusal: string): string {
  const [, remedy = 'Mend the cause'] = remedies.find(([pattern]) => pattern.test(refusal.slice(0, 600))) ?? [];
  return `${remedy}, then try again`;
}

function unprovisioned(snapshot: Snapshot, roots: Group<Machine>, units: string): Account {
  const [{ id, instance }] = roots;
  // Juju retries machines but not containers.
  const retry = id.includes('/')
    ? {
        title: 'Mend the cause, then add a new unit in place of this one',
        commands: [juju(snapshot, 'show-machine', id)],
      }
    : {
        title: neededFor(instance?.message ?? ''),
        commands: [juju(snapshot, 'retry-provisioning', ...roots.slice(0, 50).map((each) => each.id))],
        button: retryProvisioningButton(roots),
      };
  return {
    summary: `${namesOf(roots)}: provisioning failed`,
    impact: units ? `${units} cannot start.` : 'No unit is placed there.',
    certainty: instance?.message ? 'shown' : 'unknown',
    cause: instance?.message ? `The cloud answered ${quoted(instance.message, 300)}` : 'The cloud did not deliver it.',
    advice: [retry],
  };
}

function unreachable(snapshot: Snapshot, roots: Group<Machine>, units: string): Account {
  const [{ id, agent, instance }] = roots;
  const service = `jujud-machine-${id.replaceAll('/', '-')}`;
  const cloud = instance?.message ? ` The cloud last reported ${quoted(instance.message)}.` : '';
  const look = {
    title: 'Check the instance in its cloud, and start it if it is off',
    commands: [juju(snapshot, 'show-machine', id)],
  };
  const restart = {
    title: 'If it is up, restart its agent',
    commands: [juju(snapshot, 'ssh', id, 'sudo', 'systemctl', 'restart', service)],
  };
  const wording = {
    summary: `${namesOf(roots)}: ${agent.value === 'error' ? 'in error' : agent.value}`,
    impact: units ? `Juju cannot manage ${units}, whose workload may be down too.` : 'No unit is placed there.',
    avoid: 'juju remove-machine --force: it discards the units, and the instance with its disks.',
  };
  if (roots.length > 1) {
    const cause = 'Every machine is down at once, which points to the controller or the network to it.';
    return { ...wording, cause, certainty: 'likely', advice: [checkController(snapshot), look] };
  }
  if (agent.value !== 'down') {
    const cause = `Its agent reports ${stateText(agent.message ? agent : { ...agent, message: instance?.message ?? '' })}.`;
    return { ...wording, cause, certainty: 'likely', advice: [{ ...look, title: 'Look at the machine' }] };
  }
  return {
    ...wording,
    cause: `Its agent does not answer.${cloud} Usual causes: the machine is off, its agent has stopped, or the network or a firewall keeps it from the controller.`,
    certainty: 'unknown',
    advice: [look, restart],
  };
}

/** Whether some application on these machines has no unit left in contact, on them or elsewhere. */
function isOutage(snapshot: Snapshot, units: readonly Unit[]): boolean {
  const principals = units.filter(({ agent, principal }) => agent.value === 'lost' && principal === undefined);
  return principals.some(({ name }) => wholeLosses(snapshot).has(applicationOf(name)));
}

function describe(
  snapshot: Snapshot,
  roots: Group<Machine>,
  machines: readonly Machine[],
  { units, applications }: Facts,
): Wording {
  const account = (neverCameUp(roots[0]) ? unprovisioned : unreachable)(snapshot, roots, listOf(units, 4));
  return {
    ...account,
    summary: applications.length > 0 ? `${account.summary}, affecting ${listOf(applications, 3)}` : account.summary,
    evidence: firstLines(
      machines.map(({ id, agent, instance }) => {
        const cloud = instance && stateText(instance);
        return `Machine ${id}: ${stateText(agent)}${cloud ? `; instance: ${cloud}` : ''}`;
      }),
    ),
  };
}

function draftOf(snapshot: Snapshot, roots: Group<Machine>, containers: readonly Machine[]): Draft {
  const machines = [...roots, ...containers];
  const units = concatenated(machines.map(({ id }) => unitsOnMachine(snapshot, id)));
  const names = sortedNames(units.map(({ name }) => name));
  const draft: Draft = {
    severity: isOutage(snapshot, units) ? 'critical' : 'warning',
    variety: neverCameUp(roots[0]) ? 'unprovisioned' : 'down',
    applications: sortedNames(names.map(applicationOf)),
    units: names,
    machines: machines.map(({ id }) => id),
    subjects: roots.map(({ id }) => ({ kind: 'machine', name: id })),
    word: () => describe(snapshot, roots, machines, draft),
  };
  return draft;
}

export const machineDown: Check = {
  id: 'machine-down',
  explanation: {
    finds: 'A machine or container whose agent is down, or that the cloud failed to provision.',
    matters: "Its units are lost or never start, even while their application's row reads active.",
    fix: 'Start the instance or its agent. After failed provisioning, mend the cause and run juju retry-provisioning.',
  },
  needs: ['machines'],
  find(snapshot, thresholds) {
    const machines = snapshot.status.machines ?? [];
    const failedHost = ({ id }: Machine): Machine | undefined => {
      const host = id.includes('/') ? machineNamed(snapshot, id.split('/')[0]) : undefined;
      return host && hasFailed(snapshot, host, thresholds) ? host : undefined;
    };
    // A container that still reports in shows that its host has lost only its agent.
    const containers = groupBy(
      machines.filter(({ agent }) => agent.value !== 'started'),
      failedHost,
    );
    const roots = machines.filter((each) => hasFailed(snapshot, each, thresholds) && !failedHost(each));
    const allDown = roots.length >= MANY_MACHINES && machines.every(({ agent }) => agent.value === 'down');
    const causeOf = (machine: Machine): string => {
      if (neverCameUp(machine)) return `refused ${machine.instance?.message ?? ''}`;
      return allDown ? 'all' : `down ${machine.id}`;
    };
    return [...groupBy(roots, causeOf).values()].map((group) =>
      draftOf(
        snapshot,
        group,
        group.flatMap((host) => containers.get(host) ?? []),
      ),
    );
  },
};
