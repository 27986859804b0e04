import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import type { Group } from '../snapshot/collections';
import { episodeOf } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { textOf } from '../snapshot/statuses';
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
import { CLAIM_PENDING, NO_NODE, pendingSeverity, refusal } from './shared/scheduling';

const reasons = [
  [
    /too many pods/,
    'The nodes already run as many pods as they may.',
    'Add a node, or raise the pod limit of the nodes',
  ],
  [/insufficient /, 'No node has the resources that the pod requests.', 'Add capacity, or lower the requests'],
  [/volume node affinity/, 'Its volume is tied to a node that cannot take it.', "Bring back or free the volume's node"],
  [/affinity|selector/, 'No node meets its placement rules.', 'Add a node that fits, or relax the constraints'],
  [/taint|unschedulable/, 'The nodes are tainted, cordoned or not ready.', 'Mend or uncordon the nodes'],
] as const;

function reasonOf({ detail }: PodFault): (typeof reasons)[number] | undefined {
  const text = textOf({ message: detail });
  return reasons.find(([pattern]) => pattern.test(text));
}

function signs(snapshot: Snapshot, thresholds: Thresholds): PodSigns {
  return {
    inPod: (pod) => refusal(snapshot, pod, thresholds),
    inMessage: (text, status) =>
      NO_NODE.test(text) || CLAIM_PENDING.test(text)
        ? pendingSeverity(snapshot, episodeOf(snapshot, status).presumedStart, thresholds)
        : undefined,
  };
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [first] = group;
  const [, cause, fix] = reasonOf(first) ?? [];
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: ${podsOf(group)} cannot be scheduled`,
    certainty: 'shown',
    cause: cause ?? `The scheduler says ${quoted(first.detail)}.`,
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
  find: findPodFaults(signs, (fault) => reasonOf(fault)?.[1] ?? fault.detail, describe),
};
