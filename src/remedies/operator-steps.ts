import type { Pod } from '../snapshot/cluster';
import { isReady, operatorPod } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { listOf } from '../text/wording';
import { describeOperatorCommand } from '../snapshot/fix-commands';
import { busyWith } from '../snapshot/units';
import { restartOf } from '../conditions/operator';
import type { Write } from '../writes/write';
import { absent, moved, NO_SUCH_STEP, podsUnread, readApplication, stepOf, unknown, wait } from './outcomes';
import type { Precheck, Plan, Step, Verification } from './plan';

export function restartStep(snapshot: Snapshot, application: string, pod: Pod): Step {
  return stepOf(snapshot, { operation: 'restart-operator', application, podUid: pod.uid });
}

export function restartDisturbs({ name, units }: Application, operator: Pod): string {
  const busy = units.filter(({ agent }) => agent.value === 'executing');
  const now = busy.map(busyWith);
  const interrupted = now.length === 0 ? '' : ` Right now ${listOf(now, 3)}.`;
  // An operator that finds no charm on its disk deploys it again, as for an upgrade.
  const redeploys =
    operator.claims.length === 0 ? ' The operator has no volume, so upgrade-charm and config-changed run too.' : '';
  return `It interrupts any hook or action of ${name}.${interrupted}${redeploys} Workload pods keep running, and the scale does not change.`;
}

/** `helps` says whether the fault that the restart was confirmed for is still there. */
export function precheckRestart(
  write: Write | undefined,
  snapshot: Snapshot,
  helps: (application: Application) => boolean,
): Precheck {
  if (write?.operation !== 'restart-operator') return NO_SUCH_STEP;
  if (snapshot.namespace?.pods === undefined) return wait(podsUnread(snapshot));
  const application = readApplication(snapshot, write.application);
  if (!application) return moved(absent(write.application));
  if (operatorPod(snapshot, application.name)?.uid !== write.podUid) {
    return moved(`The operator pod of ${application.name} has been replaced since the plan was made.`);
  }
  const restart = restartOf(snapshot, application.name);
  if ('obstacle' in restart) return moved(restart.obstacle);
  return helps(application) ? { kind: 'go' } : moved(`${application.name} no longer needs its operator restarted.`);
}

/** Why the operator that the plan restarts is not back yet. Ask only where the pods are known. */
export function operatorNotBack({ steps }: Plan, snapshot: Snapshot): string | undefined {
  const write = steps[0]?.write;
  if (write?.operation !== 'restart-operator') return undefined;
  const pod = operatorPod(snapshot, write.application);
  if (!pod) return `${write.application} has no operator pod.`;
  if (pod.uid === write.podUid) return `${pod.name} has not been replaced.`;
  return isReady(pod) ? undefined : `The new ${pod.name} is not ready.`;
}

export function verifyOperator(plan: Plan, snapshot: Snapshot): Verification | undefined {
  if (snapshot.namespace?.pods === undefined) return unknown(podsUnread(snapshot));
  const seen = operatorNotBack(plan, snapshot);
  if (seen === undefined) return undefined;
  const command = describeOperatorCommand(snapshot, plan.request.application);
  return { kind: 'not-yet', seen, next: `See what holds the operator: ${command}` };
}
