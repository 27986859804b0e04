import type { Advice } from '../diagnosis/finding';
import { isKnownByUid } from '../snapshot/applications';
import { juju, jujuStatus, kubectl } from '../snapshot/commands';
import { podOf } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { isAtLeast } from '../snapshot/version';
import { shellLine } from '../text/shell';
import {
  describeOperatorCommand,
  MAX_STEPS,
  operatorLogCommand,
  restartCommand,
  retryCommand,
} from '../snapshot/fix-commands';
import { MENDED_OPERATOR, operatorVersion, restartOf } from '../conditions/operator';
import { holds, type Hold, type StaleUnit } from '../conditions/staleness';

/** Why some stale units stay, and what a person does about them. */
export interface HoldExplanation {
  readonly hold: Hold;
  readonly cause: string;
  readonly advice: Advice;
}

export function upgradeController({ model }: Snapshot): string {
  return shellLine('juju', 'upgrade-controller', ...(model.controller === undefined ? [] : ['-c', model.controller]));
}

/** Whether the model has been upgraded past the fault while this application's operator stayed behind. */
export function missedUpgrade({ status }: Snapshot): boolean {
  return status.model.version !== undefined && isAtLeast(status.model.version, MENDED_OPERATOR);
}

function oldOperator(snapshot: Snapshot, application: string): Omit<HoldExplanation, 'hold'> {
  const version = operatorVersion(snapshot, application) ?? '';
  const bug = `Juju before ${MENDED_OPERATOR} cannot finish removing a unit whose pod is gone (LP 1950705).`;
  if (missedUpgrade(snapshot)) {
    return {
      cause: `${bug} The model is newer, but this operator still runs ${version}.`,
      advice: {
        title: 'Get one workload pod running, since the operator is upgraded only after that',
        commands: [kubectl(snapshot, 'get', 'pods'), operatorLogCommand(snapshot, application)],
      },
    };
  }
  return {
    cause: isAtLeast(version, '2.8.0') ? bug : `Probably the fault that is known from 2.8 on: ${bug}`,
    advice: {
      title: 'Upgrade the controller, then this model. That restarts pods, so pick a window',
      commands: [upgradeController(snapshot), juju(snapshot, 'upgrade-model')],
    },
  };
}

function stuckOperator(snapshot: Snapshot, application: string): Advice {
  const restart = restartOf(snapshot, application);
  if ('pod' in restart)
    return {
      title: 'Restart the operator, so that the units can leave',
      commands: [restartCommand(snapshot, application)],
    };
  if (snapshot.namespace?.pods !== undefined) {
    return { title: restart.obstacle, commands: [describeOperatorCommand(snapshot, application)] };
  }
  return {
    title: 'If their pods have been gone for ten minutes, restart the operator',
    commands: [kubectl(snapshot, 'get', 'pods'), restartCommand(snapshot, application)],
  };
}

function machineTeardown(snapshot: Snapshot, units: readonly Unit[]): Advice {
  const lost = units.filter(({ agent }) => agent.value === 'lost');
  if (lost.length === 0) {
    return { title: 'See what is still attached', commands: [juju(snapshot, 'status', '--storage')] };
  }
  return {
    title: 'Only if the agent is gone for good, force the removal. It skips hooks and can take the machine with it',
    commands: lost.map(({ name, principal }) =>
      // Juju refuses to remove a subordinate by name.
      principal === undefined ? juju(snapshot, 'remove-unit', name, '--force') : jujuStatus(snapshot, [], [name]),
    ),
  };
}

function explainHold(
  snapshot: Snapshot,
  application: string,
  hold: Hold,
  units: Unit[],
): Omit<HoldExplanation, 'hold'> {
  const pods = units.map((unit) => podOf(snapshot, unit)?.name ?? unit.providerId ?? unit.name.replace('/', '-'));
  switch (hold) {
    case 'old-operator':
      return oldOperator(snapshot, application);
    case 'stuck-operator':
      return {
        cause: "The operator has to run a unit's last hooks before the unit can go, and it is not doing so.",
        advice: stuckOperator(snapshot, application),
      };
    case 'failed-hook':
      return {
        cause: 'A failed hook keeps a dying unit from finishing.',
        advice: { title: 'Retry the failed hook', commands: units.map(({ name }) => retryCommand(snapshot, name)) },
      };
    case 'teardown-running':
      return {
        cause: "The operator is running the units' last hooks, one at a time.",
        advice: { title: 'Let the running hooks finish', commands: [operatorLogCommand(snapshot, application)] },
      };
    case 'sidecar-teardown':
      return {
        cause:
          'A sidecar unit runs its last hooks in its own pod. From Juju 2.9.43, one that cannot finish holds every other surplus unit.',
        advice: {
          title: 'See why its charm does not finish',
          commands: pods.map((pod) => kubectl(snapshot, 'logs', pod, '-c', 'charm')),
        },
      };
    case 'unknown-teardown':
      return {
        cause: `Their agents have not finished removing them. For a podspec charm before Juju ${MENDED_OPERATOR}, they never do (LP 1950705).`,
        advice: {
          title: "Check again with the model's full status and its pods",
          commands: [juju(snapshot, 'status', '--format', 'json'), kubectl(snapshot, 'get', 'pods', '-o', 'json')],
        },
      };
    case 'pod-ended':
      return {
        cause:
          'Their pods were evicted or lost with a node, and replaced. Kubernetes keeps a failed pod, and Juju keeps its unit.',
        advice: {
          title: 'Delete the pods that have failed, and only those; their units then leave',
          commands: [
            kubectl(snapshot, 'get', 'pods', '--field-selector', 'status.phase=Failed'),
            ...units
              .flatMap((unit) => podOf(snapshot, unit) ?? [])
              .map(({ name }) => kubectl(snapshot, 'delete', 'pod', name)),
          ].slice(0, MAX_STEPS),
        },
      };
    case 'pod-lingers':
      return {
        cause: 'Juju has given up the unit, but Kubernetes has not finished with its pod.',
        advice: {
          title: 'See what holds the pod, such as a lost node or a finalizer',
          commands: pods.map((pod) => kubectl(snapshot, 'describe', 'pod', pod)),
        },
      };
    case 'pod-expected':
      return {
        cause: "Juju is not removing them: it expects their pods back, as it does within a StatefulSet's scale.",
        advice: {
          title: 'Find out why the pod is missing',
          commands: [
            kubectl(snapshot, 'describe', units.some(isKnownByUid) ? 'deployment' : 'statefulset', application),
          ],
        },
      };
    case 'machine-teardown':
      return {
        cause: 'The remove hook has run, but a subordinate, attached storage or a dead agent keeps the unit.',
        advice: machineTeardown(snapshot, units),
      };
  }
}

/** One explanation for each thing that holds some of these units, the most telling first. */
export function explainHolds(snapshot: Snapshot, application: string, stale: readonly StaleUnit[]): HoldExplanation[] {
  const moving = stale.some(({ hold }) => hold === 'teardown-running');
  return holds.flatMap((hold) => {
    const units = stale.filter((each) => each.hold === hold).map(({ unit }) => unit);
    if (units.length === 0 || (moving && hold === 'stuck-operator')) return [];
    return [{ hold, ...explainHold(snapshot, application, hold, units.slice(0, MAX_STEPS)) }];
  });
}
