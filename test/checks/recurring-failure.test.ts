import { describeCheck, saying } from '../support/check-table';
import { logOf } from '../support/logs';
import { members, snapshot } from '../support/snapshots';

const [first, second] = [logOf('web/0'), logOf('web/1')];
const REFUSED = 'cannot push metrics: tenant "ops" does not exist';

const thrice = (...records) => [...records, ...records, ...records];
const failing = (message = REFUSED, level = 'ERROR', hook = 'update-status') =>
  thrice(second.logged(message, level), second.ran(hook));
const model = (records, leader = 0) =>
  snapshot([members('web', [{ leader: leader === 0 }, { leader: leader === 1 }])], {
    log: { records, quotable: true },
  });

const ofController = (worker) => ({
  entity: 'controller-0',
  level: 'ERROR',
  module: `juju.worker.${worker}`,
  message: 'lookup far.example: no such host',
});

describeCheck('recurring-failure', {
  fires: [
    [
      'a failure that a peer does not log',
      model([first.ran(), ...failing()]),
      { units: ['web/1'], cause: saying(REFUSED), impact: saying('in 3 hooks, and its peers do not') },
    ],
    ['one that it did not log before', model([second.ran(), ...failing()]), { impact: saying('did not before') }],
    [
      'a full disk, however long it has been so',
      model(failing('backup failed: No space left on device')),
      { cause: saying('A disk is full'), impact: saying('no healthy unit') },
    ],
    [
      'one that comes only now and then',
      model([first.ran(), ...thrice(second.logged(REFUSED), second.ran(), second.ran(), second.ran())]),
      { units: ['web/1'] },
    ],
    [
      "a failure of the controller's worker for relations across models",
      model(thrice(ofController('remoterelations'))),
      { applications: [], cause: saying(/does not resolve.*The controller logs/) },
    ],
  ],
  silent: [
    ['a worker that the model does not need', model(thrice(ofController('charmrevision')))],
    [
      "a worker's failure that has stopped",
      model([...thrice(ofController('remoterelations')), ...thrice(first.ran())]),
    ],
    ['an error in every hook, with nothing to compare', model(failing())],
    ['one that its peer logs too', model([first.logged(REFUSED), first.ran(), ...failing()])],
    ["one that may be of a leader's work", model([first.ran(), ...failing()], 1)],
    ['one that has stopped', model([first.ran(), ...failing(), second.ran()])],
    ['one that names no failure', model([first.ran(), ...failing('Could not do the usual thing')])],
    ['a warning', model([first.ran(), ...failing(REFUSED, 'WARNING')])],
    ['what healthy charms are known to log', model([first.ran(), ...failing('Missing charm library: not found')])],
    [
      'one burst of hooks',
      model([first.ran('db-relation-changed'), ...failing(REFUSED, 'ERROR', 'db-relation-changed')]),
    ],
  ],
});
