import { expect } from 'vitest';
import { describeCheck, saying } from '../support/check-table';
import { snapshot, solo, state } from '../support/snapshots';
import { allocating, inHook, waiting } from '../support/troubles';

describeCheck('hook-hung', {
  fires: [
    [
      'a hook that has run for an hour',
      snapshot([solo('db/0', inHook('install', 60))]),
      {
        severity: 'warning',
        summary: 'db: db/0 has been in the install hook for 60 minutes',
        lookups: [{ kind: 'unit-log', unit: 'db/0' }],
        commands: ['juju debug-log -m prod --replay --no-tail --include db/0', 'juju ssh -m prod db/0 ps axf'],
      },
    ],
    [
      'a hook that keeps setting its status while it waits',
      snapshot([solo('db/0', { ...inHook('start', 30), ...waiting('Retrying', 0) })]),
      { units: ['db/0'], effects: [{ check: 'workload-status' }] },
    ],
    ...[
      ['2.9.60', 'juju debug-log -m prod --replay --no-tail --include unit-db-0'],
      ['2.8.0', 'kubectl -n prod logs db-operator-0 --tail=100'],
    ].map(([version, command]) => [
      `a Kubernetes unit of Juju ${version}, with a command that finds its log`,
      snapshot([solo('db/0', inHook('install', 60))], { type: 'caas', version }),
      { commands: expect.arrayContaining([command]) },
    ]),
    [
      'the neighbours that wait for its lock, but not one that was waiting long before',
      snapshot([
        solo('db/0', { ...inHook('install', 60), machine: '1' }),
        solo('ntp/0', { ...allocating('agent initialising', 55), machine: '1' }),
        solo('web/0', { ...waiting('Applying changes', 50), machine: '1' }),
        solo('old/0', { ...waiting('Waiting for a key', 600), machine: '1' }),
        solo('far/0', { ...allocating('agent initialising', 55), machine: '1/lxd/0' }),
      ]),
      { impact: saying(/machine's lock.*It also holds up ntp and web\.$/) },
    ],
    [
      "only the holder of a machine's lock",
      snapshot([
        solo('db/0', { ...inHook('install', 60), machine: '1' }),
        solo('ntp/0', { ...inHook('start', 61), machine: '1' }),
      ]),
      { units: ['db/0'], impact: saying('It holds up ntp/0.') },
    ],
  ],
  silent: [
    ['a hook just under the threshold', snapshot([solo('db/0', inHook('install', 29))])],
    ['a hook of unknown age', snapshot([solo('db/0', inHook('install'))])],
    ['a long action', snapshot([solo('db/0', { agent: state('executing', 'running action backup', 300) })])],
  ],
});
