import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { assessDrain, assessReboot, assessRollout } from '../../src/safety/assess';
import { dependantsOf, dependantsThrough, mayBeFeltElsewhere } from '../../src/safety/dependants';
import { parseChange } from '../../src/safety/planned-change';
import { refusedCommands } from '../support/command-lines';
import {
  deadlock,
  failed,
  initDone,
  livePod,
  lost,
  operatorOf,
  running,
  webOperator,
  withUnits,
} from '../support/fixable';
import { application, machine, members, pod, relation, snapshot, solo, state, unit } from '../support/snapshots';

const says = (message, value = 'active') => ({ workload: state(value, message) });
const PRIMARY = says('Primary');
const three = [{}, {}, {}];
const machines = ['0', '1', '2', '3', '4'].map((id) => machine(id));
const on = (applications, parts = {}) => snapshot([applications].flat(), { machines, ...parts });
const db = (charm, units = three, more = {}) => members('db', units, { charm, ...more });
const beside = (charm, count = 3) =>
  members(
    charm,
    Array.from({ length: count }, (_, number) => ({ principal: `db/${number}` })),
  );
const withHa = (charm, count = 3) =>
  on([db(charm, three.slice(0, count)), beside('hacluster', count)], {
    relations: [relation('hacluster:ha', 'db:ha')],
  });

function said({ verdict, reasons }) {
  const commands = reasons.flatMap((reason) => reason.commands);
  expect(refusedCommands(commands.filter((line) => /^(juju|kubectl) /.test(line)))).toEqual([]);
  return `${verdict}: ${reasons.map(({ why }) => why).join(' ')} ${commands.join(' ')}`;
}

