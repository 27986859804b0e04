import { expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { reasonsToWait } from '../../src/cli/wait-reasons';
import { machine, snapshot, solo, state } from '../support/snapshots';
import { blocked } from '../support/troubles';

const db = (ofUnit = {}, parts = {}) => snapshot([solo('db/0', { agent: state('idle', '', 1), ...ofUnit })], parts);

const reasons = (model, options = {}) =>
  reasonsToWait({ snapshot: model, diagnosis: diagnose(model) }, { failOn: 'warning', ...options });

it.each([
  ['nothing for an active unit', db(), []],
  ['an empty model', snapshot([]), ['The model has no units']],
  ['a unit part way through a refresh', db({ upgradingFrom: 'ch:db-4' }), ['db/0: still on ch:db-4']],
  ['a state that no check knows', db({ agent: state('hibernating', '', 1) }), ['db/0: agent hibernating']],
  [
    'a busy model',
    db({}, { name: 'shop', modelStatus: state('busy', 'upgrading', 1) }),
    ['model shop: busy: upgrading'],
  ],
  [
    'a pending machine',
    db({}, { machines: [machine('3', { agent: state('pending', '', 1) })] }),
    ['machine 3: pending'],
  ],
  ['an alarm, once', db(blocked('Bad disk', 60)), [expect.stringContaining('Bad disk')]],
])('names %s', (_, model, expected) => {
  expect(reasons(model)).toEqual(expected);
});

it('lets an alarm stand that is below --fail-on', () => {
  expect(reasons(db(blocked('Bad disk', 60)), { failOn: 'never' })).toEqual([]);
});
