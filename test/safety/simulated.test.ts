// Random fleets, read through the proxy as a person's question would be. What a cluster needs is written down here
// apart from the knowledge files, and who is up is read from the simulator after the change has been made in it.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { defaultThresholds } from '../../src/diagnosis/thresholds';
import { readSafety } from '../../src/operations/questions/safety';
import { systemClock } from '../../src/ports/runtime';
import { model } from '../../src/sandbox/simulation';
import { call, simulate, startRig } from '../support/proxy';

const clusters = {
  iaas: [
    { charm: 'etcd', majority: true },
    { charm: 'ceph-mon', majority: true },
    { charm: 'zookeeper', majority: true },
    { charm: 'mysql', majority: true, primary: 'Primary' },
    { charm: 'mongodb', majority: true, primary: 'Primary' },
    { charm: 'postgresql', channel: '14/stable', majority: true, primary: 'Primary' },
    { charm: 'mysql-innodb-cluster', majority: true, primary: 'Unit is ready: Mode: R/W' },
    { charm: 'ovn-central', majority: true, primary: 'Unit is ready (leader: ovnnb_db, ovnsb_db)' },
    { charm: 'unheard-of', majority: true },
  ],
  caas: [
    { charm: 'zookeeper-k8s', majority: true },
    { charm: 'ovn-central-k8s', majority: true },
    { charm: 'mysql-k8s', majority: true, primary: 'Primary' },
    { charm: 'postgresql-k8s', primary: 'Primary' },
    { charm: 'traefik-k8s' },
    { charm: 'unheard-of', majority: true },
  ],
};

const HOSTS = 6;
const host = fc.nat(HOSTS - 1);
const member = fc.record({
  host,
  contained: fc.boolean(),
  trouble: fc.constantFrom(...Array(8).fill('none'), 'lost', 'stopped'),
});
const layout = (type) =>
  fc.record({
    applications: fc.array(
      fc.record({
        kind: fc.constantFrom(...clusters[type]),
        members: fc.array(member, { minLength: 1, maxLength: 5 }),
        model: fc.nat(1),
      }),
      { minLength: 1, maxLength: 2 },
    ),
    targets: fc.uniqueArray(host, { minLength: 1, maxLength: 3 }),
  });

const troubles = {
  none: {},
  lost: { agent: ['lost'], workload: ['unknown', 'agent lost'] },
  stopped: { workload: ['blocked', 'The service has stopped'] },
};

/** The first member of a cluster is its primary. Machine models have one model, and Kubernetes ones share the nodes. */
function build(type, applications) {
  const models = [0, 1].slice(0, type === 'caas' ? 2 : 1).map((index) => {
    const own = applications.filter((each) => type === 'iaas' || each.model === index);
    const specs = own.map(({ kind: { charm, channel, primary = '' }, members }, number) => {
      const units = members.map(({ trouble }, place) => ({
        workload: ['active', place === 0 ? primary : ''],
        ...troubles[trouble],
      }));
      const kind = type === 'caas' ? 'sidecar' : 'machine';
      return [`app${number}`, { charm: `ch:amd64/jammy/${charm}-7`, channel, kind, units }];
    });
    const made = model(`m${index}`, { type, applications: Object.fromEntries(specs) });
    const [template] = made.machines;
    made.machines = type === 'iaas' ? Array.from({ length: HOSTS }, (_, id) => ({ ...template, id: String(id) })) : [];
    for (const pod of made.pods) pod.node = 'node-0';
    own.forEach(({ members }, number) =>
      made.applications[number].units.forEach((unit, place) => {
        const { host: id, contained } = members[place];
        if (type === 'caas') return void (made.pods.find((pod) => pod.unit === unit.name).node = `node-${id}`);
        unit.machine = contained ? `${id}/lxd/${made.machines.length}` : String(id);
        if (contained) made.machines.push({ ...template, id: unit.machine });
      }),
    );
    return { made, kinds: own.map(({ kind }) => kind) };
  });
  return models;
}

/** Takes the hosts away in a copy of the simulator's state, and gives the clusters that they broke. */
function brokenBy(models, hosts) {
  return models.flatMap(({ made, kinds }) =>
    structuredClone(made).applications.flatMap(({ name, units }, number) => {
      const hostOf = (unit) => unit.machine?.split('/')[0] ?? made.pods.find((pod) => pod.unit === unit.name).node;
      const going = units.filter((unit) => hosts.includes(hostOf(unit)));
      for (const unit of going) unit.workload = { value: 'unknown' };
      const up = units.filter(({ workload }) => workload.value === 'active');
      const { majority, primary } = kinds[number];
      const works = up.length > (majority ? units.length / 2 : 0) && (!primary || up.includes(units[0]));
      return going.length === 0 || works ? [] : name;
    }),
  );
}

it.each([
  ['reboot', 'iaas', ''],
  ['drain', 'caas', 'node-'],
])(
  'after a %s that is called safe, at once or in order, every cluster has its majority and its primary',
  async (change, type, prefix) => {
    const simulation = await simulate({ controllers: [{ name: 'east', version: '3.6.28', models: [] }] });
    const nodes = Array.from({ length: HOSTS }, (_, id) => ({ name: `node-${id}`, state: 'ready', since: 0 }));
    simulation.nodes.splice(0, Infinity, ...nodes);
    const { server, ca, readToken } = simulation.cluster;
    const { models, cluster } = await startRig({
      controllers: simulation.controllers,
      clusters: [{ name: 'k8s', server, ca, token: async () => readToken }],
      limits: { listCacheMs: 0 },
    });
    const sources = { models, cluster, clock: systemClock, thresholds: defaultThresholds, mayQuoteLog: () => true };
    const around = { list: () => models.list({ ...call, fresh: true }), mayLook: () => true, atOnce: 4 };
    const seen = { safe: 0, disrupts: 0, unsafe: 0, unknown: 0, inOrder: 0 };

    const property = fc.asyncProperty(layout(type), async ({ applications, targets: numbers }) => {
      const built = build(type, applications);
      simulation.controller('east').models = built.map(({ made }) => made);
      const targets = numbers.map((id) => `${prefix}${id}`);
      const { verdict, order, reasons } = await readSafety(
        sources,
        simulation.identity('m0'),
        { change, targets },
        around,
        call,
      );

      if (reasons.length > 0) seen[verdict]++;
      if (verdict === 'safe') expect(brokenBy(built, targets)).toEqual([]);
      expect([...order.groups.flatMap((group) => group.targets), ...order.heldBack].sort()).toEqual(targets.toSorted());
      if (order.verdict !== 'safe') return;
      if (order.groups.length > 1) seen.inOrder++;
      for (const group of order.groups) expect(brokenBy(built, group.targets)).toEqual([]);
    });
    await fc.assert(property, { seed: 24, numRuns: 200 });
    expect(Object.entries(seen).filter(([, times]) => times < 3)).toEqual([]);
  },
);
