import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import type { Group } from '../snapshot/collections';
import { podWarnings } from '../snapshot/events';
import type { Snapshot } from '../snapshot/snapshot';
import { hasFailedHook } from '../snapshot/units';
import { quoted } from '../text/wording';
import { crashedContainer, crashLog, crashSeverity, exitText, isCrashing, workloadContainers } from './shared/crashes';
import {
  byOwner,
  findPodFaults,
  ownersOf,
  podsOf,
  podWording,
  type PodFault,
  type PodSigns,
} from './shared/pod-faults';

const CRASH =
  /^(crash loop backoff|container error)\b|\bcrashloopbackoff\b|\bback-off (\w+ )?restarting failed container/;
const OF_JUJU_INIT = /\bcontainer=(charm-init|juju-pod-init)\b/;

function signs(snapshot: Snapshot, thresholds: Thresholds): PodSigns {
  return {
    inPod(pod) {
      const container = workloadContainers(pod).find((each) => isCrashing(snapshot, each));
      if (!container) return undefined;
      return { container, severity: crashSeverity(snapshot, pod, container, thresholds), detail: exitText(container) };
    },
    inMessage: (text) => (CRASH.test(text) && !OF_JUJU_INIT.test(text) ? 'warning' : undefined),
  };
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [first] = group;
  const { container } = crashedContainer(first);
  const what = container === undefined ? 'a container' : `container ${container}`;
  const { advice, lookups } = crashLog(snapshot, first);
  const exits = first.container ? `: ${first.detail}` : '';
  const probe =
    first.pod &&
    podWarnings(snapshot, first.pod).find(({ message }) => /^(Liveness|Startup) probe failed/.test(message));
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: ${what} keeps crashing in ${podsOf(group)}`,
    cause: probe
      ? `Kubernetes kills it for failing its liveness probe${exits}. The kubelet says ${quoted(probe.message, 200)}`
      : `It exits soon after each start${exits}. The log of its last run should say why.`,
    avoid: group.some(({ unit }) => unit && hasFailedHook(unit))
      ? undefined
      : 'juju resolved: no hook has failed, so it does nothing.',
    advice: [advice],
    lookups,
  };
}

export const crashLoop: Check = {
  id: 'crash-loop',
  explanation: {
    finds: 'A container that exits again and again. Old restarts of a pod that is now ready do not count.',
    matters: 'The workload is down between crashes, and Kubernetes waits up to five minutes before each new try.',
    fix: 'Read the log of the previous run and mend what it names, usually configuration or the image.',
  },
  needs: ['pods'],
  find: findPodFaults(signs, byOwner, describe),
};
