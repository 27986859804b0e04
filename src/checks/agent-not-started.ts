import type { Check } from '../diagnosis/check';
import type { Draft, Wording } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import type { Thresholds } from '../diagnosis/thresholds';
import { readMessage } from '../knowledge/messages';
import { isKubernetes } from '../snapshot/applications';
import type { Group } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import { lastChangeOf } from '../snapshot/episodes';
import { podBehind } from '../snapshot/pod-places';
import { isReady } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Machine, Unit } from '../snapshot/status';
import { machineNamed, statusOfUnit, unitsNotActiveAndIdle, unitsOf } from '../snapshot/statuses';
import { latest } from '../snapshot/times';
import { applicationOf } from '../snapshot/units';
import { quoted } from '../text/wording';
import { isOlder } from './shared/progress';
import { lasting, report, stateText, statusLines, whoIs, type Sighting } from './shared/sighting';
import { agentHome } from './shared/unit-advice';

type Match = Sighting & { readonly application: string; readonly unit: Unit; readonly since?: string };

/** A podspec unit's agent is in the operator, so it is idle even while the unit has no container. */
function hasNotStarted(snapshot: Snapshot, unit: Unit): boolean {
  if (unit.agent.value === 'allocating' || unit.agent.value === 'pending') return true;
  const said = readMessage(snapshot, { application: applicationOf(unit.name), state: unit.workload });
  if (!said.speaksOf('no-container')) return false;
  const pod = podBehind(snapshot, unit);
  return !pod || !isReady(pod);
}

/** A machine that is slow but reports each step is making progress. A new pod dates a unit that a table does not. */
function lastProgress(snapshot: Snapshot, unit: Unit): string | undefined {
  const machine = machineNamed(snapshot, unit.machine);
  const own = unit.agent.value === 'idle' ? lastChangeOf(snapshot, [unit]) : unit.agent.since;
  return latest([own, machine?.agent.since, machine?.instance?.since, podBehind(snapshot, unit)?.createdAt]);
}

function causeOf(snapshot: Snapshot, unit: Unit): string {
  const machine = machineNamed(snapshot, unit.machine);
  if (isKubernetes(snapshot)) return 'Usual causes: its pod has not come up, or cannot reach the controller.';
  if (unit.machine === undefined) return 'Juju has not given it a machine.';
  if (machine?.agent.value !== 'pending') return `Its agent has not started on machine ${unit.machine}.`;
  if (machine.instance?.value === 'running') {
    return `Machine ${machine.id} runs, but its agent has not reached the controller.`;
  }
  const said = machine.instance?.message ? `: ${quoted(machine.instance.message, 250)}` : '.';
  return `Machine ${machine.id} is still pending${said}`;
}

function cloudInitLog(snapshot: Snapshot, unit: Unit): Advice[] {
  const machine = machineNamed(snapshot, unit.machine);
  if (machine?.agent.value !== 'pending' || machine.instance?.value !== 'running') return [];
  const command = juju(snapshot, 'ssh', machine.id, 'tail', '-n', '50', '/var/log/cloud-init-output.log');
  return [{ title: 'Read its cloud-init log', commands: [command] }];
}

function describe(snapshot: Snapshot, group: Group<Match>): Wording {
  const [{ application, unit, since, severity }] = group;
  const stuck = severity !== 'info';
  return {
    summary: `${application}: ${whoIs(group, 'has', 'have')} ${stuck ? `been starting${lasting(snapshot, since)}` : 'not started yet'}`,
    certainty: 'unknown',
    cause: causeOf(snapshot, unit),
    evidence: statusLines(group.map((each) => statusOfUnit(each.unit))),
    advice: [agentHome(snapshot, application, unit), ...cloudInitLog(snapshot, unit)],
  };
}

function pendingMachine(snapshot: Snapshot, { id, agent, instance }: Machine): Draft {
  return {
    severity: 'warning',
    applications: [],
    units: [],
    machines: [id],
    subjects: [{ kind: 'machine', name: id }],
    summary: `machine ${id}: pending${lasting(snapshot, agent.since)}`,
    certainty: 'unknown',
    cause: 'Usual causes: the cloud has not delivered it, or its agent cannot reach the controller.',
    evidence: [`Machine ${id}: ${stateText(instance ?? agent)}`],
    advice: [{ title: 'Look at the machine', commands: [juju(snapshot, 'show-machine', id)] }],
  };
}

function emptyPendingMachines(snapshot: Snapshot, { agentStartMinutes }: Thresholds): Machine[] {
  const pending = (snapshot.status.machines ?? []).filter(({ agent }) => agent.value === 'pending');
  if (pending.length === 0) return [];
  const used = new Set(unitsOf(snapshot).flatMap(({ unit }) => [unit.machine, unit.machine?.split('/')[0]]));
  return pending.filter(
    ({ id, agent, instance }) =>
      instance?.value !== 'provisioning error' &&
      !used.has(id) &&
      isOlder(snapshot, latest([agent.since, instance?.since]), agentStartMinutes),
  );
}

export const agentNotStarted: Check = {
  id: 'agent-not-started',
  explanation: {
    finds: 'A unit or machine that is still waiting to start, long after a deploy would have finished.',
    matters: 'Nothing has failed in a way that Juju reports, so it waits for ever, and so does whatever needs it.',
    fix: 'Look at its machine or pod. The usual causes are a cloud with no capacity and no route to the controller.',
  },
  needs: ['times'],
  *find(snapshot, thresholds) {
    const waiting = unitsNotActiveAndIdle(snapshot)
      .filter(({ unit }) => hasNotStarted(snapshot, unit))
      .map(({ application, unit }): Match => {
        const since = lastProgress(snapshot, unit);
        return {
          application,
          unit,
          since,
          severity: isOlder(snapshot, since, thresholds.agentStartMinutes) ? 'warning' : 'info',
        };
      });
    yield* report(
      waiting,
      ({ application, severity }) => `${application} ${severity}`,
      (group) => describe(snapshot, group),
      (group) => ({ machines: group.flatMap(({ unit }) => unit.machine ?? []) }),
    );
    yield* emptyPendingMachines(snapshot, thresholds).map((machine) => pendingMachine(snapshot, machine));
  },
};
