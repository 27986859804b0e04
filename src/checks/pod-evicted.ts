import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import { applicationNamed } from '../snapshot/applications';
import type { Pod } from '../snapshot/cluster';
import { groupBy, type Group } from '../snapshot/collections';
import { warningsAbout } from '../snapshot/events';
import { readPodMessage } from '../snapshot/pod-messages';
import { unitBehind } from '../snapshot/pod-places';
import { isReady, workloadPods } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { shellLine } from '../text/shell';
import { quoted } from '../text/wording';
import {
  describePod,
  judgePods,
  ownersOf,
  podsOf,
  podWording,
  applicationsToInspect,
  type PodFault,
} from './shared/pod-faults';
import { isOlder } from './shared/progress';
import { report } from './shared/sighting';

/** An eviction that a new pod has got over is worth a remark for this long. */
const RECENT_MINUTES = 60;

/** This many in that time will not be the last. */
const REPEATED = 3;

/** A Deployment leaves its evicted pods behind. A StatefulSet replaces them, and only an event tells. */
function evictionOf(
  snapshot: Snapshot,
  pod: Pod,
): (Pick<PodFault, 'detail' | 'since'> & { times: number }) | undefined {
  if (pod.reason === 'Evicted') return { detail: pod.message ?? 'Evicted', since: pod.createdAt, times: 1 };
  const events = warningsAbout(snapshot, 'Pod', pod.name).filter(
    ({ reason, lastAt }) => reason === 'Evicted' && !isOlder(snapshot, lastAt, RECENT_MINUTES),
  );
  const [last] = events;
  return last && { detail: last.message, since: last.lastAt, times: events.reduce((sum, { count }) => sum + count, 0) };
}

function faultsIn(snapshot: Snapshot, { name: application, units, scale = 1 }: Application): PodFault[] {
  const pods = workloadPods(snapshot, application);
  if (pods.length === 0) {
    const told = units.filter(
      ({ workload }) => workload.value !== 'active' && readPodMessage(snapshot, workload.message).isEviction,
    );
    return told.map((unit) => ({
      application,
      unit,
      state: unit.workload,
      detail: unit.workload.message,
      severity: 'warning',
    }));
  }
  const evicted = pods.flatMap((pod) => {
    const eviction = evictionOf(snapshot, pod);
    return eviction ? [{ ...eviction, pod }] : [];
  });
  if (evicted.length === 0) return [];
  const recent = evicted.filter(({ since }) => !isOlder(snapshot, since, RECENT_MINUTES));
  const isLasting =
    pods.filter(isReady).length < scale || recent.reduce((sum, { times }) => sum + times, 0) >= REPEATED;
  return (isLasting ? evicted : recent).map(({ pod, detail, since }) => ({
    application,
    unit: unitBehind(snapshot, pod),
    pod,
    detail,
    since,
    severity: isLasting ? 'warning' : 'info',
  }));
}

/** What the node ran low on. Undefined for a pod that went over its own limit. */
function shortageIn(snapshot: Snapshot, { detail }: PodFault): string | undefined {
  const { shortage } = readPodMessage(snapshot, detail);
  if (shortage === 'own-limit') return undefined;
  return shortage === 'disk' ? 'disk space' : (shortage ?? 'disk space or memory');
}

/** An alarm in applications that all still serve. */
function isSurvived(snapshot: Snapshot, group: Group<PodFault>): boolean {
  const serves = (name = ''): boolean =>
    workloadPods(snapshot, name).some(isReady) ||
    (applicationNamed(snapshot, name)?.units ?? []).some(({ workload }) => workload.value === 'active');
  return group[0].severity !== 'info' && [...groupBy(group, ({ application }) => application).keys()].every(serves);
}

function describe(snapshot: Snapshot, group: Group<PodFault>): Wording {
  const [first] = group;
  const shortage = shortageIn(snapshot, first);
  const node = first.pod?.node;
  return {
    ...podWording(snapshot, group),
    ...(isSurvived(snapshot, group) && { impact: 'Other pods serve, but may be evicted in their turn.' }),
    summary: `${ownersOf(group)}: ${podsOf(group)} evicted`,
    certainty: 'shown',
    cause:
      shortage === undefined
        ? `The pod went over its own limit: ${quoted(first.detail, 250)}`
        : `${node === undefined ? 'Its node' : `Node ${node}`} ran low on ${shortage}, and the kubelet evicted pods to get it back. It says ${quoted(first.detail, 250)}.`,
    advice: [
      shortage === undefined
        ? describePod(snapshot, 'Find the limit, then raise it or make the workload write less', first)
        : {
            title: `See what fills the node, then free or add ${shortage}`,
            commands: [shellLine('kubectl', 'describe', ...(node === undefined ? ['nodes'] : ['node', node]))],
          },
    ],
    lookups: [{ kind: 'nodes' }],
  };
}

export const podEvicted: Check = {
  id: 'pod-evicted',
  explanation: {
    finds: 'Pods that the kubelet has evicted, where that goes on or has left the application short.',
    matters: 'Each eviction restarts the workload and loses its local files, and it recurs until the node has room.',
    fix: "Free or add disk space or memory on the node, or raise the pod's own limit.",
  },
  needs: ['pods'],
  find: (snapshot) =>
    snapshot.status.model.type === 'iaas'
      ? []
      : report(
          applicationsToInspect(snapshot).flatMap((application) => faultsIn(snapshot, application)),
          (fault) => `${fault.severity} ${shortageIn(snapshot, fault) ?? fault.application ?? ''}`,
          (group) => describe(snapshot, group),
          (group) => (isSurvived(snapshot, group) ? { severity: 'warning' } : judgePods(snapshot, group)),
        ),
};
