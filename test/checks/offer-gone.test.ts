import { describeCheck } from '../support/check-table';
import { relation, snapshot, solo, state } from '../support/snapshots';

const consuming = (status) =>
  snapshot([solo('web/0')], {
    remoteApplications: [{ name: 'logs', url: 'admin/cos.loki', status }],
    relations: [relation('logs:logging', 'web:logging')],
  });

describeCheck('offer-gone', {
  fires: [
    [
      'a removed offer and who used it',
      consuming(state('terminated', 'offer has been removed')),
      {
        severity: 'warning',
        applications: ['logs'],
        impact: 'web can no longer rely on it.',
        commands: [
          'juju show-offer admin/cos.loki',
          'juju remove-saas -m prod logs',
          'juju consume -m prod admin/cos.loki logs',
        ],
      },
    ],
    [
      'an offer in error, without advice to remove it',
      consuming(state('error', 'cannot connect')),
      { commands: ['juju show-offer admin/cos.loki'] },
    ],
  ],
  silent: [
    ['an active offer', consuming(state('active'))],
    ['an offer whose charm sets no status', consuming(state('unknown'))],
  ],
});
