import { expect } from 'vitest';
import { describeCheck } from '../support/check-table';
import { machine, pod, snapshot, solo, state } from '../support/snapshots';
import { allocating, waiting } from '../support/troubles';

const pending = (minutes, instance = state('pending', '', minutes)) =>
  machine('3', { agent: state('pending', '', minutes), instance });
const deploying = (minutes, instance?) =>
  snapshot([solo('db/0', { ...allocating('waiting for machine', minutes), machine: '3' })], {
    machines: [pending(minutes, instance)],
  });

describeCheck('agent-not-started', {
  fires: [
    [
      'a unit whose machine has been pending for hours',
      deploying(180),
      {
        severity: 'warning',
        summary: 'db: db/0 has been starting for 3 hours',
        machines: ['3'],
        effects: [],
        commands: ['juju show-machine -m prod 3'],
      },
    ],
    [
      'a machine that runs but never calls in',
      deploying(180, state('running', 'ACTIVE', 170)),
      { cause: expect.stringContaining('has not reached the controller') },
    ],
    [
      'a pending machine with no unit',
      snapshot([], { machines: [pending(180)] }),
      { severity: 'warning', machines: ['3'] },
    ],
    [
      'a podspec unit that never gets its container',
      snapshot([solo('web/0', waiting('waiting for container', 45))], { type: 'caas' }),
      { severity: 'warning', units: ['web/0'] },
    ],
    [
      'a start of unknown age as a remark',
      deploying(undefined),
      { severity: 'info', summary: 'db: db/0 has not started yet' },
    ],
  ],
  silent: [
    ['a deploy that began ten minutes ago', deploying(10)],
    ['a slow machine that is still making progress', deploying(50, state('allocating', 'Deploying: Rebooting', 2))],
    [
      'an application that says "installing agent" over idle units',
      snapshot([solo('web/0', {}, { status: state('waiting', 'installing agent', 900) })], { type: 'caas' }),
    ],
    [
      'a stale message on a unit whose pod is ready',
      snapshot([solo('web/0', waiting('waiting for container', 45))], { pods: [pod('web-0')] }),
    ],
  ],
});
