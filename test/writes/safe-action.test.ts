import { beforeAll, expect, it } from 'vitest';
import { familyOf } from '../../src/knowledge/families';
import { safeActionOf } from '../../src/conditions/safe-action';
import { kindOfWrite } from '../../src/writes/write';
import { application, snapshot, state, unit } from '../support/snapshots';

// Rules that no reviewer should let in, to show that a button does not rest on the review alone.
beforeAll(() => {
  const rule = (message, action) => ({ id: 'rule', when: { message }, means: 'needs-person', action });
  const rules = [
    ...['juju-exec', 'force-start', 'restore', 'get-password', 'rebalance', 'unrated'].map((name) =>
      rule(`^${name}$`, { name, on: 'leader' }),
    ),
    rule('^forced$', { name: 'resume', on: 'leader', parameters: { force: true } }),
    rule('^leader$', { name: 'resume', on: 'leader', parameters: { batch: 1 } }),
    rule('^newest$', { name: 'resume', on: 'newest' }),
    rule('^unit (?<number>\\d+)$', { name: 'resume', on: 'named' }),
  ];
  const family = familyOf(saying('').status.applications[0]);
  const real = { ...family };
  Object.assign(family, { actions: { rebalance: 'disruptive', restore: 'repair', 'juju-exec': 'repair' }, rules });
  return () => void Object.assign(family, real);
});

function saying(message) {
  const units = [unit('db/2'), unit('db/9', { leader: true }), unit('db/10')];
  return snapshot([application('db', units, { charm: 'mysql', status: state('blocked', message) })]);
}

const safeFor = (model) => safeActionOf(model, model.status.applications[0]);

it.each(['juju-exec', 'force-start', 'restore', 'get-password', 'rebalance', 'unrated', 'forced'])(
  'never runs what a rule for "%s" names',
  (message) => {
    expect(safeFor(saying(message))).toEqual({ obstacle: expect.stringContaining('is never run') });
  },
);

it.each([
  ['leader', 'db/9'],
  ['newest', 'db/10'],
  ['unit 2', 'db/2'],
  ['unit 3', undefined],
])('for "%s" picks the unit %s', (message, receiver) => {
  expect(safeFor(saying(message)).unit).toBe(receiver);
});

it("sends and prints the rule's own parameters", async () => {
  const write = { operation: 'run-action', unit: 'db/9', action: 'resume' };
  const { send, command } = kindOfWrite(write);
  const sent = await send(write, { enqueueAction: async (...call) => call }, saying('leader'));
  expect(sent).toEqual(['db/9', 'resume', { batch: 1 }]);
  expect(command(write, saying('leader'))).toBe('juju run -m prod db/9 resume batch=1');
});
