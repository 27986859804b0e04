import fc from 'fast-check';
import type { Snapshot } from '../../src/snapshot/snapshot';
import { ago, NOW } from './snapshots';

// Names come from small pools and messages from real ones, so that checks fire and fold. Hostile text is mixed into both.

const hostile = fc.oneof(
  fc.constantFrom(
    '',
    '<!channel> @here <@U0OPERATOR> <https://evil.example|click> *bold* `code` ```',
    '\u001b[31mred\u001b[0m\u0007\r\n\u202e',
    '$(touch x); `id` \' " \\ | &',
    '__proto__',
    'constructor',
    '&<>'.repeat(2000),
    '🔥'.repeat(3000),
    'missing relation '.repeat(3000),
    `['${"a'".repeat(5000)}`,
    `${' '.repeat(20_000)}x`,
  ),
  fc.string({ unit: 'binary', maxLength: 40 }),
);

const mostly = (...usual: string[]) =>
  fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 9 }, { arbitrary: hostile, weight: 1 });

const maybe = <Value>(arbitrary: fc.Arbitrary<Value>) => fc.option(arbitrary, { nil: undefined, freq: 4 });
const some = <Value>(arbitrary: fc.Arbitrary<Value>, maxLength: number) => fc.array(arbitrary, { maxLength });

const time = maybe(fc.constantFrom(-5, 0, 1, 3, 12, 45, 20_000).map(ago));
const applicationName = mostly('web', 'db', 'vault', 'etcd', 'easyrsa', 'kubernetes-worker');
const endpointName = mostly('db', 'database', 'certificates', 'secrets', 'juju-info');
const machineId = mostly('0', '1', '2', '0/lxd/0', '1/lxd/3');
const interfaceName = mostly('mysql', 'tls-certificates', 'juju-info');
const role = fc.constantFrom('provider' as const, 'requirer' as const, 'peer' as const);
const life = maybe(fc.constantFrom('alive' as const, 'dying' as const, 'dead' as const));

/** Each is `value` or `value: message`. A hostile tail keeps the check firing while its text is shown. */
function stateOf(...usual: string[]) {
  return fc.tuple(mostly(...usual), mostly(''), time).map(([text, tail, since]) => {
    const [value = '', ...message] = text.split(': ');
    return { value, message: message.join(': ') + tail, since };
  });
}

const workload = stateOf(
  'active',
  'unknown',
  'waiting: waiting for container',
  'waiting: Waiting for leadership',
  'waiting: Incomplete relations: database',
  'maintenance: Pod is starting',
  'blocked',
  'blocked: Missing relations: database',
  'blocked: Missing relation to certificate authority.',
  'blocked: Waiting for certificates',
  'blocked: Unit is sealed',
  'blocked: 0/3 nodes are available: 3 Insufficient cpu.',
  'blocked: pod has unbound immediate PersistentVolumeClaims',
  'error: hook failed: "db-relation-broken"',
  'error: crash loop backoff: back-off 5m0s restarting failed container=web pod=web-0_prod(1)',
  'error: OCI image pull error: not found',
  'terminated: unit stopped by the cloud',
);
const agent = stateOf(
  'idle',
  'idle',
  'lost',
  'allocating',
  'failed: resolver loop error',
  'executing: running start hook',
);

const application = fc
  .record({
    name: applicationName,
    charm: maybe(applicationName),
    status: workload,
    life,
    scale: maybe(fc.nat(4)),
    endpoints: maybe(some(endpointName, 3)),
    units: some(
      fc.record({
        workload,
        agent,
        life,
        leader: fc.boolean(),
        machine: maybe(machineId),
        providerId: maybe(mostly('web-0', 'db-1', '9d7e4496-2994-4e80-ae22-2843c5714f2e')),
        address: maybe(mostly('10.0.0.1', 'fd00::1')),
      }),
      5,
    ),
  })
  .map((each) => ({
    ...each,
    charm: each.charm && each.name,
    units: each.units.map((unit, number) => ({ ...unit, name: `${each.name}/${number}` })),
  }));

const machine = fc.record({
  id: machineId,
  agent: stateOf('started', 'down', 'pending', 'stopped', 'error'),
  instance: maybe(stateOf('running', 'pending', 'provisioning error: no capacity')),
});

