import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { FailFast } from '../../src/cli/fail-fast';
import { obstaclesTo, reasonsOf } from '../../src/cli/wait-goal';
import { machine, snapshot, solo, state } from '../support/snapshots';
import { blocked, waiting } from '../support/troubles';

const db = (ofUnit = {}, parts = {}) => snapshot([solo('db/0', { agent: state('idle', '', 1), ...ofUnit })], parts);

const obstacles = (model, goal = {}) =>
  obstaclesTo({ failOn: 'warning', ...goal }, { snapshot: model, diagnosis: diagnose(model) });
const reasons = (model, goal = {}) => reasonsOf(obstacles(model, goal));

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

describe('a goal', () => {
  const idle = { agent: state('idle', '', 1) };
  const pair = (web) => snapshot([solo('db/0', idle), solo('web/0', { ...idle, ...web })]);
  const expecting = (wanted) => ({ expect: new Map([['web', wanted]]) });
  const stuck = blocked('Bad disk', 60);

  it.each([
    ['passes over another application', pair(stuck), { application: ['db'] }, []],
    ['waits for one that is named', pair(waiting('a sign', 1)), { application: ['web'] }, ['web/0: waiting: a sign']],
    ['waits for one that is not there', pair({}), { application: ['mail'] }, ['mail: there is no such application']],
    ['is met by the expected state', pair(stuck), expecting('blocked'), []],
    ['is not met by a better one', pair({}), expecting('blocked'), ['web: not every unit is blocked']],
    [
      'is not met while a hook runs',
      pair({ ...stuck, agent: state('executing', 'running start hook', 1) }),
      expecting('blocked'),
      ['web/0: running start hook'],
    ],
  ])('%s', (_, model, goal, expected) => {
    expect(reasons(model, goal)).toEqual(expected);
  });
});

describe('--fail-fast', () => {
  const failed = (minutes) =>
    db({ workload: state('error', 'hook failed: "install"', minutes), agent: state('idle', '', minutes) });
  const retry = db({ workload: state('maintenance', '', 0), agent: state('executing', 'running install hook', 0) });
  const later = (model) => ({ ...model, now: new Date(Date.parse(model.now) + 7000).toISOString() });
  const noCloud = { agent: state('down', '', 30), instance: state('provisioning error', 'no quota', 30) };

  it.each([
    ['a hook that has just failed', [failed(0), failed(0)], undefined],
    ['one that passed its retry, and a new failure', [failed(0.1), retry, db(), failed(0)], undefined],
    ['a blocked unit', [db(blocked('Bad disk', 60))], undefined],
    ['a hook that fails after its retry', [failed(0), retry, failed(0)], /db\/0 failed its install hook again/],
    ['a retry that fell between two looks', [failed(0.1), failed(0)], /again/],
    ['a hook that is not retried', [failed(1), later(failed(1))], /no retry has mended it/],
    ['a machine that the cloud refused', [db({}, { machines: [machine('3', noCloud)] })], /machine 3/],
  ])('judges %s', (_, looks, expected) => {
    const failFast = new FailFast();
    const said = looks.map((model) => failFast.reasonIn(model, obstacles(model)));
    expect(said).toEqual([...looks.slice(1).map(() => undefined), expected && expect.stringMatching(expected)]);
  });
});
