import { judgeOperatorLoss } from '../conditions/operator';
import type { SafetyReason } from '../conditions/safety-verdict';
import { isKubernetes } from '../snapshot/applications';
import { isNodeReady, type Pod } from '../snapshot/cluster';
import { groupBy } from '../snapshot/collections';
import { kubectl, namespaceOf } from '../snapshot/commands';
import { podBehind, unitBehind } from '../snapshot/pod-places';
import { hasAllPods } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import { count, listOf, quoted } from '../text/wording';
import { MAX_TARGETS } from './planned-change';
import { stopsOf, TOO_MANY, unitsCalled, type Misfit, type Removal, type Target } from './target';

const hasEnded = ({ phase }: Pod): boolean => phase === 'Failed' || phase === 'Succeeded';

const namesOf = (pods: readonly Pod[]): string => listOf(pods.map(({ name }) => name));

export function podsOn({ namespace }: Pick<Snapshot, 'namespace'>, nodes: readonly string[]): Pod[] {
  return (namespace?.pods ?? []).filter((pod) => pod.node !== undefined && nodes.includes(pod.node) && !hasEnded(pod));
}

/** A unit or an application stands for the nodes under it. */
export function nodesCalled(snapshot: Snapshot, names: readonly string[]): string[] {
  const nodes = names.flatMap((name) => {
    const under = unitsCalled(snapshot, name).flatMap((unit) => podBehind(snapshot, unit)?.node ?? []);
    return under.length > 0 ? under : name;
  });
  return [...new Set(nodes)];
}

function whyPlacesUnknown(snapshot: Snapshot): string | undefined {
  const { namespace, clusterFailure, status } = snapshot;
  if (!namespace?.pods) return clusterFailure ?? 'Its pods were not read, so what runs on the node is not known.';
  if (namespace.pods.some(({ phase, node }) => phase === 'Running' && node === undefined)) {
    return 'The list of its pods does not give their nodes.';
  }
  const isUnlisted = status.applications.some(({ units }) =>
    units.some((unit) => unit.workload.value === 'active' && !podBehind(snapshot, unit)),
  );
  return !hasAllPods(snapshot) || isUnlisted
    ? 'Not every unit has a pod in the list, so more may run on the node.'
    : undefined;
}

/** The pods that are no unit's. Juju's own model operator moves unnoticed, and a DaemonSet's pod is not evicted. */
function otherPodReasons(snapshot: Snapshot, pods: readonly Pod[]): SafetyReason[] {
  const operators = pods.flatMap((pod) =>
    pod.role === 'operator' && pod.application !== undefined ? judgeOperatorLoss(snapshot, pod.application, pod) : [],
  );
  const strangers = pods.filter(
    (pod) =>
      pod.role !== 'operator' &&
      !unitBehind(snapshot, pod) &&
      pod.ownerKind !== 'DaemonSet' &&
      !pod.name.startsWith('modeloperator'),
  );
  const unknown = [...groupBy(strangers, ({ application }) => application)].map(([application, own]) => ({
    application,
    verdict: 'unknown' as const,
    why: `No unit stands for ${namesOf(own)} on the node, so what would stop with ${own.length === 1 ? 'it' : 'them'} is not known.`,
  }));
  return [...operators, ...unknown];
}

function volumeReasons(snapshot: Snapshot, pods: readonly Pod[]): SafetyReason[] {
  // A saved list has every namespace's volumes, and the names of claims repeat.
  const ours = snapshot.namespace?.volumes?.filter(
    ({ namespace }) => namespace === (namespaceOf(snapshot) ?? namespace),
  );
  const volumes = new Map(ours?.map((volume) => [volume.claim, volume]));
  return pods.flatMap(({ name, application, claims, node = '' }): SafetyReason[] => {
    const own = claims.flatMap((claim) => volumes.get(claim) ?? []);
    if (own.some(({ tiedTo }) => tiedTo.includes(node))) {
      const why = `The volume of ${name} cannot leave ${node}, so the pod stays down until the node is uncordoned.`;
      return [{ application, verdict: 'safe', why }];
    }
    if (!own.some(({ hostPath, tiedTo }) => hostPath && tiedTo.length === 0)) return [];
    const why = `The volume of ${name} is a folder of ${node} that nothing ties it to, so it could start elsewhere without its data.`;
    return [{ application, verdict: 'unsafe', why }];
  });
}

