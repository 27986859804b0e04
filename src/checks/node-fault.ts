import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { applicationNamed, isKubernetes } from '../snapshot/applications';
import type { ClusterNode, Pod } from '../snapshot/cluster';
import { groupBy, sortedNames } from '../snapshot/collections';
import { podWarnings } from '../snapshot/events';
import { readPodMessage, type NodeTrouble } from '../snapshot/pod-messages';
import { unitBehind } from '../snapshot/pod-places';
import { isReady } from '../snapshot/pods';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import { unitCount, unitsOf } from '../snapshot/statuses';
import { earliest } from '../snapshot/times';
import { applicationOf } from '../snapshot/units';
import { shellLine } from '../text/shell';
import { count, listOf, oneLine } from '../text/wording';
import { isYounger } from './shared/progress';
import { firstLines, lasting } from './shared/sighting';

/** Each way in which a node can fail its pods. */
const troubles = {
  down: {
    is: 'NotReady',
    cause: 'It has stopped reporting. Usual causes: it is off or cut off, or its kubelet has stopped.',
    fix: 'Bring it back. If it is gone for good, make sure that it is off, then delete the node',
    avoid: 'Forcing its pods out while it may still run: two pods would write to one volume.',
  },
  disk: {
    is: 'out of disk space',
    cause: 'Its disk is nearly full (DiskPressure), so the kubelet evicts pods and takes no new ones.',
    fix: 'Free or add disk space there; unused images and logs are the usual weight',
    avoid: 'Deleting volume claims to make room.',
  },
  memory: {
    is: 'out of memory',
    cause:
      'It is short of memory or process ids (MemoryPressure, PIDPressure), so the kubelet evicts pods and takes no new ones.',
    fix: 'Add memory or nodes, or limit the pods that use the most',
    avoid: undefined,
  },
  cordoned: {
    is: 'cordoned',
    cause: 'Someone cordoned it, as for a drain, and no other node can take the pods.',
    fix: 'If the work on it is over, uncordon it',
    avoid: undefined,
  },
};

interface Fault {
  readonly node: string;
  readonly trouble: NodeTrouble;
  readonly since?: string;
  readonly evidence: string;
}

function faultOf({ name, conditions, cordoned }: ClusterNode): Fault[] {
  const [condition] = ['Ready', 'DiskPressure', 'MemoryPressure', 'PIDPressure'].flatMap((wanted) =>
    conditions.filter(({ type, met }) => type === wanted && (type === 'Ready' ? met !== true : met === true)),
  );
  if (!condition) return cordoned ? [{ node: name, trouble: 'cordoned', evidence: `Node ${name}: cordoned` }] : [];
  const { type, reason, message, since } = condition;
  const trouble = type === 'Ready' ? 'down' : type === 'DiskPressure' ? 'disk' : 'memory';
  const detail = [type === 'Ready' ? 'not Ready' : type, reason, message].filter(Boolean).join(', ');
  return [{ node: name, trouble, since, evidence: `Node ${name}: ${oneLine(detail)}` }];
}

const unreadyPods = perSnapshot(
  ({ namespace }) => namespace?.pods?.filter((pod) => !isReady(pod) && pod.phase !== 'Succeeded') ?? [],
);

/** With no nodes to read, Kubernetes still marks the pods of one that has stopped reporting. */
function inferredFaults(snapshot: Snapshot): Fault[] {
  const marked = unreadyPods(snapshot).filter(
    (pod) =>
      pod.reason === 'NodeLost' ||
      (pod.containers.every(({ ready }) => ready) &&
        podWarnings(snapshot, pod).some(({ reason }) => reason === 'NodeNotReady')),
  );
  return sortedNames(marked.map(({ node }) => node)).map((node) => ({
    node,
    trouble: 'down',
    evidence: `The pods on ${node} are marked NodeNotReady`,
  }));
}

function victimsOf(snapshot: Snapshot, faults: readonly Fault[]): Pod[] {
  const nodes = new Set(faults.map(({ node }) => node));
  const [{ trouble } = { trouble: 'down' as const }] = faults;
  const isHit = (pod: Pod): boolean => {
    if (pod.node === undefined)
      return pod.conditions.some(
        ({ type, met, message = '' }) =>
          type === 'PodScheduled' &&
          !met &&
          (message === '' || readPodMessage(snapshot, message).nodeTroubles.includes(trouble)),
      );
    return (
      nodes.has(pod.node) &&
      (trouble === 'down' ? pod.phase !== 'Failed' : trouble !== 'cordoned' && pod.phase !== 'Running')
    );
  };
  return unreadyPods(snapshot).filter(isHit);
}

