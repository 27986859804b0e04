import type { Wording } from '../diagnosis/draft';
import type { Advice } from '../diagnosis/finding';
import { buttonFor } from '../diagnosis/remedy-request';
import { kubectl } from '../snapshot/commands';
import type { Snapshot } from '../snapshot/snapshot';
import { runningHook } from '../snapshot/units';
import { isAtLeast } from '../snapshot/version';
import { shellLine } from '../text/shell';
import { describeOperatorCommand, operatorLogCommand, restartCommand } from '../snapshot/fix-commands';
import { restartHelps, type Init } from '../conditions/init-state';
import { hasOldOperator, operatorVersion, restartOf } from '../conditions/operator';
import { debugLog } from './shared/unit-advice';

type InitExplanation = Pick<Wording, 'cause' | 'avoid' | 'advice'>;

const NO_RESTART = 'Restarting a pod: the new one stops at the same place.';

export function explainInitCrash(snapshot: Snapshot, container: string, pod: string | undefined): InitExplanation {
  return {
    cause:
      container === 'charm-init'
        ? 'charm-init keeps failing, most often because it cannot reach the controller or its login is refused.'
        : `${container} keeps failing before the operator can hand it the charm.`,
    avoid: 'juju resolved: no hook has failed, and the kubelet already retries.',
    advice: [
      {
        title: 'Read why it exits, and mend that',
        commands: [
          pod === undefined
            ? kubectl(snapshot, 'get', 'pods')
            : kubectl(snapshot, 'logs', pod, '-c', container, '--previous'),
        ],
      },
    ],
  };
}

/** What to do where a restart of the operator frees the pod. `due` says that the init has lasted long enough. */
function restartAdvice(
  snapshot: Snapshot,
  application: string,
  init: Init,
  due: boolean,
): Omit<InitExplanation, 'cause'> {
  const restart = restartOf(snapshot, application);
  const readLog = { title: "Read the operator's log", commands: [operatorLogCommand(snapshot, application)] };
  if ('obstacle' in restart) {
    if (!restart.harmful) return { advice: [{ ...readLog, title: restart.obstacle }] };
    return { avoid: `Restarting the operator: ${restart.obstacle}`, advice: [readLog] };
  }
  const first: Advice = {
    title: due ? 'Restart the operator' : 'If it lasts, restart the operator',
    commands: [restartCommand(snapshot, application)],
    button: due ? buttonFor({ remedy: 'restart-operator', application }) : undefined,
  };
  if (init.cause === 'hook-deadlock') {
    return {
      avoid: 'Deleting the workload pod: the new one waits for the same hook.',
      advice: [
        first,
        {
          title: 'Fix the charm so that no hook waits for its own pod, since no Juju release cures this',
          commands: [],
        },
      ],
    };
  }
  const leavesStale = init.pod.ownerKind !== 'StatefulSet' && hasOldOperator(snapshot, application);
  const title = `Failing that, delete the workload pod once${leavesStale ? ', which on this Juju can leave a stale unit' : ''}`;
  return { advice: [first, { title, commands: [kubectl(snapshot, 'delete', 'pod', init.pod.name)] }] };
}

function restartCause(version: string | undefined, { cause, holder }: Init): string {
  if (cause !== 'hook-deadlock' || !holder) {
    const prone = version !== undefined && !isAtLeast(version, '2.8.6') ? ' Juju before 2.8.6 is prone to that.' : '';
    return `The operator is up, so it has probably missed the start of the pod.${prone}`;
  }
  const hook = `${runningHook(holder) ?? 'running'} hook of ${holder.name}`;
  return `Since 2.8, Juju releases a pod from init only between hooks, and the ${hook} does not end. It is probably waiting for the pod.`;
}

export function explainInit(snapshot: Snapshot, application: string, init: Init, due: boolean): InitExplanation {
  if (restartHelps(init))
    return {
      cause: restartCause(operatorVersion(snapshot, application), init),
      ...restartAdvice(snapshot, application, init, due),
    };
  const operatorLog = operatorLogCommand(snapshot, application);
  switch (init.cause) {
    case 'not-introduced':
      return {
        cause:
          "The controller has not accepted the pod as a unit: it is beyond Juju's scale, as after kubectl scale, or a scale-down has not finished.",
        avoid: NO_RESTART,
        advice: [
          {
            title: 'Read its log. For "unrequired unit", scale through Juju; for "dead unit", resolve the dying units',
            commands: [kubectl(snapshot, 'logs', init.pod.name, '-c', init.container.name)],
          },
        ],
      };
    case 'operator-down':
      return {
        cause: 'Only the operator can release the pod from init, and it is down or cut off from the controller.',
        avoid: 'Deleting the workload pod: the new one waits for the same operator.',
        advice: [
          {
            title: "Mend the operator's image, volume, scheduling or connection",
            commands: [describeOperatorCommand(snapshot, application), operatorLog],
          },
        ],
      };
    case 'exec-refused':
      return {
        cause:
          "The unit's agent keeps failing. Most often it cannot exec into the pod, because of RBAC, an admission policy or an unreachable kubelet.",
        avoid: NO_RESTART,
        advice: [{ title: 'Look for "remote init" errors, and restore exec access', commands: [operatorLog] }],
      };
    case 'not-tied':
      return {
        cause: 'The controller has not tied the pod to a unit, so the operator does not know of it.',
        avoid: NO_RESTART,
        advice: [
          {
            title: "Check the model's credential and the controller's log",
            commands: [debugLog(snapshot, '--level', 'ERROR'), shellLine('juju', 'show-credential')],
          },
        ],
      };
    case 'hooks-queued':
      return {
        cause: 'The unit is busy with hooks or actions, and Juju releases its pod from init only between them.',
        advice: [{ title: 'See what keeps it busy', commands: [operatorLog] }],
      };
    default:
      return explainInitCrash(snapshot, init.container.name, init.pod.name);
  }
}
