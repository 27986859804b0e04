import type { Advice } from '../../diagnosis/finding';
import { applicationNamed, isKubernetes, kindOf } from '../../snapshot/applications';
import { controllerModel, juju, jujuStatus, kubectl, logName } from '../../snapshot/commands';
import { agentPod, podNameOf } from '../../snapshot/pod-places';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Unit } from '../../snapshot/status';
import { applicationOf, isLeaving } from '../../snapshot/units';
import { shellLine } from '../../text/shell';
import { operatorLogCommand } from '../../snapshot/fix-commands';

/** Prints what is in the model's log, and does not wait for more. */
export function debugLog(snapshot: Snapshot, ...filters: string[]): string {
  return juju(snapshot, 'debug-log', '--replay', '--no-tail', ...filters);
}

export function showController({ model: { controller } }: Snapshot): string {
  return shellLine('juju', 'show-controller', ...(controller === undefined ? [] : [controller]));
}

export function unitLog(snapshot: Snapshot, unit: Unit, title = "Read the unit's log"): Advice {
  const application = applicationNamed(snapshot, applicationOf(unit.name));
  // A podspec unit has no log of its own.
  if (application && kindOf(snapshot, application) === 'podspec') {
    return { kind: 'read-log', title, commands: [operatorLogCommand(snapshot, application.name)] };
  }
  const command = debugLog(snapshot, '--include', logName(snapshot, unit));
  return { kind: 'read-log', title, commands: [command] };
}

export function statusHistory(snapshot: Snapshot, unit: Unit): Advice {
  // Juju erases the history of a unit that is being removed, and the command then fails.
  if (isLeaving(unit) || unit.workload.value === 'terminated') {
    return { title: 'See its state now', commands: [jujuStatus(snapshot, [], [unit.name])] };
  }
  return {
    kind: 'read-history',
    title: 'See what it did before',
    commands: [juju(snapshot, 'show-status-log', unit.name)],
  };
}

/** How to look at the pod or the machine in which a unit's agent should be running. */
export function agentHome(snapshot: Snapshot, application: string, unit: Unit): Advice {
  if (isKubernetes(snapshot)) {
    const pod = agentPod(snapshot, application, unit);
    if (!pod) return { title: 'Find its pod', commands: [kubectl(snapshot, 'get', 'pods', '-o', 'wide')] };
    const container = pod.role === 'operator' ? 'juju-operator' : 'charm';
    return {
      title: "Look at the agent's pod",
      commands: [kubectl(snapshot, 'describe', 'pod', pod.name), kubectl(snapshot, 'logs', pod.name, '-c', container)],
    };
  }
  if (unit.machine === undefined) return statusHistory(snapshot, unit);
  return { title: 'Look at its machine', commands: [juju(snapshot, 'show-machine', unit.machine)] };
}

/** The workload's own log, where nothing says what its service is called. */
export function workloadLog(snapshot: Snapshot, unit: Unit): Advice[] {
  const title = "Read the workload's own log";
  if (!isKubernetes(snapshot)) {
    const command = juju(snapshot, 'ssh', unit.name, 'sudo', 'journalctl', '-n', '100', '-p', 'warning');
    return [{ title, commands: [juju(snapshot, 'ssh', unit.name, 'sudo', 'systemctl', '--failed'), command] }];
  }
  const pod = podNameOf(snapshot, unit);
  return pod === undefined
    ? []
    : [{ title, commands: [kubectl(snapshot, 'logs', pod, '--all-containers', '--tail=100')] }];
}

export function checkController(snapshot: Snapshot): Advice {
  return { title: 'Check the controller', commands: [shellLine('juju', 'status', '-m', controllerModel(snapshot))] };
}
