import { describeCheck, saying } from '../support/check-table';
import { machine, snapshot, solo, state } from '../support/snapshots';

const on = (agentVersion, parts = {}) =>
  snapshot([solo('db/0', { agentVersion, machine: '0' })], {
    version: '3.6.9',
    machines: [machine('0', { agentVersion })],
    ...parts,
  });

const onJuju4 = (minutes) =>
  on('4.0.14', {
    version: '4.0.15',
    machines: [
      machine('0', { agentVersion: '4.0.14' }),
      machine('1', { agentVersion: '4.0.15', agent: state('started', '', minutes) }),
    ],
  });

describeCheck('agent-version-mismatch', {
  fires: [
    [
      'agents that an upgrade left behind',
      on('3.6.2'),
      { summary: 'prod: 2 agents run Juju 3.6.2, not 3.6.9', machines: ['0'], units: ['db/0'] },
    ],
    ['a sidecar', on('3.6.2', { type: 'caas', machines: [] }), { cause: saying('pods were not replaced') }],
    ['Juju 4, an hour after another agent was upgraded', onJuju4(60), { machines: ['0'] }],
  ],
  silent: [
    ['Juju 4, five minutes after another agent was upgraded', onJuju4(5)],
    ["the model's version", on('3.6.9')],
    ['another build of it', on('3.6.9.1')],
    ['an upgrade of five minutes ago', on('3.6.2', { modelStatus: state('available', 'upgraded on "2024-06-01"', 5) })],
    ['a table, which shows no versions', on(undefined)],
  ],
});