function draftOf(
  snapshot: Snapshot,
  faults: readonly Fault[],
  trouble: Fault['trouble'],
  { newPodMinutes }: Thresholds,
): Draft[] {
  const pods = victimsOf(snapshot, faults);
  // A list of pods that names no nodes, or none at all, leaves only the lost agents to go by.
  const isUnplaced = trouble === 'down' && !snapshot.namespace?.pods?.some(({ node }) => node !== undefined);
  const lost = isUnplaced
    ? unitsOf(snapshot).flatMap(({ unit }) => (unit.agent.value === 'lost' ? unit.name : []))
    : [];
  const units = sortedNames([...lost, ...pods.map((pod) => unitBehind(snapshot, pod)?.name)]);
  const applications = sortedNames([
    ...units.map(applicationOf),
    ...pods.map(({ application = '' }) => applicationNamed(snapshot, application)?.name),
  ]);
  if (applications.length === 0) return [];

  const nodes = faults.map(({ node }) => node);
  const since = earliest(faults.map((each) => each.since));
  const down = [...groupBy(units, applicationOf)].flatMap(([name, own]) =>
    own.length >= unitCount(snapshot, name) ? name : [],
  );
  const { is, cause, fix, avoid } = troubles[trouble];
  const uncordon = trouble === 'cordoned' ? [shellLine('kubectl', 'uncordon', ...nodes.slice(0, 10))] : [];
  const draft: Draft = {
    severity: isYounger(snapshot, since, newPodMinutes) ? 'info' : down.length > 0 ? 'critical' : 'warning',
    variety: trouble,
    subjects: nodes.map((name) => ({ kind: 'node', name })),
    applications,
    units,
    summary: `${nodes.length === 1 ? 'node' : 'nodes'} ${listOf(nodes, 4)}: ${is}${lasting(snapshot, since)}, affecting ${listOf(applications, 3)}`,
    impact:
      lost.length > 0
        ? `Juju has lost contact with ${listOf(lost, 4)}. The input does not say which pods run on the node.`
        : down.length > 0
          ? `${listOf(down)} ${down.length === 1 ? 'has' : 'have'} no working pod.`
          : `${count(Math.max(pods.length, units.length), 'pod does', 'pods do')} not serve; other units still do.`,
    cause,
    certainty: snapshot.nodes ? 'shown' : 'likely',
    avoid,
    evidence: firstLines([
      ...faults.map(({ evidence }) => evidence),
      ...pods.map(({ name, phase, deletedAt }) => `Pod ${name}: ${deletedAt === undefined ? phase : 'Terminating'}`),
    ]),
    advice: [
      { title: 'Look at the node', commands: [shellLine('kubectl', 'describe', 'node', ...nodes.slice(0, 10))] },
      { title: fix, commands: uncordon },
    ],
  };
  return [draft];
}

export const nodeFault: Check = {
  id: 'node-fault',
  explanation: {
    finds: "A Kubernetes node that is down, full or cordoned, where some of the model's pods suffer for it.",
    matters: 'Juju shows only lost or waiting units in unrelated applications, and nothing replaces their pods.',
    fix: 'Bring the node back, free it or uncordon it. Never force its pods out while it may still be running them.',
  },
  needs: (snapshot) => (unreadyPods(snapshot).some(({ role }) => role !== 'other') ? ['nodes'] : ['pods']),
  asksFor: (snapshot) =>
    unreadyPods(snapshot).some(({ role, phase }) => role !== 'other' && phase !== 'Failed') ? [{ kind: 'nodes' }] : [],
  find(snapshot, thresholds) {
    if (!isKubernetes(snapshot)) return [];
    const faults = snapshot.nodes?.flatMap(faultOf) ?? inferredFaults(snapshot);
    return [...groupBy(faults, ({ trouble }) => trouble)].flatMap(([trouble, alike]) =>
      draftOf(snapshot, alike, trouble, thresholds),
    );
  },
};
