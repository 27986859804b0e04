import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { quoteAround } from '../evidence/quote';
import type { Group } from '../snapshot/collections';
import { juju } from '../snapshot/commands';
import { podWarnings } from '../snapshot/events';
import { readPodMessage, type PullFailure } from '../snapshot/pod-messages';
import type { Snapshot } from '../snapshot/snapshot';
import { oneLine } from '../text/wording';
import {
  byOwner,
  describePod,
  findPodFaults,
  ownersOf,
  podsOf,
  podWording,
  type PodFault,
  type PodSigns,
} from './shared/pod-faults';
import { isYounger } from './shared/progress';

const causes: Record<PullFailure, string> = {
  'rate-limit': 'The registry is limiting the rate of pulls.',
  refused: 'The registry refuses the pull: check the name and the pull secret.',
  'not-found': 'The registry has no such image or tag.',
  'invalid-name': 'The name of the image is not valid.',
  untrusted: "The node does not trust the registry's certificate.",
  unreachable: 'The node cannot reach the registry.',
};

function signs(snapshot: Snapshot, { newPodMinutes }: Thresholds): PodSigns {
  return {
    inPod(pod) {
      const containers = [...pod.initContainers, ...pod.containers];
      const container = containers.find(({ state }) => readPodMessage(snapshot, state?.reason ?? '').cannotPull);
      if (!container) return undefined;
      // In back-off the container's own message no longer has the registry's answer.
      const failure = podWarnings(snapshot, pod).find(
        ({ message }) => readPodMessage(snapshot, message).isRegistryAnswer,
      );
      const detail = [container.state?.reason, failure?.message ?? container.state?.message].filter(Boolean).join(': ');
      return { container, detail, severity: isYounger(snapshot, pod.createdAt, newPodMinutes) ? 'info' : 'warning' };
    },
    inMessage: ({ cannotPull }) => (cannotPull ? 'warning' : undefined),
  };
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [first] = group;
  const { application, container, detail } = first;
  const { pullFailure } = readPodMessage(snapshot, detail);
  const cause = pullFailure && causes[pullFailure];
  const resources = (name: string): Wording['advice'][number] => ({
    title: "Check the application's image resources; juju attach-resource or juju refresh --resource replaces one",
    commands: [juju(snapshot, 'resources', name)],
  });
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: ${podsOf(group)} cannot pull ${container?.image ? oneLine(container.image, 120) : 'an image'}`,
    certainty: cause === undefined ? 'unknown' : 'shown',
    // The registry's answer is at the end of a long message.
    cause: `${cause ?? 'Usual causes: a wrong image name, or a registry that cannot be reached or refuses the pull.'} Kubernetes says ${quoteAround(detail, detail.length, 400)}.`,
    advice: [
      describePod(
        snapshot,
        cause === undefined
          ? "Read the registry's answer"
          : 'See which image and pull secret the pod uses, and correct them',
        first,
      ),
      ...(application === undefined ? [] : [resources(application)]),
    ],
  };
}

export const imagePull: Check = {
  id: 'image-pull',
  explanation: {
    finds: 'A pod that cannot pull one of its images.',
    matters: 'The container never starts, and Kubernetes retries the same pull for ever.',
    fix: "Mend the image's name, the pull secret or the way to the registry. Restarting the pod does nothing.",
  },
  needs: ['pods'],
  find: findPodFaults(signs, byOwner, describe),
};
