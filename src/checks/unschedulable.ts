import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import type { Group } from '../snapshot/collections';
import { episodeOf } from '../snapshot/episodes';
import { readPodMessage, type SchedulingObstacle } from '../snapshot/pod-messages';
import type { Snapshot } from '../snapshot/snapshot';
import { shellLine } from '../text/shell';
import { quoted } from '../text/wording';
import {
  describePod,
  findPodFaults,
  ownersOf,
  podsOf,
  podWording,
  type PodFault,
  type PodSigns,
} from './shared/pod-faults';
import { NO_REASON, pendingSeverity, refusal } from './shared/scheduling';

const obstacles: Record<SchedulingObstacle, { cause: string; fix: string }> = {
  'pod-limit': {
    cause: 'The nodes already run as many pods as they may.',
    fix: 'Add a node, or raise the pod limit of the nodes',
  },
  resources: { cause: 'No node has the resources that the pod requests.', fix: 'Add capacity, or lower the requests' },
  'volume-affinity': {
    cause: 'Its volume is tied to a node that cannot take it.',
    fix: "Bring back or free the volume's node",
  },
  placement: { cause: 'No node meets its placement rules.', fix: 'Add a node that fits, or relax the constraints' },
  taint: { cause: 'The nodes are tainted, cordoned or not ready.', fix: 'Mend or uncordon the nodes' },
};

function signs(snapshot: Snapshot, thresholds: Thresholds): PodSigns {
  return {
    inPod: (pod) => refusal(snapshot, pod, thresholds),
    inMessage: ({ hasNoNode, isClaimPending }, status) =>
      hasNoNode || isClaimPending
        ? pendingSeverity(snapshot, episodeOf(snapshot, status).presumedStart, thresholds)
        : undefined,
  };
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [first] = group;
  const { schedulingObstacle } = readPodMessage(snapshot, first.detail);
  const { cause, fix } = schedulingObstacle ? obstacles[schedulingObstacle] : {};
  const hasReason = first.detail !== NO_REASON;
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: ${podsOf(group)} cannot be scheduled`,
    certainty: hasReason ? 'shown' : 'unknown',
    cause: hasReason
      ? [cause, `The scheduler says ${quoted(first.detail, 300)}.`].filter(Boolean).join(' ')
      : 'It has no node, and the input does not say why.',
    advice: [
      { title: fix ?? 'Look at the nodes', commands: [shellLine('kubectl', 'describe', 'nodes')] },
      describePod(snapshot, 'See what the pod asks for', first),
    ],
  };
}

export const unschedulable: Check = {
  id: 'unschedulable',
  explanation: {
    finds: 'Pods that Kubernetes cannot place on any node. Those refused for the same reason are one finding.',
    matters: 'They do not run at all. Juju shows their units as blocked, though the charm is not at fault.',
    fix: 'Add capacity, mend or uncordon nodes, or relax the requests and constraints that no node meets.',
  },
  needs: ['pods'],
  find: findPodFaults(
    signs,
    ({ detail }, snapshot) => readPodMessage(snapshot, detail).schedulingObstacle ?? detail,
    describe,
  ),
};
