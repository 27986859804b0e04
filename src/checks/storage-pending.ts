import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import type { Pod } from '../snapshot/cluster';
import type { Group } from '../snapshot/collections';
import { kubectl } from '../snapshot/commands';
import { episodeOf } from '../snapshot/episodes';
import { podWarnings, warningsAbout } from '../snapshot/events';
import { readPodMessage } from '../snapshot/pod-messages';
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
  type Sign,
} from './shared/pod-faults';
import { isOlder } from './shared/progress';
import { pendingSeverity, refusal } from './shared/scheduling';

/** The kubelet repeats a failed mount every two minutes or so, so an older event is about something that has passed. */
const LIVE_EVENT_MINUTES = 15;

function isUnbound(snapshot: Snapshot, { detail }: Sign): boolean {
  return readPodMessage(snapshot, detail).isClaimPending;
}

function failedMount(snapshot: Snapshot, pod: Pod, thresholds: Thresholds): Sign | undefined {
  const started = [...pod.initContainers, ...pod.containers].some(({ state }) => state && state.kind !== 'waiting');
  if (pod.phase !== 'Pending' || started) return undefined;
  const failure = podWarnings(snapshot, pod).find(({ reason }) =>
    ['FailedMount', 'FailedAttachVolume'].includes(reason),
  );
  if (!failure || isOlder(snapshot, failure.lastAt, LIVE_EVENT_MINUTES)) return undefined;
  return { detail: failure.message, severity: pendingSeverity(snapshot, pod.createdAt, thresholds) };
}

function signs(snapshot: Snapshot, thresholds: Thresholds): PodSigns {
  return {
    inPod(pod) {
      const refused = refusal(snapshot, pod, thresholds);
      return refused && isUnbound(snapshot, refused) ? refused : failedMount(snapshot, pod, thresholds);
    },
    inMessage: ({ isClaimPending }, status) =>
      isClaimPending ? pendingSeverity(snapshot, episodeOf(snapshot, status).presumedStart, thresholds) : undefined,
  };
}

function causeOf(snapshot: Snapshot, fault: PodFault): Pick<Wording, 'cause' | 'certainty'> {
  if (!isUnbound(snapshot, fault))
    return { cause: `A volume cannot be attached or mounted: ${quoted(fault.detail, 250)}`, certainty: 'shown' };
  const [failure] = (fault.pod?.claims ?? []).flatMap((claim) =>
    warningsAbout(snapshot, 'PersistentVolumeClaim', claim),
  );
  return failure
    ? { cause: `A volume claim is not bound: ${quoted(failure.message, 250)}`, certainty: 'shown' }
    : {
        cause:
          'A volume claim is not bound. Usual causes: its storage class is missing, or its provisioner is failing.',
        certainty: 'unknown',
      };
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [first] = group;
  const claims = {
    title: 'See why the claim is pending, then mend its storage class or provisioner',
    commands: [
      kubectl(snapshot, 'describe', 'pvc', ...(first.pod?.claims.slice(0, 3) ?? [])),
      shellLine('kubectl', 'get', 'storageclass'),
    ],
  };
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: ${podsOf(group)} ${group.length === 1 ? 'is' : 'are'} waiting for storage`,
    ...causeOf(snapshot, first),
    avoid: 'Deleting the claim: that can destroy its data.',
    advice: [isUnbound(snapshot, first) ? claims : describePod(snapshot, 'See which volume fails', first)],
  };
}

export const storagePending: Check = {
  id: 'storage-pending',
  explanation: {
    finds: 'A pod whose volume claim stays unbound, or whose volume cannot be attached or mounted.',
    matters: 'The pod does not start without its storage.',
    fix: 'Mend the storage class or its provisioner. Never delete the claim.',
  },
  needs: ['pods'],
  find: findPodFaults(
    signs,
    (fault, snapshot) => (isUnbound(snapshot, fault) ? 'unbound' : `mount ${fault.application ?? ''}`),
    describe,
  ),
};
