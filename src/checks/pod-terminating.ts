import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { applicationNamed } from '../snapshot/applications';
import type { Pod } from '../snapshot/cluster';
import type { Group } from '../snapshot/collections';
import { kubectl } from '../snapshot/commands';
import { podWarnings } from '../snapshot/events';
import { unitBehind } from '../snapshot/pod-places';
import type { Snapshot } from '../snapshot/snapshot';
import { earliest } from '../snapshot/times';
import { shellLine } from '../text/shell';
import { listOf, quoted } from '../text/wording';
import { judgePods, ownersOf, podsOf, podWording, type PodFault } from './shared/pod-faults';
import { isAtRest, isOlder } from './shared/progress';
import { lasting, report } from './shared/sighting';

/** `deletedAt` is when the grace period ends. A row of `kubectl get pods` has no such time, but a lost agent dates it. */
function faultOf(snapshot: Snapshot, pod: Pod, { pendingPodMinutes }: Thresholds): PodFault[] {
  const application = applicationNamed(snapshot, pod.application ?? '')?.name;
  if (pod.deletedAt === undefined || application === undefined) return [];
  const unit = unitBehind(snapshot, pod);
  const isHeld = pod.fromRow
    ? unit?.agent.value === 'lost' && isAtRest(snapshot, application)
    : isOlder(snapshot, pod.deletedAt, pendingPodMinutes);
  const detail = `Terminating${pod.node === undefined ? '' : ` on ${pod.node}`}`;
  return isHeld
    ? [{ application, unit, pod, detail, severity: 'warning', since: pod.fromRow ? undefined : pod.deletedAt }]
    : [];
}

function causeOf(snapshot: Snapshot, pod: Pod | undefined): Pick<Wording, 'cause' | 'certainty'> {
  if (pod?.finalizers?.length)
    return {
      cause: `The finalizer ${listOf(pod.finalizers)} holds it, and whatever should remove that has not.`,
      certainty: 'shown',
    };
  const failure = pod && podWarnings(snapshot, pod).find(({ reason }) => /Kill|Unmount|PreStop/.test(reason));
  if (failure) return { cause: `The kubelet cannot stop it: ${quoted(failure.message, 250)}`, certainty: 'shown' };
  const node = pod?.node === undefined ? 'its node' : `node ${pod.node}`;
  return {
    cause: `The kubelet of ${node} has not confirmed that it has stopped. Usual causes: the node is down, or a volume will not unmount.`,
    certainty: 'unknown',
  };
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [{ pod }] = group;
  const node =
    pod?.node === undefined ? shellLine('kubectl', 'get', 'nodes') : shellLine('kubectl', 'describe', 'node', pod.node);
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: ${podsOf(group)} stuck in Terminating${lasting(snapshot, earliest(group.map(({ since }) => since)))}`,
    ...causeOf(snapshot, pod),
    avoid: 'Forcing the deletion while its node may still run it: two pods would write to one volume.',
    advice: [
      {
        title: 'See what holds the pod, and whether its node is up',
        commands: [kubectl(snapshot, 'describe', 'pod', pod?.name ?? ''), node],
      },
    ],
    lookups: [{ kind: 'nodes' }],
  };
}

export const podTerminating: Check = {
  id: 'pod-terminating',
  explanation: {
    finds: 'A pod that stays in Terminating long after its grace period.',
    matters: 'Its replacement cannot be made, so the unit stays lost.',
    fix: 'Bring its node back, or mend what should remove its finalizer. Force it out only when the node is known to be off.',
  },
  needs: ['pods'],
  find: (snapshot, thresholds) =>
    report(
      (snapshot.namespace?.pods ?? []).flatMap((pod) => faultOf(snapshot, pod, thresholds)),
      ({ pod }) => pod?.finalizers?.[0] ?? pod?.node,
      (group) => describe(snapshot, group),
      (group) => judgePods(snapshot, group),
    ),
};
