import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { savedSnapshot } from '../../../src/app/saved/snapshot';
import { readStatus } from '../../../src/juju/status/read';
import { readKubectl } from '../../support/kubectl';
import { MAX_KUBECTL_LINES } from '../../../src/kubernetes/kubectl/scan';
import { fixture, journeys } from '../../support/statuses';

const NOW = '2024-05-02T09:30:00.000Z';
const [table, all, described, nodes] = ['status', 'get-all', 'describe', 'nodes'].map((name) =>
  fixture(`kubectl/${name}.txt`),
);

function read(texts, { status = table, now = NOW, kind = 'pods' } = {}) {
  const kubectl = [texts].flat().map((text) => readKubectl(text, kind, readStatus(status).model.name));
  return savedSnapshot({ status: readStatus(status), kubectl, logs: [] }, 0, now ?? undefined);
}
const podNamed = ({ namespace }, name) => namespace.pods.find((pod) => pod.name === name);
const rows = (...lines) => ['NAME READY STATUS RESTARTS AGE', ...lines].join('\n');

describe('kubectl get', () => {
  it('gives pods with their units, places and ages', () => {
    const snapshot = read(all);
    expect(snapshot.namespace.pods.map(({ name, role, unit, node }) => [name, role, unit, node])).toEqual([
      ['api-0', 'workload', 'api/0', 'rack-1'],
      ['api-1', 'workload', 'api/1', 'rack-2'],
      ['gateway-0', 'workload', 'gateway/0', 'rack-1'],
      ['modeloperator-5c9d7f6b84-q2x7z', 'other', undefined, 'rack-1'],
      ['queue-0', 'workload', 'queue/0', undefined],
    ]);
    expect(podNamed(snapshot, 'api-1')).toMatchObject({
      createdAt: '2024-05-02T08:40:00.000Z',
      phase: 'Running',
      containers: [
        { ready: true, restarts: 0 },
        { ready: false, restarts: 14, state: { kind: 'waiting', reason: 'CrashLoopBackOff' } },
      ],
    });
    expect(podNamed(snapshot, 'queue-0').conditions).toContainEqual({ type: 'PodScheduled', met: false });
    expect(snapshot.namespace.podsOmitted).toBeUndefined();
  });

  it('gives Services and claims', () => {
    const { services, claims, events } = read(all).namespace;
    expect(services[1]).toEqual({
      name: 'gateway-lb',
      type: 'LoadBalancer',
      application: 'gateway',
      addresses: [],
      createdAt: '2024-04-30T06:30:00.000Z',
    });
    expect(claims).toMatchObject([{ name: 'data-queue-0', phase: 'Pending', createdAt: '2024-05-02T08:00:00.000Z' }]);
    expect(events).toBeUndefined();
  });

  it.each([...journeys, ['with collapsed spaces', (text) => text.replace(/ +/g, ' ')]])(
    'reads the same %s',
    (_, change) => {
      expect(read(change(all))).toEqual(read(all));
    },
  );

  it.each([
    ['Init:0/1 0', { phase: 'Pending', initContainers: [{ name: 'charm-init', state: { kind: 'running' } }] }],
    ['Init:CrashLoopBackOff 5', { initContainers: [{ restarts: 5, state: { reason: 'CrashLoopBackOff' } }] }],
    ['ImagePullBackOff 0', { phase: 'Pending', containers: [{ state: { reason: 'ImagePullBackOff' } }] }],
    ['OOMKilled 3', { phase: 'Running', containers: [{ state: { kind: 'terminated', reason: 'OOMKilled' } }] }],
    ['Evicted 0', { phase: 'Failed', reason: 'Evicted' }],
    ['Terminating 0', { phase: 'Running', deletedAt: NOW }],
  ])('unfolds %s', (cells, pod) => {
    expect(read(rows(`api-0 0/1 ${cells} 9m`)).namespace.pods).toMatchObject([pod]);
  });

  it("takes the model's rows of all namespaces", () => {
    const text = `NAMESPACE ${rows('kube-system api-0 0/1 Pending 0 1d', 'depot api-1 2/2 Running 0 1d')}`;
    expect(read(text).namespace.pods).toMatchObject([{ name: 'api-1' }]);
  });

  it.each([
    ['no header', 'depot  api-0  2/2  Running  0  9m'],
    ['a filter', `$ kubectl get pods -l app=api\n${rows('api-0 2/2 Running 0 9m')}`],
    ['rows left out', rows('api-0 2/2 Running 0 9m', '...')],
    ['descriptions only', described],
  ])('knows that pods may be missing, with %s', (_, text) => {
    expect(read(text).namespace.podsOmitted).toBe(true);
  });

  it('takes "No resources found" for no pods', () => {
    expect(read('No resources found in depot namespace.').namespace).toMatchObject({
      pods: [],
      podsOmitted: undefined,
    });
  });

  it("tells a podspec charm's operator, and ties its pods by address or not at all", () => {
    const status = fixture('real-juju/2.9.60/stale.json');
    const { name, units } = readStatus(status).applications.find(({ units }) =>
      units.some(({ providerId }) => providerId?.length === 36),
    );
    const unit = units.find(({ address, workload }) => address && workload.value !== 'terminated');
    const [operator, pod] = [`${name}-operator-0 1/1 Running 0 1d`, `${name}-6d4b75cb6d-x2v9k 1/1 Running 0 1d`];
    const wide = read(rows(`${operator} 10.9.9.9 n1`, `${pod} ${unit.address} n1`).replace('AGE', 'AGE IP NODE'), {
      status,
    });
    expect(wide.namespace).toMatchObject({
      pods: [
        { role: 'operator', application: name },
        { unit: unit.name, uid: unit.providerId },
      ],
      podsOmitted: undefined,
    });
    expect(read(rows(operator, pod), { status }).namespace.podsOmitted).toBe(true);
  });

  it('gives events', () => {
    const text =
      'LAST SEEN  TYPE  REASON  OBJECT  MESSAGE\n2m  Warning  AllocationFailed  service/gateway-lb  no available IPs';
    expect(read(text, { kind: 'events' }).namespace.events).toMatchObject([
      { object: { kind: 'Service', name: 'gateway-lb' }, warning: true, message: 'no available IPs' },
    ]);
  });

  it.each([
    ['a row that is cut', rows('api-0 2/2 Runn'), /Line 2 is not a whole row/],
    ["another model's pods", all.replace('-n depot', '-n shop'), /namespace "shop", but the model is "depot"/],
    ['JSON under a table', `${all}${fixture('kubectl/pods.json')}`, /starts JSON or YAML after/],
    ['a description with no indentation', described.replace(/^ +/gm, ''), /Line 1 .* lost its indentation/],
    ['too many lines', rows('\n'.repeat(MAX_KUBECTL_LINES)), /limit of 250,000 lines/],
    ['nodes', nodes, /not a list of pods/],
  ])('refuses %s', (_, text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

describe('kubectl describe', () => {
  it('gives each pod with its containers and events', () => {
    const snapshot = read(described);
    expect(podNamed(snapshot, 'api-1')).toMatchObject({
      role: 'workload',
      application: 'api',
      unit: 'api/1',
      ownerKind: 'StatefulSet',
      node: 'rack-2',
      initContainers: [{ name: 'charm-init', state: { kind: 'terminated', exitCode: 0 } }],
      containers: [
        { name: 'charm', ready: true },
        { name: 'api', restarts: 14, lastState: { reason: 'OOMKilled', finishedAt: '2024-05-02T09:27:55.000Z' } },
      ],
    });
    expect(snapshot.namespace.events[1]).toEqual({
      object: { kind: 'Pod', name: 'api-1' },
      warning: true,
      reason: 'BackOff',
      message: 'Back-off restarting failed container api',
      count: 210,
      lastAt: '2024-05-02T09:29:40.000Z',
    });
  });

  it('takes from the events why and since when a pod has no node', () => {
    expect(podNamed(read(described), 'queue-0')).toMatchObject({
      createdAt: '2024-05-02T08:00:00.000Z',
      claims: ['data-queue-0'],
      conditions: [{ type: 'PodScheduled', met: false, message: expect.stringContaining('unbound immediate') }],
    });
  });

  it("dates itself by a pod's start and its age", () => {
    expect(read(described, { now: null }).now).toBe(NOW);
  });

  it('reads on past a message of several lines', () => {
    const message = '      Message:      It failed.\nTraceback (most recent call last):\nand more\nKeyError: 1\n';
    const text = described.replace('      Exit Code:    137', `${message}$&`);
    expect(podNamed(read(text), 'api-1').containers[1]).toMatchObject({ restarts: 14, lastState: { exitCode: 137 } });
  });

  it('gives a Service and a claim', () => {
    const service =
      'Name: lb\nSelector: app.kubernetes.io/name=api\nType: LoadBalancer\nLoadBalancer Ingress: 192.0.2.7 (VIP)';
    expect(
      read(`${service}\nSession Affinity: None\n\nName: data\nStorageClass:\nStatus: Lost`).namespace,
    ).toMatchObject({
      services: [{ name: 'lb', type: 'LoadBalancer', application: 'api', addresses: ['192.0.2.7'] }],
      claims: [{ name: 'data', phase: 'Lost' }],
    });
  });

  it('dates a deletion', () => {
    const text = described.replace('Status:           Running', 'Status:           Terminating (lasts 2h)');
    expect(podNamed(read(text), 'api-1').deletedAt).toBe('2024-05-02T07:30:00.000Z');
  });

  it.each(journeys)('reads the same %s', (_, change) => {
    expect(read(change(described))).toEqual(read(described));
  });

  it("replaces a pod's row, in one file or in two", () => {
    const snapshot = read([described, all]);
    expect(snapshot.namespace.pods).toHaveLength(5);
    expect(podNamed(snapshot, 'api-1')).toEqual(podNamed(read(described), 'api-1'));
    expect(read(`${all}\n${described}`)).toEqual(snapshot);
  });
});

describe('nodes', () => {
  const times = { lastHeartbeatTime: '2024-05-02T08:00:00Z', lastTransitionTime: '2024-05-02T08:01:00Z' };
  const condition = {
    type: 'Ready',
    status: 'Unknown',
    reason: 'NodeStatusUnknown',
    message: 'Kubelet stopped.',
    ...times,
  };
  const node = {
    kind: 'Node',
    metadata: { name: 'rack-3' },
    spec: { unschedulable: true },
    status: { conditions: [condition] },
  };
  const list = { apiVersion: 'v1', items: [node], kind: 'List' };
  const description = `Name:  rack-3\nRoles:  <none>\nUnschedulable:  true\nConditions:\n  Type  Status  LastHeartbeatTime
  Ready  Unknown  Thu, 02 May 2024 08:00:00 +0000  Thu, 02 May 2024 08:01:00 +0000  NodeStatusUnknown  Kubelet stopped.`;

  it.each([
    ['JSON', JSON.stringify(list)],
    ['YAML', stringify(list)],
    ['a description', description],
  ])('are read from %s', (_, text) => {
    const { type, reason, message } = condition;
    expect(read(text, { kind: 'nodes' })).toMatchObject({
      namespace: undefined,
      nodes: [
        {
          name: 'rack-3',
          cordoned: true,
          heardAt: '2024-05-02T08:00:00.000Z',
          conditions: [{ type, met: undefined, reason, message, since: '2024-05-02T08:01:00.000Z' }],
        },
      ],
    });
  });

  it('are read from a table', () => {
    const found = read(nodes, { kind: 'nodes' }).nodes.map(({ name, cordoned, conditions }) => [
      name,
      cordoned,
      conditions[0].met,
    ]);
    expect(found).toEqual([
      ['rack-1', false, true],
      ['rack-2', true, true],
      ['rack-3', false, false],
    ]);
  });
});
