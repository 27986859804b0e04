import { expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { describeCheck, problemsIn, saying } from '../support/check-table';
import { failed } from '../support/fixable';
import { ago, application, machine, members, pod, snapshot, solo, state, unit } from '../support/snapshots';
import { agentLost } from '../support/troubles';

const oneOfTwo = (version) =>
  snapshot([application('db', [unit('db/0'), unit('db/1', { ...agentLost, machine: '0/lxd/1' })])], {
    version,
    machines: [machine('0/lxd/1')],
  });
const withPod = (more) => snapshot([solo('web/0', agentLost)], { pods: [pod('web-0', more)] });
const inError = (version, ofUnit, parts) =>
  snapshot([solo('web/0', { ...failed('config-changed'), ...ofUnit })], { version, ...parts });
const machineThatIs = (agent) => ({ machines: [machine('0', { agent: state(agent) })] });

describeCheck('agent-lost', {
  fires: [
    [
      'that a majority rests on the lost units',
      snapshot([members('etcd', [{}, agentLost, agentLost])], { machines: undefined }),
      { impact: saying('The cluster needs 2 of its 3 members') },
    ],
    [
      'one of two units, on a machine that is up',
      oneOfTwo('3.6.0'),
      {
        severity: 'warning',
        units: ['db/1'],
        cause: expect.stringContaining('Its machine is up'),
        commands: expect.arrayContaining(['juju ssh -m prod 0/lxd/1 sudo systemctl restart jujud-machine-0-lxd-1']),
      },
    ],
    [
      "the unit's own service before Juju 2.9",
      oneOfTwo('2.8.10'),
      { commands: expect.arrayContaining(['juju ssh -m prod 0/lxd/1 sudo systemctl restart jujud-unit-db-1']) },
    ],
    [
      "an application's only unit as critical",
      withPod({}),
      { severity: 'critical', commands: expect.arrayContaining(['kubectl -n prod logs web-0 -c charm']) },
    ],
    [
      'every agent at once as one finding about the controller',
      snapshot(['a', 'b', 'c'].map((name) => solo(`${name}/0`, agentLost))),
      { applications: ['a', 'b', 'c'], commands: ['juju status -m admin/controller'] },
    ],
  ],
  silent: [
    ['a unit in error on Juju 4 whose machine is up', inError('4.0.15', { machine: '0' }, machineThatIs('started'))],
    ['an idle unit in error on Juju 3, which would say lost', inError('3.6.28', { providerId: 'web-0' }, { pods: [] })],
    ['a charm that sets no status', snapshot([solo('haproxy/0', { workload: state('unknown') })])],
    ['an agent whose pod was replaced a minute ago', withPod({ createdAt: ago(1) })],
    ['an agent whose pod is shutting down', withPod({ deletedAt: ago(0) })],
  ],
});

it.each([
  ['its machine is down', inError('4.0.15', { machine: '0' }, machineThatIs('down'))],
  ['its pod is missing', inError('4.0.15', { providerId: 'web-0' }, { pods: [] })],
])('takes the idle agent of a unit in error on Juju 4 for lost when %s', (_, model) => {
  const lost = problemsIn(diagnose(model).findings).filter(({ check }) => check === 'agent-lost');
  expect(lost).toMatchObject([{ units: ['web/0'] }]);
});