describe('reboot', () => {
  const inContainers = [{ machine: '0/lxd/0' }, { machine: '0/lxd/1' }, { machine: '1/lxd/0' }];
  const voters = (...states) =>
    states.map((value, id) => machine(String(id), { vote: 'has-vote', agent: state(value) }));

  it.each([
    ['one of three', on(db('etcd')), '0', /^safe: .*2 of 3 stay up, which is a majority/],
    ['two of three', on(db('etcd')), '0 1', /^unsafe: .*lose its majority/],
    ['one of two', on(db('etcd', [{}, {}])), '0', /^unsafe/],
    ['one beside a lost member', on(db('etcd', [{}, lost, {}])), '0', /^unsafe: .*db\/1 is already down/],
    ['one beside a failed hook', on(db('etcd', [{}, failed('start'), {}])), '0', /^unsafe/],
    ['one beside a dying member', on(db('etcd', [{}, { life: 'dying' }, {}])), '0', /^unsafe/],
    [
      'one beside an active unit that is unhealthy',
      on(db('etcd', [{}, says('UnHealthy with 3 known peers'), {}])),
      '0',
      /^unsafe/,
    ],
    [
      'one of three units in a cluster of five',
      on(
        db(
          'etcd',
          three.map(() => says('Healthy with 5 known peers')),
        ),
      ),
      '0',
      /^unsafe: .*2 of its 5/,
    ],
    [
      'one beside a running hook',
      on(db('etcd', [{}, running('config-changed', 0), {}])),
      '0',
      /^unknown: .*db\/1, which is not idle/,
    ],
    ['the member that is lost', on(db('etcd', [{}, lost, {}])), '1', /^safe/],
    ['a host of two containers', on(db('etcd', inContainers)), '0', /^unsafe/],
    ['one of those containers', on(db('etcd', inContainers)), 'db/0', /^safe/],
    ['machine 1, which is not 10', on(db('etcd', [{ machine: '1' }, { machine: '10' }, {}])), '1', /^safe/],
    [
      'one beside a host that is down',
      on(db('etcd'), { machines: [machine('0'), machine('1', { agent: state('down') })] }),
      '0',
      /^unsafe/,
    ],
    ['a replica', on(db('mysql', [PRIMARY, {}, {}])), '1', /^safe: .*The primary, db\/0, stays/],
    ['the primary', on(db('mysql', [PRIMARY, {}, {}])), 'db/leader', /^disrupts: db\/0 is the primary/],
    ['a member where no primary shows', on(db('mysql')), '1', /^unknown: .*may be db\/1.*get-cluster-status/],
    ['a member of a split cluster', on(db('mysql', [PRIMARY, PRIMARY, {}])), '2', /^unknown/],
    [
      'a replica of a degraded primary',
      on(db('postgresql', [says('Primary (degraded)'), {}, {}], { channel: '14/stable' })),
      '1',
      /^unsafe: .*degraded/,
    ],
    [
      'a member under a blocked application',
      on(db('etcd', three, { status: state('blocked', 'Odd') })),
      '0',
      /^unsafe/,
    ],
    ['a member part way through a refresh', on(db('etcd', [{}, { upgradingFrom: 'etcd-1' }, {}])), '0', /^unknown/],
    [
      'a member that runs an action',
      on(db('etcd', [{ agent: state('executing', 'running action snapshot') }, {}, {}])),
      '0',
      /^disrupts: .*cut short/,
    ],
    ['an only unit', on(db('ledger', [{}])), '0', /^disrupts: db\/0 is its only unit/],
    ['a Vault', on(db('vault', three, { channel: '1.16/stable' })), '0', /^disrupts: .*sealed/],
    [
      'the last Vault that is unsealed',
      on(
        db('vault', [{}, says('Unit is sealed', 'blocked'), says('Unit is sealed', 'blocked')], {
          channel: '1.8/stable',
        }),
      ),
      '0',
      /^unsafe/,
    ],
    ['a charm that we do not know', on(db('ledger')), '0', /^unknown: How the charm ledger/],
    ['a charm that sets no status', on(db('ledger', [says('', 'unknown'), says('', 'unknown')])), '0', /^unknown/],
    ['the last unit of it that works', on(db('ledger', [{}, lost])), '0', /^unsafe/],
    [
      'an OSD',
      on([db('ceph-osd'), solo('ceph-mon/0', { machine: '4' })]),
      '0',
      /^unknown: .*ceph-mon\/0 sudo ceph osd ok-to-stop/,
    ],
    ['a hypervisor', on(db('nova-compute')), '0', /^unknown: .*db\/0 instance-count/],
    ['an API behind hacluster', withHa('keystone'), '0', /^safe/],
    ['one of a pair behind hacluster', withHa('keystone', 2), '0', /^safe/],
    ["hacluster's majority", withHa('keystone'), '0 1', /^unsafe/],
    ['an API with no virtual address', on(db('keystone')), '0', /^disrupts: .*no virtual address/],
    ['a subordinate that serves its machine', on([db('etcd'), beside('ntp')]), 'ntp/0', /^safe/],
    ['a subordinate that we do not know', on([db('etcd'), beside('floating-ip')]), '0', /^unknown/],
    ['an empty machine', on(db('etcd')), '4', /^safe/],
    [
      'a machine in a status that is filtered',
      on(db('etcd'), { relations: [relation('db:db', 'web:db')] }),
      '4',
      /^unknown: The status looks filtered: it has a relation to web/,
    ],
    [
      "a machine in a status that names an offer's consumer",
      on(db('etcd'), { relations: [relation('db:db', `remote-${'a1'.repeat(16)}:db`)] }),
      '4',
      /^safe/,
    ],
    ['a machine in a status that is cut', on(db('etcd'), { gaps: ['It ends early.'] }), '4', /^unknown/],
    ['one of three controllers', on([], { machines: voters('started', 'started', 'started') }), '0', /^safe/],
    ['the second of three controllers', on([], { machines: voters('started', 'down', 'started') }), '0', /^unsafe/],
    ['the only controller', on([], { machines: voters('started') }), '0', /^disrupts/],
    ['a controller that shows no votes', on([], { name: 'controller' }), '0', /^unknown/],
  ])('%s', (_, model, targets, expected) => {
    expect(said(assessReboot(model, targets.split(' ')))).toMatch(expected);
  });

  it('orders 500 targets, and refuses more', () => {
    const compute = (count) => on(db('nova-compute', Array(count).fill({})));
    expect(assessReboot(compute(500), ['db']).order.groups).toHaveLength(500);
    expect(assessReboot(compute(15_000), ['db']).problem).toContain('more than 500');
  });

  it('refuses a name that the model lacks', () => {
    expect(assessReboot(on(db('etcd')), ['0', 'db/7'])).toEqual({
      problem: 'The model has no machine or unit “db/7”.',
    });
  });
});

