import { describeCheck, saying } from '../support/check-table';
import { snapshot, solo, state } from '../support/snapshots';
import { allocating, inHook } from '../support/troubles';

const running = (message, minutes?) => solo('db/0', { agent: state('executing', message, minutes), machine: '0' });

describeCheck('action-hung', {
  fires: [
    [
      'an action of five hours, and the unit that cannot start beside it',
      snapshot([
        running('running action backup', 300),
        solo('ntp/0', { ...allocating('agent initialising', 60), machine: '0' }),
      ]),
      {
        summary: 'db: db/0 has been running the action backup for 5 hours',
        effects: [{ check: 'agent-not-started', units: ['ntp/0'] }],
        commands: ['juju operations -m prod --units db/0 --status running'],
      },
    ],
    ['juju exec', snapshot([running('running action juju-exec', 300)]), { summary: saying('running a command for') }],
  ],
  silent: [
    ['a backup of an hour', snapshot([running('running action backup', 60)])],
    ['an action of unknown age', snapshot([running('running action backup')])],
    ['a hook', snapshot([solo('db/0', inHook('install', 300))])],
    [
      "a finished action, while a neighbour's hook holds the lock",
      snapshot([running('running action backup', 300), solo('ntp/0', { ...inHook('install', 299), machine: '0' })]),
    ],
  ],
});
