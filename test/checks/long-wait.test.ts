import { describeCheck, including, saying } from '../support/check-table';
import { members, pod, relation, snapshot, solo, state } from '../support/snapshots';
import { allocating, inHook, waiting } from '../support/troubles';

const related = { relations: [relation('db:db', 'web:db')] };
const awaitingDb = (minutes, ofDb = {}) =>
  snapshot([solo('web/0', waiting('Waiting for database', minutes)), solo('db/0', ofDb)], related);
const working = (message, minutes?) => ({ workload: state('maintenance', message, minutes) });

describeCheck('long-wait', {
  fires: [
    [
      'how long, what is awaited, and where to look',
      awaitingDb(180),
      {
        severity: 'warning',
        summary: 'web: web/0 has been waiting for 3 hours: “Waiting for database”',
        cause: saying('It waits on its db endpoint for db, which reads active.'),
        commands: including('juju debug-log -m prod --replay --no-tail --include db/0'),
      },
    ],
    ['a wait with no times for a neighbour that is up', awaitingDb(undefined), { cause: saying('No hook is running') }],
    [
      'a wait with no times beside active peers, with what still works',
      snapshot([members('web', [{}, {}, waiting('Waiting for a sign')])]),
      { units: ['web/2'], impact: saying('2 other units are active') },
    ],
    [
      'a wait with no times in an old pod',
      snapshot([solo('web/0', waiting('Waiting for a sign'))], { pods: [pod('web-0')] }),
      { units: ['web/0'] },
    ],
    [
      'a wait that has outlasted any deploy',
      awaitingDb(200, { ...working('Installing', 1), ...inHook('install', 1) }),
      { units: ['web/0'] },
    ],
    [
      'one wait in two applications of a charm as one finding',
      snapshot(['east', 'west'].map((name) => solo(`${name}/0`, working('Configuring', 90), { charm: 'proxy' }))),
      { applications: ['east', 'west'] },
    ],
    [
      'an active unit whose request has not been met',
      snapshot([solo('web/0', { workload: state('active', '0/1 certificate requests are fulfilled', 15) })]),
      { summary: saying('active but waiting for 15 minutes') },
    ],
    [
      'a backup that has run for a day',
      snapshot([solo('db/0', working('Creating backup', 1440))]),
      { avoid: saying('Restarting') },
    ],
  ],
  silent: [
    ['a wait of ten minutes', awaitingDb(10)],
    [
      'a wait for a unit that is installing now',
      awaitingDb(50, { ...working('Installing', 2), ...inHook('install', 2) }),
    ],
    ['a table of a deploy', awaitingDb(undefined, allocating('waiting for machine'))],
    ['maintenance with no times', snapshot([members('web', [{}, working('Installing packages')])])],
    ['a backup of an hour', snapshot([solo('db/0', working('Creating backup', 60))])],
    ['a charm that rests in a wait with no message', snapshot([solo('web/0', waiting('', 9000))])],
    [
      'an application that still says it installs, above units that have since turned active',
      snapshot([
        solo('db/0', { workload: state('active', '', 590) }, { status: state('maintenance', 'installing', 600) }),
      ]),
    ],
    ['a standby', snapshot([members('web', [{}, waiting('Waiting for leadership', 9000)])])],
    ["Juju's own stale message", snapshot([solo('web/0', {}, { status: state('waiting', 'installing agent', 9000) })])],
  ],
});
