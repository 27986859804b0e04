// Makes one namespace of several outputs. Of one object, JSON or YAML tells most, then a description, then a row.
import { parseShape } from '../../input/shape';
import { excerpt } from '../../input/text';
import { applicationBehind, isKnownByUid } from '../../snapshot/applications';
import type { Claim, ClusterEvent, ClusterNode, Namespace, Pod, Service } from '../../snapshot/cluster';
import { eventSchema, nodeSchema, podSchema } from '../../snapshot/cluster';
import { groupBy } from '../../snapshot/collections';
import { snapshotOfStatus, type Snapshot } from '../../snapshot/snapshot';
import type { Status } from '../../snapshot/status';
import { before } from './age';
import { describedClaim, describedEvents, describedNode, describedPod, describedService } from './description';
import type { ListName, Lists } from './lists';
import { parentageIn } from './parentage';
import { fromPodRow } from './pod-row';
import type { KubectlOutput } from './read';
import type { Description } from './scan';
import type { Row, RowOf } from './tables';

function rowsOf<Kind extends Row['kind']>(outputs: readonly KubectlOutput[], kind: Kind): RowOf<Kind>[] {
  return outputs.flatMap(({ rows }) => rows.filter((row): row is RowOf<Kind> => row.kind === kind));
}

function descriptionsOf(outputs: readonly KubectlOutput[], kind: Description['kind']): Description[] {
  return outputs.flatMap(({ descriptions }) => descriptions.filter((each) => each.kind === kind));
}

function showsAll(outputs: readonly KubectlOutput[], name: ListName): boolean {
  return outputs.some(({ lists, wholeTables }) => lists[name] ?? wholeTables.some(({ kind }) => kind === name));
}

/** A later object replaces an earlier one of its name. */
function merged<Name extends Exclude<ListName, 'events'>>(
  outputs: readonly KubectlOutput[],
  name: Name,
  fromText: Required<Lists>[Name],
): Required<Lists>[Name][number][] | undefined {
  const all = [fromText, ...outputs.map(({ lists }) => lists[name] ?? [])].flat<Required<Lists>[Name][number][][]>();
  const list = [...new Map(all.map((each) => [each.name, each])).values()];
  return list.length > 0 || showsAll(outputs, name) ? list : undefined;
}

function eventsOf(outputs: readonly KubectlOutput[], now: string): ClusterEvent[] {
  const described = outputs.flatMap(({ descriptions }) => descriptions.flatMap(describedEvents));
  const fromText = [
    ...described.map(({ object, warning, reason, message, count, age }) => {
      return { object, warning, reason, message, count, lastAt: before(now, age) };
    }),
    ...rowsOf(outputs, 'events').map(({ objectKind: kind, name, type, reason, message, age }) => {
      return {
        object: { kind, name },
        warning: type === 'Warning',
        reason,
        message,
        count: 1,
        lastAt: before(now, age),
      };
    }),
  ];
  return [
    ...outputs.flatMap(({ lists }) => lists.events ?? []),
    ...fromText.map((event) => parseShape(eventSchema, event, 'an event')),
  ];
}

/** Text gives a pod's conditions no message, and its UID not at all. Its events and its unit may. */
function completer(status: Status, events: readonly ClusterEvent[]): (pod: Pod) => Pod {
  const refusals = events.filter(({ object, reason }) => object.kind === 'Pod' && reason === 'FailedScheduling');
  const refusalsOf = groupBy(refusals, ({ object }) => object.name);
  const units = status.applications.flatMap(({ units }) => units).filter(isKnownByUid);
  const uids = new Map(units.map(({ name, providerId }) => [name, providerId]));
  return (pod) => {
    const refusal = refusalsOf.get(pod.name)?.reduce((a, b) => ((a.lastAt ?? '') > (b.lastAt ?? '') ? a : b));
    const conditions = pod.conditions.map((each) =>
      each.type === 'PodScheduled' && !each.met && refusal ? { ...each, message: refusal.message } : each,
    );
    return { ...pod, uid: uids.get(pod.unit ?? '') ?? pod.uid, conditions };
  };
}

