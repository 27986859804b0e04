import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { isLeftOutOfPods, kindOf } from '../snapshot/applications';
import { kubectl } from '../snapshot/commands';
import { hasAllPods, isReady, operatorPod, workloadPods } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { isLeaving } from '../snapshot/units';
import { describeOperatorCommand, operatorLogCommand } from '../snapshot/fix-commands';
import { unreadySince, whyNotCreated, whyUnready } from './shared/pod-faults';
import { isYounger } from './shared/progress';
import { lasting } from './shared/sighting';

type Account = Pick<Wording, 'summary' | 'cause' | 'certainty' | 'evidence' | 'advice'>;

/** A list that was filtered by the application's label has no operator in it either, nor anything else. */
function listsOtherPods(snapshot: Snapshot, name: string): boolean {
  return (snapshot.namespace?.pods?.length ?? 0) > workloadPods(snapshot, name).length;
}

function ofMissing(
  snapshot: Snapshot,
  { name, status }: Application,
  { newPodMinutes }: Thresholds,
): Account | undefined {
  const isKnown = hasAllPods(snapshot) && listsOtherPods(snapshot, name) && !isLeftOutOfPods(snapshot, name);
  if (!isKnown || isYounger(snapshot, status.since, newPodMinutes)) return undefined;
  const refusal = whyNotCreated(snapshot, `${name}-operator`);
  return {
    summary: `${name}: its operator pod is missing`,
    certainty: refusal ? 'shown' : 'unknown',
    cause:
      refusal ??
      `Usual causes: the StatefulSet ${name}-operator was deleted or scaled to nothing, or Kubernetes refuses to create its pod.`,
    evidence: [`The namespace has no pod ${name}-operator-0.`],
    advice: [
      {
        title: 'See what became of it, and bring it back to one replica',
        commands: [kubectl(snapshot, 'describe', 'statefulset', `${name}-operator`)],
      },
    ],
  };
}

function findIn(snapshot: Snapshot, application: Application, thresholds: Thresholds): Account | undefined {
  const { name } = application;
  if (isLeaving(application) || application.units.length === 0 || kindOf(snapshot, application) !== 'podspec')
    return undefined;
  const pod = operatorPod(snapshot, name);
  if (!pod) return ofMissing(snapshot, application, thresholds);
  if (isReady(pod) || isYounger(snapshot, unreadySince(pod), thresholds.pendingPodMinutes)) return undefined;
  return {
    summary: `${name}: its operator pod has not been ready${lasting(snapshot, unreadySince(pod))}`,
    certainty: 'unknown',
    cause: whyUnready(snapshot, pod),
    evidence: [`Pod ${pod.name}: ${pod.phase}`],
    advice: [
      {
        title: 'See why it does not run',
        commands: [describeOperatorCommand(snapshot, name), operatorLogCommand(snapshot, name)],
      },
    ],
  };
}

export const operatorDown: Check = {
  id: 'operator-down',
  explanation: {
    finds: 'A podspec application whose operator pod is missing or not ready.',
    matters: 'All of its hooks run there, so no change reaches the workload, while Juju may show every unit as active.',
    fix: "Describe the operator's pod or StatefulSet, and mend what keeps it from running.",
  },
  needs: ['pods'],
  *find(snapshot, thresholds) {
    if (!snapshot.namespace?.pods) return;
    for (const application of snapshot.status.applications) {
      const found = findIn(snapshot, application, thresholds);
      if (!found) continue;
      yield { ...found, severity: 'warning', applications: [application.name], units: [] };
    }
  },
};
