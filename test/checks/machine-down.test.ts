import { expect } from 'vitest';
import { describeCheck } from '../support/check-table';
import { machine, snapshot, solo, state } from '../support/snapshots';
import { agentLost, allocating, downMachine } from '../support/troubles';

const refused = (id) => machine(id, { agent: state('down'), instance: state('provisioning error', 'quota exceeded') });
const on = (name, id, more = {}) => solo(name, { ...more, machine: id });

describeCheck('machine-down', {
  fires: [
    [
      'a dead machine under an application that reads active',
      snapshot([solo('db/0', { ...agentLost, machine: '2' }, { status: state('active') })], {
        machines: [downMachine('2')],
      }),
      {
        severity: 'critical',
        summary: 'machine 2: down, affecting db',
        units: ['db/0'],
        machines: ['2'],
        avoid: expect.stringContaining('--force'),
        commands: ['juju show-machine -m prod 2', 'juju ssh -m prod 2 sudo systemctl restart jujud-machine-2'],
      },
    ],
    [
      'a host without the container that still reports in',
      snapshot([on('db/0', '2/lxd/0')], { machines: [downMachine('2'), machine('2/lxd/0')] }),
      { severity: 'warning', machines: ['2'], units: [] },
    ],
    [
      'machines that the cloud refused for one reason as one finding',
      snapshot([on('db/0', '1', allocating('waiting for machine', 1))], { machines: [refused('1'), refused('2')] }),
      {
        severity: 'warning',
        summary: 'machines 1 and 2: provisioning failed, affecting db',
        cause: 'The cloud answered “quota exceeded”',
        commands: ['juju retry-provisioning -m prod 1 2'],
      },
    ],
    [
      'a container that failed, which Juju cannot retry',
      snapshot([], { machines: [machine('0'), refused('0/lxd/1')] }),
      { commands: ['juju show-machine -m prod 0/lxd/1'] },
    ],
    [
      'every machine at once as one finding about the controller',
      snapshot([], { machines: ['0', '1', '2'].map(downMachine) }),
      { machines: ['0', '1', '2'], cause: expect.stringContaining('controller') },
    ],
    [
      'a machine that has been stopped for hours',
      snapshot([], { machines: [machine('0', { agent: state('stopped', '', 200) })] }),
      { summary: 'machine 0: stopped' },
    ],
  ],
  silent: [
    [
      'a pending machine',
      snapshot([], { machines: [machine('0', { agent: state('pending'), instance: state('allocating') })] }),
    ],
    ['a machine that is being removed', snapshot([], { machines: [machine('0', { agent: state('stopped', '', 1) })] })],
    ['a lost unit on a machine that is up', snapshot([on('db/0', '0', agentLost)], { machines: [machine('0')] })],
  ],
});
