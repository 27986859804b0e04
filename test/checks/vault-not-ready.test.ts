import { expect } from 'vitest';
import { describeCheck } from '../support/check-table';
import { application, snapshot, solo, state, unit } from '../support/snapshots';
import { blocked, waiting } from '../support/troubles';

const vault = (ofUnit, charm = 'vault', version = '3.6.0') =>
  snapshot([solo('pki/0', { ...ofUnit, address: '10.0.0.5', machine: '1' }, { charm })], { version });
const says = (message, charm, command, version?): [string, ReturnType<typeof vault>, object] => [
  `"${message}"`,
  vault(blocked(message), charm, version),
  { severity: 'critical', units: ['pki/0'], effects: [], commands: expect.arrayContaining([command]) },
];

describeCheck('vault-not-ready', {
  fires: [
    says('Unit is sealed', 'vault', 'vault operator unseal -address=http://10.0.0.5:8200'),
    says('Please unseal Vault', 'vault-k8s', 'vault operator unseal -address=https://10.0.0.5:8200 -ca-cert=vault.pem'),
    says('Vault needs to be initialized', 'vault', 'vault operator init -address=http://10.0.0.5:8200'),
    says(
      'Please initialize Vault or integrate with an auto-unseal provider',
      'vault',
      'vault operator init -address=https://10.0.0.5:8200 -ca-cert=vault.pem',
    ),
    says(
      'Vault charm not yet authorized: run authorize-charm action.',
      'vault',
      'juju run-action -m prod --wait pki/leader authorize-charm token=TOKEN',
      '2.9.42',
    ),
    says(
      'Please authorize charm (see `authorize-charm` action)',
      'vault-k8s',
      'juju run -m prod pki/leader authorize-charm secret-id=SECRET-ID',
    ),
    says('Missing CA cert', 'vault', 'juju run -m prod pki/leader generate-root-ca'),
    says(
      'pki_ca_common_name is not set in the charm config',
      'vault-k8s',
      'juju config -m prod pki pki_ca_common_name=DOMAIN',
    ),
    says('Vault service not running', 'vault', `juju ssh -m prod pki/0 sudo journalctl -n 50 -u vault`),
    [
      'one sealed unit of two as a warning',
      snapshot([application('vault', [unit('vault/0'), unit('vault/1', blocked('Unit is sealed'))])]),
      { severity: 'warning', summary: 'vault: vault/1 is sealed' },
    ],
    [
      'a Vault that stays unavailable',
      vault(waiting('Waiting for vault to be available', 30)),
      { severity: 'critical' },
    ],
    [
      'a unit that asks to be initialised beside active peers, and never advises that',
      snapshot([
        application('vault', [unit('vault/0', blocked('Please initialize Vault')), unit('vault/1')], {
          charm: 'vault-k8s',
        }),
      ]),
      {
        cause: expect.stringContaining('already initialised'),
        commands: expect.not.arrayContaining([expect.stringContaining(' init ')]),
      },
    ],
  ],
  silent: [
    ['a charm whose name only starts the same', vault(blocked('Vault needs to be initialized'), 'vaultwarden')],
    ['a ready Vault', vault({ workload: state('active', 'Unit is ready (active: true, mlock: enabled)') })],
    ['a Vault that is starting', vault(waiting('Waiting for vault to be available', 1))],
    ['a Vault that lacks its database', vault(blocked("'shared-db' or 'db' missing"))],
    ['another charm that says the same', vault(blocked('Unit is sealed'), 'ledger')],
  ],
});
