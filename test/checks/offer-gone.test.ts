import { describeCheck, saying } from '../support/check-table';
import { relation, snapshot, solo, state } from '../support/snapshots';

const consuming = (status) =>
  snapshot([solo('web/0')], {
    remoteApplications: [{ name: 'logs', url: 'admin/cos.loki', status }],
    relations: [relation('logs:logging', 'web:logging')],
  });

const refusal = (name) => ({
  entity: 'controller-0',
  level: 'ERROR',
  message: `cmr exited "${name}": third party refused discharge: permission denied`,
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
          'juju offers -m admin/cos --format yaml',
          'juju remove-saas -m prod logs',
          'juju consume -m prod admin/cos.loki logs',
        ],
      },
    ],
    [
      'an offer in error, without advice to remove it',
      consuming(state('error', 'cannot connect')),
      { cause: saying('cannot reach'), commands: ['juju status -m admin/controller'] },
    ],
    [
      "an offer whose application's hook has failed",
      consuming(state('error', 'hook failed: "install"')),
      { cause: saying('Its application in admin/cos is in error'), commands: ['juju status -m admin/cos'] },
    ],
    ...[true, false].map((quotable) => [
      `a refused permission that only the log shows, ${quotable ? 'with' : 'without'} its words`,
      { ...consuming(state('error')), log: { quotable, records: [refusal('metrics'), refusal('logs')] } },
      {
        cause: saying(quotable ? /refuses this model's permission.*"logs"/ : /permission to consume it\.$/),
        commands: ['juju offers -m admin/cos --format yaml', 'juju grant USER consume admin/cos.loki'],
      },
    ]),
    ['an error with no reason as one', consuming(state('error')), { certainty: 'unknown' }],
  ],
  silent: [
    ['an active offer', consuming(state('active'))],
    ['an offer whose charm sets no status', consuming(state('unknown'))],
  ],
});
