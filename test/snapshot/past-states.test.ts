import { expect, it } from 'vitest';
import { trueHistory } from '../../src/snapshot/past-states';
import { snapshot, solo, state } from '../support/snapshots';

const waitOfYesterday = { states: [{ ...state('waiting', 'Waiting for a key', 1440), of: 'workload' }] };

const historyBeside = (workload, version = '4.0.15') =>
  trueHistory(snapshot([solo('web/0', { workload })], { version }), 'web/0', waitOfYesterday);

it('dates nothing by a history of Juju 4 that has stopped, and says why', () => {
  expect(historyBeside(state('waiting', 'Waiting for a peer', 2))).toEqual({
    states: [],
    gap: expect.stringContaining('logging-config'),
  });
});

it.each([
  ['was only set again', state('waiting', 'Waiting for a key', 2)],
  ['is too new to have been logged', state('waiting', 'Waiting for a peer', 0.1)],
  ['is a failed hook', state('error', 'hook failed: "install"', 2)],
])('keeps a history of Juju 4 where the present status %s', (_, workload) => {
  expect(historyBeside(workload)).toEqual(waitOfYesterday);
});
