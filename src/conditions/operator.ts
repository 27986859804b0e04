import { applicationNamed } from '../snapshot/applications';
import type { Pod } from '../snapshot/cluster';
import { operatorPod } from '../snapshot/pods';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { busyWith, hasFailedHook } from '../snapshot/units';
import { isAtLeast } from '../snapshot/version';
import { whyModelIsBusy } from './busy-model';
import { membershipOf } from './membership';
import type { SafetyReason } from './safety-verdict';
import { judgeRollingRestart } from './unit-loss';

/** The release that mends both the removal of a unit without a pod and the restart of an operator without a volume. */
export const MENDED_OPERATOR = '2.9.20';

/** A new operator gets this long to do its work before it may be restarted again. */
const OPERATOR_GRACE_MS = 2 * 60_000;

/** The Juju that runs a podspec charm's hooks. An operator can miss its model's upgrade, so its image decides. */
export function operatorVersion(snapshot: Snapshot, application: string): string | undefined {
  const image = operatorPod(snapshot, application)?.containers.find(({ name }) => name === 'juju-operator')?.image;
  return /:(\d+\.\d+[\w.-]{0,30})$/.exec(image ?? '')?.[1] ?? snapshot.status.model.version;
}

/** Whether the operator is known to be too old to finish removing a unit whose pod is gone. */
export function hasOldOperator(snapshot: Snapshot, application: string): boolean {
  const version = operatorVersion(snapshot, application);
  return version !== undefined && !isAtLeast(version, MENDED_OPERATOR);
}

export function isRunning({ phase, deletedAt, containers }: Pod): boolean {
  return phase === 'Running' && deletedAt === undefined && containers.every(({ state }) => state?.kind === 'running');
}

/** What it would do to a podspec application if its operator restarted. The workload is in other pods. */
export function judgeOperatorLoss(snapshot: Snapshot, name: string, pod: Pod): SafetyReason {
  const unsafe = (why: string): SafetyReason => ({ application: name, verdict: 'unsafe', why });
  if (pod.ownerKind !== 'StatefulSet')
    return unsafe(`No StatefulSet owns ${pod.name}, so nothing would bring it back.`);
  const application = applicationNamed(snapshot, name);
  if (pod.claims.length === 0 && application) {
    if (!isAtLeast(operatorVersion(snapshot, name) ?? '0', MENDED_OPERATOR)) {
      return unsafe(
        `${pod.name} has no volume, and before Juju ${MENDED_OPERATOR} a restart loses the charm's hooks (LP 1951123).`,
      );
    }
    // It deploys the charm again, whose hooks may replace the pods. That costs a cluster nothing once it has no majority.
    const { needsMajority, serving, size } = membershipOf(snapshot, application);
    const rolling = needsMajority && 2 * serving.size > size ? judgeRollingRestart(snapshot, application) : undefined;
    if (rolling?.verdict === 'unsafe')
      return unsafe(`${pod.name} has no volume, so its restart can replace the pods. ${rolling.why}`);
  }
  return {
    application: name,
    verdict: 'safe',
    why: `Its workload goes on while ${pod.name} restarts, and hooks wait.`,
  };
}

/** `harmful` marks a restart that a person should not make by hand either. */
export type Restart = { readonly pod: Pod } | { readonly obstacle: string; readonly harmful?: boolean };

/** Whether an application's operator can be restarted safely. That a restart would help is for the caller to show. */
export function restartOf(snapshot: Snapshot, application: string, graceMs = OPERATOR_GRACE_MS): Restart {
  if (snapshot.namespace?.pods === undefined) return { obstacle: "The model's pods could not be read." };
  const busy = whyModelIsBusy(snapshot);
  if (busy !== undefined) return { obstacle: busy, harmful: true };
  const pod = operatorPod(snapshot, application);
  if (!pod) return { obstacle: `${application} has no operator pod.` };
  const { verdict, why } = judgeOperatorLoss(snapshot, application, pod);
  if (verdict === 'unsafe') return { obstacle: why, harmful: true };
  if (!isRunning(pod)) return { obstacle: `${pod.name} is not running, which a restart does not mend.` };
  if ((ageOf(snapshot, pod.createdAt) ?? Infinity) < graceMs) {
    return { obstacle: `${pod.name} has only just started. Give it two minutes.` };
  }
  return { pod };
}

/** A second restart is only to bring back the error of a hook that the first interrupted, where Juju never retries it. */
export function whyNotRestartAgain(
  snapshot: Snapshot,
  { name, units }: Application,
  firstPodUid: string,
  unitName: string,
): string | undefined {
  if (snapshot.retriesHooks !== false) return 'This model is not known to have automatically-retry-hooks=false.';
  const restart = restartOf(snapshot, name, -Infinity);
  if ('obstacle' in restart) return restart.obstacle;
  if (restart.pod.uid === firstPodUid) return `${restart.pod.name} has not been replaced.`;
  const busy = units.find(({ agent }) => agent.value === 'executing');
  if (busy) return `${busyWith(busy)}.`;
  const unit = units.find((each) => each.name === unitName);
  return unit?.agent.value === 'idle' && !hasFailedHook(unit) ? undefined : `${unitName} hides no failure.`;
}
