import type { Pod } from '../snapshot/cluster';
import { jujuInit, workloadPods } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { count, listOf } from '../text/wording';
import { operatorLogCommand } from '../snapshot/fix-commands';
import { hasFinished, initsToFree } from '../conditions/init-state';
import { isRunning, restartOf } from '../conditions/operator';
import { precheckInterruption, precheckUnhiding, hooksRunning, mayHideFailure, stepsToUnhide } from './hidden-failure';
import { stillFailing } from './hook-steps';
import { precheckRestart, operatorNotBack, verifyOperator, restartDisturbs } from './operator-steps';
import { absent, MAX_PLAN_UNITS, moved, none, podsUnread, readApplication, stepOf, unknown, wait } from './outcomes';
import type { Remedy } from './plan';
import { proofs } from './proof';

function livePods(snapshot: Snapshot, application: string): Pod[] {
  return workloadPods(snapshot, application).filter((pod) => pod.deletedAt === undefined && pod.phase !== 'Failed');
}

function isInInit(pod: Pod): boolean {
  const init = jujuInit(pod);
  return init !== undefined && !hasFinished(init);
}

/** What has gone wrong with a pod or its agent since it left init. */
function faultAfterInit(pods: readonly Pod[], { units }: Application): string | undefined {
  const stopped = pods.flatMap(({ name, containers }) =>
    containers
      .filter(({ state }) => state?.kind !== 'running')
      .map((container) => `${container.name} in ${name} is not running (${container.state?.reason ?? 'waiting'})`),
  );
  const failed = units
    .filter(({ agent }) => agent.value === 'failed')
    .map(({ name }) => `the agent of ${name} has failed`);
  return [...stopped, ...failed][0];
}

export const restartOperator: Remedy = {
  needs: ['hook-retries'],

  propose(request, { snapshot, thresholds }) {
    const application = readApplication(snapshot, request.application);
    if (!application) return none(absent(request.application));
    if (snapshot.namespace?.pods === undefined) return none(podsUnread(snapshot));
    const { name } = application;
    const inits = initsToFree(snapshot, application, thresholds.stuckInitCriticalMinutes);
    if (inits.length === 0)
      return none(`No pod of ${name} is stuck in a way that a restart of its operator would mend.`);
    const restart = restartOf(snapshot, name);
    if ('obstacle' in restart) return none(restart.obstacle);

    const pods = listOf(inits.map(({ pod }) => pod.name));
    const units = inits.flatMap(({ unit, holder }) => [unit?.name ?? [], holder?.name ?? []].flat());
    // Without a volume, the hooks of the redeployed charm run ahead of the init on every unit but the interrupted one.
    const again = restart.pod.claims.length === 0 && inits.length > 1 ? ' Some pods may need a second restart.' : '';
    const interrupts = hooksRunning(application);
    const first = { operation: 'restart-operator', application: name, podUid: restart.pod.uid } as const;
    const later = stepsToUnhide(snapshot, first, interrupts);
    const retry =
      later.length === 0
        ? 'An interrupted hook counts as failed until Juju retries it.'
        : "Juju retries no hook in this model, and the pod's start hides the interrupted one. So the operator is restarted again to show it, and then it is retried.";
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Restart the operator of ${name}`,
        target: `Pod ${restart.pod.name}, to free ${pods} from init`,
        steps: [stepOf(snapshot, first), ...later],
        disturbs: `${restartDisturbs(application, restart.pod)} ${retry}${again}`,
        success: `A new operator is ready, every pod of ${name} has left init, and the units are out of error.`,
        proof: proofs['restart-operator'],
        applications: [name],
        interrupts,
        units: [...new Set(units)].slice(0, MAX_PLAN_UNITS),
        looks: 2,
        patienceMinutes: 5,
      },
    };
  },

  precheck(plan, step, situation) {
    const { snapshot, thresholds } = situation;
    const application = readApplication(snapshot, plan.request.application);
    if (step === 0) {
      const helps = (stuck: Application): boolean =>
        initsToFree(snapshot, stuck, thresholds.stuckInitCriticalMinutes).length > 0;
      const precheck = precheckRestart(plan.steps[step]?.write, snapshot, helps);
      return precheck.kind === 'go' && application ? precheckInterruption(plan, snapshot, application) : precheck;
    }
    if (!application) return moved(absent(plan.request.application));
    if (snapshot.namespace?.pods === undefined) return wait(podsUnread(snapshot));
    const notBack = operatorNotBack(plan, snapshot);
    if (notBack !== undefined) return wait(notBack);
    const unstarted = livePods(snapshot, application.name).filter((pod) => !isRunning(pod));
    if (unstarted.length > 0) return wait(`Not started yet: ${listOf(unstarted.map(({ name }) => name))}.`);
    return precheckUnhiding(plan, step, application, situation);
  },

  verify(plan, situation) {
    const { snapshot } = situation;
    const application = readApplication(snapshot, plan.request.application);
    if (!application) return unknown(absent(plan.request.application));
    const operator = verifyOperator(plan, snapshot);
    if (operator) return operator;

    const { name } = application;
    const next = `Read the operator's log: ${operatorLogCommand(snapshot, name)}`;
    const pods = livePods(snapshot, name);
    if (pods.length === 0) return { kind: 'not-yet', seen: `${name} has no workload pod.`, next };
    const held = pods.filter(isInInit);
    if (held.length > 0) {
      return {
        kind: 'not-yet',
        seen: `Still in init: ${listOf(held.map((pod) => pod.name))}.`,
        next: `If a hook has blocked the new operator too, a new check offers a second restart. ${next}`,
      };
    }
    const cutOff = application.units.find(({ agent }) => agent.value === 'lost');
    if (cutOff) return { kind: 'not-yet', seen: `The agent of ${cutOff.name} has not come back.`, next };

    const freed = pods.length === 1 ? (pods[0]?.name ?? '') : `all ${count(pods.length, 'pod')}`;
    const seen = `The new operator is ready, and ${freed} left init`;
    const fault = faultAfterInit(pods, application);
    if (fault) return { kind: 'fault-remains', seen: `${seen}, but ${fault}.`, next: 'Check the model again.' };
    return (
      stillFailing(plan, application, situation) ??
      mayHideFailure(plan, application, situation) ?? {
        kind: 'fixed',
        seen: `${seen}. Until the cause is mended, a new pod can get stuck again.`,
      }
    );
  },
};
