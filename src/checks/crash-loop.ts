import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { joinAdvice } from '../diagnosis/join-advice';
import { isTelling } from '../evidence/candidates';
import { tellingLineOfContainer } from '../evidence/other-logs';
import { distinct, groupBy, sortedNames, type Group } from '../snapshot/collections';
import { podWarnings } from '../snapshot/events';
import { readPodMessage } from '../snapshot/pod-messages';
import type { Snapshot } from '../snapshot/snapshot';
import { quoted } from '../text/wording';
import { crashedContainer, crashLog, crashSeverity, exitText, isCrashing, workloadContainers } from './shared/crashes';
import {
  byOwner,
  judgePods,
  ownersOf,
  podFaultsIn,
  podsOf,
  podWording,
  type PodFault,
  type PodSigns,
} from './shared/pod-faults';
import { report } from './shared/sighting';

const TOO_MANY_FOR_CHANCE = 3;

function signs(snapshot: Snapshot, thresholds: Thresholds): PodSigns {
  return {
    inPod(pod) {
      const container = workloadContainers(pod).find((each) => isCrashing(snapshot, each));
      if (!container) return undefined;
      return { container, severity: crashSeverity(snapshot, pod, container, thresholds), detail: exitText(container) };
    },
    inMessage: ({ isCrash, isOfJujuInit }) => (isCrash && !isOfJujuInit ? 'warning' : undefined),
  };
}

/** Applications whose containers end with the same line are one incident. So are several on one node with no line read. */
function incidentKeys(snapshot: Snapshot, faults: readonly PodFault[]): (fault: PodFault) => string {
  const lastWords = new Map<string, string>();
  for (const fault of snapshot.containerLogs ? faults : []) {
    const { pod, container } = crashedContainer(snapshot, fault);
    const log = snapshot.containerLogs?.find((each) => each.pod === pod && each.container === container);
    const telling = log && tellingLineOfContainer(log, undefined, true);
    if (telling) lastWords.set(byOwner(fault), isTelling(telling) ? telling.line.template : byOwner(fault));
  }
  const unexplained = faults.filter((each) => each.severity !== 'info' && each.unit && !lastWords.has(byOwner(each)));
  const together = new Map<string, string>();
  for (const [node = '', own] of groupBy(unexplained, ({ pod }) => pod?.node)) {
    if (distinct(own, byOwner).length >= TOO_MANY_FOR_CHANCE)
      for (const each of own) together.set(byOwner(each), `node ${node}`);
  }
  return (fault) => lastWords.get(byOwner(fault)) ?? together.get(byOwner(fault)) ?? byOwner(fault);
}

function describeSeveral(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const logs = distinct(group, byOwner)
    .slice(0, TOO_MANY_FOR_CHANCE)
    .map((each) => crashLog(snapshot, each));
  const [node, ...others] = sortedNames(group.map(({ pod }) => pod?.node));
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: containers keep crashing in ${podsOf(group)}`,
    cause: `They crash together${node === undefined || others.length > 0 ? '' : `, on the node ${node}`}, so they may share a cause. Usual causes: a node that has used up its inotify limits ("too many open files") or its memory, or a service that they all need.`,
    certainty: 'unknown',
    advice: joinAdvice(logs.map(({ advice }) => advice)),
    lookups: logs.flatMap(({ lookups }) => lookups),
  };
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [first] = group;
  if (group.some((each) => byOwner(each) !== byOwner(first))) return describeSeveral(snapshot, group);
  const { container } = crashedContainer(snapshot, first);
  const what = container === undefined ? 'a container' : `container ${container}`;
  const { advice, lookups } = crashLog(snapshot, first);
  const exits = first.container ? `: ${first.detail}` : '';
  const probe =
    first.pod && podWarnings(snapshot, first.pod).find(({ message }) => readPodMessage(snapshot, message).isFatalProbe);
  return {
    ...podWording(snapshot, group),
    summary: `${ownersOf(group)}: ${what} keeps crashing in ${podsOf(group)}`,
    cause: probe
      ? `Kubernetes kills it for failing its liveness probe${exits}. The kubelet says ${quoted(probe.message, 200)}`
      : `It exits soon after each start${exits}.`,
    certainty: probe ? 'likely' : 'unknown',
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
  find: (snapshot, thresholds) => {
    const faults = podFaultsIn(snapshot, thresholds, signs(snapshot, thresholds));
    return report(
      faults,
      incidentKeys(snapshot, faults),
      (group) => describe(snapshot, group),
      (group) => judgePods(snapshot, group),
    );
  },
};
