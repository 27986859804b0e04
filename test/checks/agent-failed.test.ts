import { expect } from 'vitest';
import { describeCheck } from '../support/check-table';
import { snapshot, solo, state } from '../support/snapshots';

describeCheck('agent-failed', {
  fires: [
    [
      'a failing agent behind an active workload',
      snapshot([solo('db/0', { agent: state('failed', 'resolver loop error') })]),
      {
        severity: 'warning',
        units: ['db/0'],
        evidence: ['db/0: failed, “resolver loop error”'],
        lookups: [
          { kind: 'unit-log', unit: 'db/0' },
          { kind: 'status-history', unit: 'db/0' },
        ],
      },
    ],
    [
      'a dying unit without asking for its history, which Juju has erased',
      snapshot([solo('db/0', { life: 'dying', agent: state('failed', 'resolver loop error') })]),
      { commands: [expect.stringContaining('juju debug-log'), expect.stringMatching(/^juju status .*db\/0$/)] },
    ],
  ],
  silent: [
    ['a failed hook', snapshot([solo('db/0', { agent: state('error', 'hook failed: "start"') })])],
    ['a reboot', snapshot([solo('db/0', { agent: state('rebooting') })])],
  ],
});