function podsFromText(outputs: readonly KubectlOutput[], status: Status, now: string): Pod[] {
  const rows = rowsOf(outputs, 'pods');
  const parentageOf = parentageIn(status, rows);
  const ages = new Map(rows.map(({ name, age }) => [name, age]));
  const described = descriptionsOf(outputs, 'Pod').map((description) => {
    const pod = describedPod(description, now);
    // A pod with no node has no start time.
    const oldest = describedEvents(description).reduce((most, { firstAge = 0 }) => Math.max(most, firstAge), 0);
    return { ...pod, createdAt: pod.createdAt ?? before(now, ages.get(pod.name) ?? (oldest || undefined)) };
  });
  const checked = (pod: Pod): Pod => parseShape(podSchema, pod, 'a pod');
  return [...rows.map((row) => checked(fromPodRow(row, parentageOf(row), now))), ...described.map(checked)];
}

/** A description of a Service or a claim has no age, so here the row comes last, and wins. */
function servicesFromText(outputs: readonly KubectlOutput[], status: Status, now: string): Service[] {
  const snapshot = snapshotOfStatus(status);
  const listed = rowsOf(outputs, 'services').map(({ name, type, addresses, age }) => {
    return { name, type, application: applicationBehind(snapshot, name)?.name, addresses, createdAt: before(now, age) };
  });
  return [...descriptionsOf(outputs, 'Service').map(describedService), ...listed];
}

function claimsFromText(outputs: readonly KubectlOutput[], now: string): Claim[] {
  const listed = rowsOf(outputs, 'claims').map(({ name, status, age }) => {
    const isGoing = status === 'Terminating';
    return {
      name,
      phase: isGoing ? 'Bound' : status,
      createdAt: before(now, age),
      deletedAt: isGoing ? now : undefined,
    };
  });
  return [...descriptionsOf(outputs, 'PersistentVolumeClaim').map((each) => describedClaim(each, now)), ...listed];
}

function nodesFromText(outputs: readonly KubectlOutput[]): ClusterNode[] {
  const listed = rowsOf(outputs, 'nodes').map(({ name, status }) => {
    const [ready, ...rest] = status.split(',');
    // The table says NotReady both of a node that is sick and of one that is silent.
    const met = ready === 'Unknown' ? undefined : ready === 'Ready';
    return { name, cordoned: rest.includes('SchedulingDisabled'), conditions: [{ type: 'Ready', met }] };
  });
  const nodes = [...listed, ...descriptionsOf(outputs, 'Node').map(describedNode)];
  return nodes.map((node) => parseShape(nodeSchema, node, `the node ${excerpt(node.name)}`));
}

/** Where Juju knows units by their pods' UIDs, a pod that could not be tied to one leaves every unit's pod in doubt. */
function hasUntiedPod(pods: readonly Pod[], { applications }: Status): boolean {
  const byUid = new Set(applications.filter(({ units }) => units.some(isKnownByUid)).map(({ name }) => name));
  return pods.some((pod) => pod.fromRow && pod.role === 'workload' && !pod.unit && byUid.has(pod.application ?? ''));
}

/** Ages are counted back from `now`. */
export function combine(
  outputs: readonly KubectlOutput[],
  status: Status,
  now: string,
): Pick<Snapshot, 'namespace' | 'nodes'> {
  const events = eventsOf(outputs, now);
  const fromText = new Set(podsFromText(outputs, status, now).map(completer(status, events)));
  const pods = merged(outputs, 'pods', [...fromText]);
  const lackingUid = new Set(pods?.filter((pod) => fromText.has(pod)).map(({ name }) => name));
  const namespace: Namespace = {
    pods,
    podsOmitted: pods && (!showsAll(outputs, 'pods') || hasUntiedPod(pods, status)) ? true : undefined,
    events:
      events.length > 0 || showsAll(outputs, 'events')
        ? events.map((each) =>
            lackingUid.has(each.object.name) ? { ...each, object: { ...each.object, uid: undefined } } : each,
          )
        : undefined,
    services: merged(outputs, 'services', servicesFromText(outputs, status, now)),
    claims: merged(outputs, 'claims', claimsFromText(outputs, now)),
    budgets: merged(outputs, 'budgets', []),
    volumes: merged(outputs, 'volumes', []),
  };
  return {
    namespace: Object.values(namespace).some(Boolean) ? namespace : undefined,
    nodes: merged(outputs, 'nodes', nodesFromText(outputs)),
  };
}
