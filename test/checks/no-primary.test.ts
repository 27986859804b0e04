import { describeCheck, saying } from '../support/check-table';
import { container, machine, members, pod, relation, snapshot, solo, state } from '../support/snapshots';
import { agentLost, allocating, blocked, downMachine, inError, inHook, waiting } from '../support/troubles';

const active = (message, minutes?) => ({ workload: state('active', message, minutes) });
const db = (units, charm = 'postgresql') => members('db', units, { charm });
const searching = (minutes?) => waiting('waiting for primary to be reachable from this unit', minutes);
const outside = blocked('Cluster is inaccessible from this instance. Please check logs for details.');
const twoDown = { machines: [machine('0'), downMachine('1'), downMachine('2')] };

describeCheck('no-primary', {
  fires: [
    [
      'two lost machines as its cause, and the clients as its effects',
      snapshot([db([searching(180), agentLost, agentLost]), solo('api/0', waiting('Starting', 170))], {
        ...twoDown,
        relations: [relation('db:database', 'api:store')],
      }),
      {
        severity: 'critical',
        summary: 'db: no primary for 3 hours; 2 of 3 members are gone',
        cause: 'Machines 1 and 2 are down, so the last member has no majority.',
        impact: saying('It also holds up api.'),
        avoid: saying(/forcing/i),
        machines: ['1', '2'],
      },
    ],
    [
      'a lost majority that the last member does not mention',
      snapshot([db([{}, agentLost, agentLost], 'zookeeper')], twoDown),
      { summary: saying('no majority') },
    ],
    [
      'a member that finds no primary, without calling its lost peers down',
      snapshot([db([searching(180), agentLost, agentLost])], { machines: undefined }),
      { summary: 'db: no primary for 3 hours', cause: saying('lost contact with db/1 and db/2, and cannot tell') },
    ],
    [
      'members whose pods are not in a whole list',
      snapshot([db([{}, agentLost, agentLost], 'zookeeper-k8s')], { pods: [pod('db-0')] }),
      { cause: saying('db/1 and db/2 are down') },
    ],
    [
      'two members outside the cluster and one stopped, as one outage',
      snapshot([db([outside, outside, blocked('MySQL is down on this instance')], 'mysql-innodb-cluster')]),
      {
        severity: 'critical',
        units: ['db/0', 'db/1', 'db/2'],
        evidence: [saying('db/0–1: blocked'), saying('db/2: blocked, “MySQL is down')],
      },
    ],
    [
      'members that all wait to start',
      snapshot([db([0, 1, 2].map(() => waiting('awaiting for member to start', 90)))]),
      { cause: saying('None of its 3 members says that it is the primary') },
    ],
    [
      'a charm with no file that has lost its quorum',
      snapshot([db([blocked('Quorum lost'), blocked('Quorum lost'), {}], 'ledger')]),
      { severity: 'critical', effects: [] },
    ],
    [
      'active members of which none claims the role',
      snapshot([db([active('', 90), active('', 90)])]),
      { severity: 'warning' },
    ],
  ],
  silent: [
    ['a healthy cluster', snapshot([db([active('Primary'), {}, {}])])],
    ['a failover of a minute ago', snapshot([db([active('', 1), active('', 90)])])],
    ['one member that cannot reach the primary', snapshot([db([active('Primary'), {}, searching(90)])])],
    ['a failed hook that may hide the primary', snapshot([db([inError('hook failed: "update-status"'), {}, {}])])],
    [
      'lost agents on machines that run',
      snapshot([db([active('Primary'), agentLost, agentLost])], { machines: ['0', '1', '2'].map((id) => machine(id)) }),
    ],
    ...[
      ['no Machine section', { machines: undefined }],
      ['a Machine section that is cut short', { machines: [machine('0')] }],
      ['no pods', { type: 'caas' }],
      ['only some pods', { pods: [pod('db-0')], podsOmitted: true }],
      ["only another application's pods", { pods: [pod('web-0')] }],
      [
        'pods in which only the agent is not ready',
        {
          pods: [0, 1, 2].map((n) =>
            pod(`db-${n}`, { containers: [container('db'), container('charm', { ready: n === 0 })] }),
          ),
        },
      ],
    ].map(([input, parts]) => [
      `lost agents with ${input}`,
      snapshot([db([{}, agentLost, agentLost], 'zookeeper-k8s')], parts),
    ]),
    [
      'a cluster that is being deployed',
      snapshot([
        db(
          [blocked('Not enough units', 2), { ...allocating('installing agent', 1), ...inHook('install', 1) }],
          'ledger',
        ),
      ]),
    ],
  ],
});