describe('the order', () => {
  const order = (model, targets) => assessReboot(model, targets.split(' ')).order;
  const groups = (model, targets) => order(model, targets).groups.map((group) => group.targets.join());

  it('has replicas before the primary, and says what to wait for', () => {
    const model = on(db('mysql', [PRIMARY, {}, {}]));
    expect(groups(model, '0 1 2')).toEqual(['1', '2', '0']);
    expect(groups(model, 'db')).toEqual(['db/1', 'db/2', 'db/0']);
    expect(order(model, '0 1 2').verdict).toBe('disrupts');
    expect(order(model, '0 1 2').groups[2].waitFor).toBe('Wait until db/0 is active and idle, and db has a primary.');
  });

  it("keeps a primary after a replica that shares a machine with another's primary", () => {
    const other = members('other', [{ ...PRIMARY, machine: '1' }, { machine: '3' }, { machine: '4' }], {
      charm: 'mongodb',
    });
    expect(groups(on([db('mysql', [PRIMARY, {}, {}]), other]), '0 1')).toEqual(['1', '0']);
  });

  it('groups what shares no application, and reboots a machine once', () => {
    const other = members('other', [{ machine: '3' }, { machine: '4' }, { machine: '2' }], { charm: 'zookeeper' });
    expect(groups(on([db('etcd'), other]), '0 1 3 4')).toEqual(['0,3', '1,4']);
    expect(groups(on([db('etcd'), other]), 'db/2 other/2')).toEqual(['db/2,other/2']);
  });

  it('holds back what is unsafe even alone', () => {
    expect(order(on(db('etcd', [{}, lost, {}])), '0 1 2')).toMatchObject({
      groups: [{ targets: ['1'] }],
      heldBack: ['0', '2'],
    });
  });
});

const node = (name, more = {}) => ({ name, cordoned: false, conditions: [{ type: 'Ready', met: true }], ...more });

/** A sidecar application with a pod on each of these nodes. */
function pods(charm, places, { name = 'prod', units = [], ...namespace } = {}) {
  const made = snapshot(
    [
      application(
        'db',
        places.map((_, n) => unit(`db/${n}`, { providerId: `db-${n}`, ...units[n] })),
        { charm, scale: places.length },
      ),
    ],
    {
      name,
      pods: places.map((place, n) =>
        pod(`db-${n}`, { node: place, claims: [`data-${n}`], initContainers: [initDone('charm-init')] }),
      ),
      nodes: ['a', 'b', 'c', 'd'].map((each) => node(each)),
    },
  );
  return { ...made, namespace: { ...made.namespace, ...namespace } };
}

