import { describeCheck, saying } from '../support/check-table';
import { relation, snapshot, solo, state } from '../support/snapshots';
import { waiting } from '../support/troubles';

const consuming = (status, web = {}, relations = [relation('ca:certificates', 'web:certificates')]) =>
  snapshot([solo('web/0', web)], {
    remoteApplications: [{ name: 'ca', url: 'east:admin/pki.vault', status }],
    relations,
  });

describeCheck('offer-unwell', {
  fires: [
    [
      'a blocked offer under an active consumer',
      consuming(state('blocked', 'Please unseal Vault', 360)),
      {
        summary: 'ca: the consumed offer has been blocked for 6 hours',
        applications: ['ca', 'web'],
        cause: saying(/east:admin\/pki is blocked: .Please unseal Vault/),
        commands: ['juju status -m east:admin/pki'],
      },
    ],
    [
      'the consumer that waits for it as its effect',
      consuming(state('blocked'), waiting('Waiting for certificates', 300)),
      { effects: [{ check: 'long-wait', units: ['web/0'] }] },
    ],
    ['an offer that has long been waiting', consuming(state('waiting', 'Starting', 90)), { severity: 'warning' }],
  ],
  silent: [
    ['an offer that is restarting', consuming(state('maintenance', 'Restarting', 2))],
    ['an offer whose charm sets no status', consuming(state('unknown'))],
    ['a blocked offer that nothing is related to', consuming(state('blocked'), {}, [])],
  ],
});
