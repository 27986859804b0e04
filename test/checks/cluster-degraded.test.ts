import { expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { describeCheck, saying } from '../support/check-table';
import { machine, members, snapshot, state } from '../support/snapshots';
import { agentLost, downMachine, inHook, waiting } from '../support/troubles';

const active = (message, minutes?) => ({ workload: state('active', message, minutes) });
const db = (units, charm = 'postgresql', parts = {}) => snapshot([members('db', units, { charm })], parts);
const outside = (minutes) => waiting('awaiting for member to start', minutes);

describeCheck('cluster-degraded', {
  fires: [
    [
      '"degraded" under an active status',
      db([active('Primary (degraded)'), {}, {}]),
      { severity: 'warning', units: ['db/0'] },
    ],
    [
      'the same in a charm with no file',
      db([active('Ready, but degraded', 60), {}], 'ledger'),
      { impact: saying('less redundancy') },
    ],
    [
      'a member that never joined, with what still works',
      db([active('Primary'), {}, outside(600)]),
      {
        summary: saying('db/2 has been outside the cluster for 10 hours'),
        impact:
          'db/0 is still the primary, with 2 of 3 members. It has no redundancy left: one more failure costs it its majority.',
      },
    ],
    [
      'a lost agent as neither in nor out',
      db([active('Primary (degraded)'), {}, {}, agentLost, outside(600)]),
      { impact: saying('what more it can lose is unknown') },
    ],
    [
      'a large cluster with room to spare',
      db([active('Primary'), {}, {}, {}, outside(600)]),
      { impact: saying('can lose 1 more.') },
    ],
  ],
  silent: [
    ['a member that is joining', db([active('Primary'), {}, outside(5)])],
    ['a primary that was degraded a minute ago', db([active('Primary (degraded)', 1), {}, {}])],
    [
      'a table in which a member is being added',
      db([active('Primary (degraded)'), { ...outside(undefined), ...inHook('start') }]),
    ],
    [
      'a cluster that can tolerate a failure',
      db([active('Cluster is ONLINE and can tolerate up to ONE failure.')], 'ledger'),
    ],
  ],
});

it('adds the threatened majority to the impact of a lost machine', () => {
  const machines = [machine('0'), machine('1'), downMachine('2')];
  expect(diagnose(db([active('Primary'), {}, agentLost], 'postgresql', { machines })).findings).toMatchObject([
    { check: 'machine-down', severity: 'warning', impact: saying('one more failure costs it its majority') },
  ]);
});