describe('drain', () => {
  const spread = (more) => pods('zookeeper-k8s', ['a', 'b', 'c'], more);
  const volume = (more) => ({
    volumes: [{ name: 'pv', namespace: 'prod', claim: 'data-0', tiedTo: [], hostPath: true, ...more }],
  });
  const budget = (more) => ({ budgets: [{ name: 'keep', application: 'db', allowed: 0, ...more }] });
  const plus = (model, extra) => ({
    ...model,
    namespace: { ...model.namespace, pods: [...model.namespace.pods, extra] },
  });
  const oldOperator = { ...operatorOf('2.9.18'), node: 'a', claims: [] };

  it.each([
    ['one member', spread(), [], /^safe/],
    ['two members', pods('zookeeper-k8s', ['a', 'a', 'b']), [], /^unsafe/],
    ['a PostgreSQL replica of two', pods('postgresql-k8s', ['a', 'b'], { units: [{}, PRIMARY] }), [], /^safe/],
    ["another model's only unit", spread(), [pods('grafana-k8s', ['a'], { name: 'cos' })], /^disrupts/],
    ['a volume on the node', spread(volume({ tiedTo: ['a'] })), [], /^safe: .*cannot leave a/],
    ['a folder that nothing ties to the node', spread(volume()), [], /^unsafe: .*without its data/],
    ["another namespace's folder", spread(volume({ namespace: 'other' })), [], /^safe/],
    ['a budget with nothing to spare', spread(budget()), [], /^disrupts: .*budget keep allows 0/],
    ['a budget with one to spare', spread(budget({ allowed: 1 })), [], /^safe/],
    ['a budget on other labels', spread(budget({ application: undefined })), [], /^unknown/],
    ['budgets that could not be read', { ...spread(), unread: { budgets: 'No right.' } }, [], /^unknown: No right/],
    [
      'a pod of no unit',
      plus(spread(), pod('job', { role: 'other', application: undefined, node: 'a' })),
      [],
      /^unknown: .*job/,
    ],
    ['pods with no node', pods('zookeeper-k8s', [undefined, undefined, undefined]), [], /^unknown: .*-o wide/],
    ['a list that may be partial', spread({ podsOmitted: true }), [], /^unknown/],
    ['no pods', snapshot([db('zookeeper-k8s')], { type: 'caas' }), [], /^unknown/],
    [
      'no node left',
      { ...spread(), nodes: [node('a'), node('b', { cordoned: true }), node('c', { cordoned: true })] },
      [],
      /^disrupts/,
    ],
    [
      'a member on a node that is down',
      { ...spread(), nodes: [node('a'), node('b', { conditions: [] }), node('c')] },
      [],
      /^unsafe/,
    ],
    ['an operator', withUnits([], { pods: [livePod({ node: 'b' }), webOperator({ node: 'a' })] }), [], /^safe/],
    [
      'an operator that would lose its hooks',
      withUnits([], { pods: [livePod({ node: 'b' }), oldOperator] }),
      [],
      /^unsafe: .*LP 1951123/,
    ],
  ])('%s', (_, model, snapshots, expected) => {
    expect(said(assessDrain(model, ['a'], { snapshots, gaps: [] }))).toMatch(expected);
  });

  it.each([
    [spread(), /No node “z” is known.*a, b, c and d/],
    [on(db('etcd')), /Ask about "reboot"/],
  ])('refuses what does not fit', (model, problem) => {
    expect(assessDrain(model, ['z'], { snapshots: [], gaps: [] }).problem).toMatch(problem);
  });
});

