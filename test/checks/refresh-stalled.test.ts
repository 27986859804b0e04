import { expect, it } from 'vitest';
import { safeActionOf } from '../../src/conditions/safe-action';
import { describeCheck, including, saying } from '../support/check-table';
import { members, snapshot, state } from '../support/snapshots';
import { blocked, inHook, waiting } from '../support/troubles';

const PAUSED =
  'Refreshing. Check units >=2 are healthy & run `resume-refresh` on unit 2. To rollback, `juju refresh --revision 9`';
const paused = (minutes, newest = {}) =>
  snapshot([members('db', [{}, {}, newest], { charm: 'ledger', status: state('blocked', PAUSED, minutes) })]);
const behind = (minutes, more = {}) =>
  snapshot([
    members('db', [
      { upgradingFrom: 'ch:db-7', workload: state('active', '', 900), ...more },
      { workload: state('active', '', minutes) },
    ]),
  ]);

describeCheck('refresh-stalled', {
  fires: [
    [
      'a pause of two days over active units',
      paused(2880),
      {
        summary: 'db: its refresh has been paused for 2 days',
        commands: including('juju run -m prod db/2 resume-refresh'),
      },
    ],
    [
      'a pause whose refreshed unit is unwell, and does not advise resuming',
      paused(2880, blocked('Bad checksum', 2880)),
      { avoid: saying('Resuming it now'), commands: expect.not.arrayContaining([saying('juju run')]) },
    ],
    [
      'a refresh that failed',
      snapshot([members('db', [{}, blocked('The upgrade has failed')])]),
      { summary: saying('its refresh has failed') },
    ],
    [
      'a unit that waits its turn for ever',
      snapshot([members('db', [waiting('Upgrade in progress', 300), {}])]),
      { summary: saying('has stalled for 5 hours') },
    ],
    ['a unit left on the old charm', behind(120), { units: ['db/0'], evidence: ['db/0 still runs ch:db-7'] }],
  ],
  silent: [
    ['a pause of five minutes', paused(5)],
    ['a refresh that has just reached a unit', behind(3)],
    ['a unit in its upgrade hook', behind(120, inHook('upgrade-charm', 2))],
  ],
});

it('lets no button resume a refresh beside a unit that is active but degraded', () => {
  const actionIn = (model) => safeActionOf(model, model.status.applications[0]);
  expect(actionIn(paused(2880))).toMatchObject({ action: 'resume-refresh' });
  expect(actionIn(paused(2880, { workload: state('active', 'Ready (degraded)') }))).toHaveProperty('obstacle');
});