const relation = fc.record({
  interface: maybe(interfaceName),
  endpoints: fc.array(fc.record({ application: applicationName, name: maybe(endpointName), role: maybe(role) }), {
    minLength: 1,
    maxLength: 2,
  }),
  status: maybe(stateOf('joined', 'joining', 'broken', 'suspended', 'error')),
});

const containerState = fc.record({
  kind: fc.constantFrom('waiting' as const, 'running' as const, 'terminated' as const),
  reason: maybe(mostly('CrashLoopBackOff', 'ImagePullBackOff', 'OOMKilled', 'Error', 'ContainerCreating')),
  message: maybe(hostile),
  exitCode: maybe(fc.constantFrom(0, 1, 137)),
  startedAt: time,
  finishedAt: time,
});

const container = fc.record({
  name: mostly('charm', 'web', 'charm-init', 'juju-pod-init'),
  image: maybe(mostly('example/web:1')),
  ready: fc.boolean(),
  restarts: fc.nat(12),
  state: maybe(containerState),
  lastState: maybe(containerState),
});

const condition = fc.record({
  type: mostly('Ready', 'PodScheduled', 'Initialized'),
  met: fc.boolean(),
  message: maybe(
    mostly('0/1 nodes are available: 1 Too many pods.', 'pod has unbound immediate PersistentVolumeClaims'),
  ),
  since: time,
});

const pod = fc
  .record({
    application: applicationName,
    number: fc.nat(3),
    tied: fc.boolean(),
    role: fc.constantFrom('workload' as const, 'workload' as const, 'operator' as const, 'other' as const),
    ownerKind: maybe(mostly('StatefulSet', 'ReplicaSet')),
    createdAt: time,
    deletedAt: fc.oneof(fc.constant(undefined), fc.constant(undefined), time),
    phase: mostly('Running', 'Pending', 'Failed'),
    conditions: some(condition, 2),
    initContainers: some(container, 1),
    containers: some(container, 2),
    claims: some(mostly('data-0'), 1),
  })
  .map(({ number, tied, ...each }) => {
    const name = `${each.application}${each.role === 'operator' ? '-operator' : ''}-${number}`;
    return { ...each, name, uid: `uid-${name}`, unit: tied ? `${each.application}/${number}` : undefined };
  });

const event = fc.record({
  object: fc.record({
    kind: mostly('Pod', 'PersistentVolumeClaim', 'StatefulSet'),
    name: mostly('web-0', 'web', 'data-0'),
  }),
  warning: fc.boolean(),
  reason: mostly('FailedMount', 'Failed', 'BackOff'),
  message: hostile,
  count: fc.nat(99),
  lastAt: time,
});

const charm = fc.record({
  subordinate: fc.boolean(),
  endpoints: some(fc.record({ name: endpointName, role, interface: interfaceName, optional: fc.boolean() }), 3),
});

/** Any snapshot that fits the types, sensible or not. */
export const arbitrarySnapshot: fc.Arbitrary<Snapshot> = fc.record({
  now: maybe(fc.constant(NOW)),
  model: fc.record({ name: maybe(mostly('prod')), owner: maybe(mostly('admin')), controller: maybe(mostly('ctl')) }),
  status: fc.record({
    model: fc.record({
      name: maybe(mostly('prod')),
      type: maybe(fc.constantFrom('iaas' as const, 'caas' as const, 'caas' as const)),
      version: maybe(mostly('2.8.0', '2.9.18', '2.9.60', '3.6.0', '4.0.1')),
      status: maybe(stateOf('available', 'available', 'available', 'suspended', 'error')),
    }),
    applications: fc.uniqueArray(application, { maxLength: 6, selector: ({ name }) => name }),
    machines: maybe(fc.uniqueArray(machine, { maxLength: 5, selector: ({ id }) => id })),
    relations: maybe(some(relation, 6)),
    remoteApplications: some(
      fc.record({
        name: mostly('logs'),
        url: maybe(mostly('admin/cos.logs')),
        status: stateOf('active', 'terminated', 'error'),
      }),
      1,
    ),
    unitsOmitted: fc.constantFrom(undefined, undefined, undefined, true),
  }),
  namespace: maybe(fc.record({ pods: maybe(some(pod, 8)), events: maybe(some(event, 4)) })),
  clusterFailure: fc.oneof(fc.constant(undefined), mostly('The cluster did not answer.')),
  charms: maybe(some(fc.tuple(applicationName, charm), 4).map((entries) => new Map(entries))),
});