describe('refresh and upgrade', () => {
  const withActions = (model, actions) => ({
    ...model,
    charms: new Map([['db', { subordinate: false, endpoints: [], actions }]]),
  });

  it.each([
    ['refresh db', on(db('ceph-mon')), /^safe/],
    ['refresh db', on(db('ceph-mon', [{}, failed('start'), {}])), /^unsafe: .*problem/],
    ['refresh db', on(db('ceph-mon', [{}, running('config-changed', 0), {}])), /^unsafe: .*Not settled/],
    ['refresh db', on(db('ceph-mon', [{}, running('update-status', 0), {}])), /^safe/],
    ['refresh db', on(db('ceph-mon', [{}, { upgradingFrom: 'ceph-mon-1' }, {}])), /^unsafe: .*part way/],
    ['refresh db', on([db('ceph-mon'), solo('web/0', says('Set a key', 'blocked'))]), /^unsafe/],
    ['refresh db', on(db('zookeeper')), /^unknown: .*db\/leader pre-upgrade-check/],
    ['refresh db', withActions(on(db('ceph-mon')), ['pre-refresh-check']), /^unknown: .*pre-refresh-check/],
    [
      'refresh db',
      on(db('postgresql', [PRIMARY, {}, {}], { channel: '16/stable' })),
      /^disrupts: .*primary.*pre-refresh-check/,
    ],
    ['refresh ntp', on([db('ceph-mon'), beside('ntp')]), /^safe/],
    ...['mysql-router', 'pgbouncer', 'mongos'].map((router) => [
      `refresh ${router}`,
      on([db('ledger'), beside(router)]),
      /^disrupts: .*loses those connections/,
    ]),
    ['refresh web', withUnits([], { version: '2.9.18' }), /^disrupts: .*LP 1950705/],
    ['upgrade', on(db('ledger', [{}])), /^safe/],
    ['upgrade', on(db('ceph-mon', [{}, lost, {}])), /^unsafe/],
    ['upgrade', on(db('ceph-mon'), { modelStatus: state('busy', 'migrating: exporting', 1) }), /^unsafe/],
    ['upgrade', on([], { name: 'controller' }), /^disrupts/],
    ['upgrade', deadlock(), /^unsafe/],
    ['upgrade', pods('vault-k8s', ['a', 'b', 'c']), /^disrupts: .*replaces each of its pods.*sealed/],
  ])('%s, case %#', (words, model, expected) => {
    expect(said(assessRollout(model, diagnose(model), parseChange(words.split(' '))))).toMatch(expected);
  });
});

it('names those who depend on an application through others, and not those that observe it', () => {
  const relations = [
    relation('db:database', 'api:database'),
    relation('api:rest', 'web:backend'),
    relation('db:metrics-endpoint', 'prometheus:metrics-endpoint'),
  ];
  const model = on([db('mysql'), solo('api/0'), solo('web/0'), solo('prometheus/0')], { relations });
  expect(dependantsOf(model, 'db')).toEqual({ certain: ['api', 'web'], possible: [] });
});

it.each([
  ['its name', 'db', undefined, { certain: ['web'], possible: [] }],
  ["the admin's list", 'sql', [{ name: 'sql', application: 'db' }], { certain: ['web'], possible: [] }],
  ['nothing', 'sql', undefined, { certain: [], possible: ['web'] }],
  ["another application's name", 'api', undefined, { certain: [], possible: [] }],
])('names the consumers of an offer that is known by %s', (_, offer, offers, expected) => {
  const remote = { name: 'far', url: `admin/prod.${offer}`, status: state('active') };
  const consumer = snapshot([solo('web/0')], {
    remoteApplications: [remote],
    relations: [relation('far:database', 'web:database')],
  });
  const provider = on([db('mysql'), solo('api/0')], { offers });
  expect(dependantsThrough({ consumer, remote }, provider, ['db'])).toEqual(expected);
});

it.each([
  ['hidden', true, undefined],
  ['of what pauses', true, [{ name: 'sql', application: 'db' }]],
  ['of something else', false, [{ name: 'api', application: 'api' }]],
  ['known to be none', false, []],
])('where the offers are %s, looking for consumers is %s', (_, expected, offers) => {
  const provider = on([db('mysql'), solo('api/0')], { offers });
  expect(mayBeFeltElsewhere({ snapshot: provider, application: 'db', pauses: true })).toBe(expected);
});

it.each([
  ['reboot machines 0,1 and 2', { change: 'reboot', targets: ['0', '1', '2'] }],
  ['reboot', expect.stringContaining('Name the machines')],
  ['refresh a b', expect.stringContaining('one application')],
  ['upgrade db', expect.stringContaining('refresh APPLICATION')],
  ['destroy db', expect.stringContaining('Say what you mean to do')],
])('reads "%s"', (words, expected) => {
  expect(parseChange(words.split(' '))).toEqual(expected);
});