function budgetReasons(snapshot: Snapshot, pods: readonly Pod[]): SafetyReason[] {
  return (snapshot.namespace?.budgets ?? []).flatMap(({ name, application, allowed }): SafetyReason[] => {
    const covered = pods.filter((pod) => application === undefined || pod.application === application);
    if (covered.length <= allowed) return [];
    const allows = `The disruption budget ${name} allows ${count(allowed, 'eviction')}`;
    if (application === undefined) {
      const commands = [kubectl(snapshot, 'describe', 'poddisruptionbudget', name)];
      return [{ verdict: 'unknown', why: `${allows}, and may cover ${namesOf(covered)}.`, commands }];
    }
    return [{ application, verdict: 'disrupts', why: `${allows}, so the drain would wait on ${namesOf(covered)}.` }];
  });
}

function reasonsIn(snapshot: Snapshot, nodes: readonly string[]): SafetyReason[] {
  const pods = podsOn(snapshot, nodes);
  const unplaced = whyPlacesUnknown(snapshot);
  const { nodes: unreadNodes, budgets, volumes } = snapshot.unread ?? {};
  const unread = pods.length > 0 ? [unreadNodes, budgets, pods.some(({ claims }) => claims.length > 0) && volumes] : [];
  return [
    ...(unplaced === undefined
      ? []
      : [{ verdict: 'unknown' as const, why: unplaced, commands: [kubectl(snapshot, 'get', 'pods', '-o', 'wide')] }]),
    ...unread.flatMap((why) => (why ? { verdict: 'unknown' as const, why } : [])),
    ...otherPodReasons(snapshot, pods),
    ...volumeReasons(snapshot, pods),
    ...budgetReasons(snapshot, pods),
  ];
}

function roomReasons({ nodes }: Snapshot, drained: readonly string[]): SafetyReason[] {
  if (nodes?.every((node) => drained.includes(node.name) || node.cordoned || !isNodeReady(node)) !== true) return [];
  return [
    {
      verdict: 'disrupts',
      why: 'No other node takes pods, so all that is evicted stays down until one is uncordoned.',
    },
  ];
}

/** `others` are the rest of the Kubernetes models. */
export function drainOf(snapshot: Snapshot, others: readonly Snapshot[], names: readonly string[]): Removal | Misfit {
  if (!isKubernetes(snapshot)) return { problem: 'This model is on machines. Ask about "reboot".' };
  const nodes = nodesCalled(snapshot, names);
  if (nodes.length > MAX_TARGETS) return TOO_MANY;
  const models = [snapshot, ...others];
  const known = new Set([
    ...(snapshot.nodes ?? []).map(({ name }) => name),
    ...models.flatMap(({ namespace }) => namespace?.pods?.flatMap(({ node }) => node ?? []) ?? []),
  ]);
  const missing = nodes.find((node) => !known.has(node));
  if (missing !== undefined && whyPlacesUnknown(snapshot) === undefined) {
    const choices = known.size > 0 ? ` Those that are: ${listOf([...known].sort(), 10)}.` : '';
    return { problem: `No node ${quoted(missing)} is known.${choices}` };
  }
  const stopsOn = (node: string): Target['stops'] =>
    models.flatMap((model) =>
      stopsOf(
        model,
        podsOn(model, [node]).flatMap((pod) => unitBehind(model, pod) ?? []),
      ),
    );
  return {
    targets: nodes.map((node) => ({ name: node, host: node, stops: stopsOn(node) })),
    otherReasons(together) {
      const drained = together.map(({ host }) => host);
      return [
        ...models.flatMap((model) => reasonsIn(model, drained).map((reason) => ({ ...reason, snapshot: model }))),
        ...roomReasons(snapshot, drained).map((reason) => ({ ...reason, snapshot })),
      ];
    },
  };
}
