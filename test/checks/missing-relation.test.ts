import { expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { describeCheck } from '../support/check-table';
import { relation, snapshot, solo, state } from '../support/snapshots';
import { blocked, inHook, waiting } from '../support/troubles';

const asking = (message, parts = {}, others = [], more = {}) =>
  snapshot([solo('web/0', blocked(message), more), ...others], parts);
const charm = (endpoints, subordinate = false) => ({
  subordinate,
  endpoints: endpoints.map(([name, role, kind]) => ({ name, role, interface: kind, optional: false })),
});
const withDb = (endpoint) => ({ relations: [relation('mysql:database', `web:${endpoint}`)] });

const asks = [
  'Database required',
  'Missing database',
  'Need a MySQL database',
  '(ceph) integration missing',
  'Nagios server not configured or related',
  "['cloud-config']|['send-loki-logs'] for cos-agent",
  "Missing ['grafana-cloud-config']|['logging-consumer'] for juju-info",
  'grafana-cloud-config: off, send-remote-write: off',
  'Missing relations: messaging, database',
  'Missing relations: identity, incomplete relations: database',
  'Missing relation: [cos-agent]',
  'Missing incoming ("requires") relation: metrics-endpoint|logging-provider',
  'Missing one of (Prometheus|target|nrpe) relation(s)',
  'Required relations: [send-loki-logs]',
  "'shared-db' missing",
  "'ovsdb' incomplete, 'amqp' missing",
  'Missing required relation with postgresql',
  'missing relation to shard(s)',
  'Ingress relation required.',
  'temporal-host-info relation not established',
  'ui:temporal relation: not available',
  'Please add relation to MySQL',
  'Please relate the data-integrator with the desired product',
  'Waiting for relation(s) to be created: fiveg_nrf, db',
  'Waiting for fiveg_nrf relation(s)',
  'waiting for backend database relation to initialise',
  '[relation:minio] Need a relation to object storage',
  'Cannot start. Waiting for peer cluster relation...',
  'need mongodb or postgres relation',
];

const lookAlikes = [
  'Incomplete relations: database',
  "'shared-db' incomplete",
  '(database) integration incomplete',
  'Missing relation data for database',
  'Waiting for database relation to be ready',
  'Failed to set up relation',
  'Too many relations, need only one',
  'Please remove the legacy relation',
  'Missing resource: oci-image',
  'Required config(s) empty: backend, site',
  'Missing database name',
  'Database migration required',
  'Insufficient peer units to bootstrap cluster (require 3)',
  'Waiting for peer relation',
  'Services not running that should be: apache2',
  'Run the ceilometer-upgrade action on the leader',
];

describeCheck('missing-relation', {
  fires: [
    ...asks.map((message) => [
      `"${message}"`,
      asking(message),
      { severity: 'warning', units: ['web/0'], effects: [], lookups: [{ kind: 'charms' }] },
    ]),
    [
      'only the endpoints that have no relation',
      asking('Missing relations: messaging, database', withDb('shared-db')),
      { summary: 'web: missing relation (messaging)' },
    ],
    [
      'a blocked application whose unit is active, beside a relation with a similar name',
      snapshot(
        [
          solo(
            'web/0',
            {},
            { status: state('blocked', 'Missing relation: database'), endpoints: ['database', 'backend-database'] },
          ),
          solo('mysql/0'),
        ],
        withDb('backend-database'),
      ),
      { applications: ['web'], units: [], commands: ['juju relate -m prod web:database APPLICATION'] },
    ],
    [
      'the applications whose endpoints fit',
      asking('Missing relations: database', {
        charms: new Map([
          [
            'web',
            charm([
              ['shared-db', 'requirer', 'mysql-shared'],
              ['amqp', 'requirer', 'rabbitmq'],
            ]),
          ],
          ['percona', charm([['shared-db', 'provider', 'mysql-shared']])],
          ['rabbit', charm([['amqp', 'provider', 'rabbitmq']])],
          ['other', charm([['shared-db', 'requirer', 'mysql-shared']])],
        ]),
      }),
      {
        cause: expect.stringContaining('percona could satisfy it'),
        commands: ['juju relate -m prod web:shared-db percona:shared-db'],
      },
    ],
    [
      'the principals that provide juju-info without declaring it',
      asking('Missing relation: general-info', {
        charms: new Map([
          ['web', charm([['general-info', 'requirer', 'juju-info']], true)],
          ['ubuntu', charm([])],
          ['ntp', charm([], true)],
        ]),
      }),
      { commands: ['juju relate -m prod web:general-info ubuntu:juju-info'] },
    ],
    [
      'a consumed offer that fits',
      asking("'logging' missing", {
        charms: new Map([['web', charm([['logging', 'requirer', 'loki_push_api']])]]),
        remoteApplications: [
          {
            name: 'loki',
            status: state('active'),
            endpoints: [{ name: 'push', role: 'provider', interface: 'loki_push_api' }],
          },
        ],
      }),
      { commands: ['juju relate -m prod web:logging loki:push'] },
    ],
    [
      'that nothing fits',
      asking("'amqp' missing", { charms: new Map([['web', charm([['amqp', 'requirer', 'rabbitmq']])]]) }),
      { cause: expect.stringContaining('No deployed application') },
    ],
    [
      'a likely application by its name, with the command of Juju 2',
      asking('Database required', { version: '2.9.0' }, [solo('mariadb/0')]),
      { commands: ['juju relate -m prod web mariadb'] },
    ],
    [
      'no partner for having an endpoint of the same name, which another client has too',
      asking('(ceph) integration missing', {}, [solo('glance/0', {}, { endpoints: ['ceph'] })], {
        endpoints: ['ceph'],
      }),
      { commands: ['juju relate -m prod web:ceph APPLICATION'] },
    ],
    [
      'no partner on an endpoint that the message is not about',
      asking('missing metrics consumer (relate to prometheus?)', {
        charms: new Map([
          [
            'web',
            charm([
              ['metrics-endpoint', 'provider', 'scrape'],
              ['scrape-jobs', 'requirer', 'scrape'],
            ]),
          ],
          ['target', charm([['metrics-endpoint', 'provider', 'scrape']])],
        ]),
      }),
      { commands: [expect.stringContaining('APPLICATION')] },
    ],
    [
      'a wait under active for a relation that was never made',
      snapshot([
        solo(
          'web/0',
          { workload: state('active', 'Waiting for certificates relation', 15) },
          { endpoints: ['certificates'] },
        ),
        solo('ca/0', {}, { charm: 'self-signed-certificates' }),
      ]),
      {
        cause: expect.stringContaining('Nothing is related to web:certificates.'),
        commands: ['juju relate -m prod web:certificates ca'],
      },
    ],
    [
      'a relation that is called not ready, and is not there at all',
      asking('Ingress relation or relation data not ready.', {}, [solo('traefik-k8s/0')], { endpoints: ['ingress'] }),
      { commands: ['juju relate -m prod web:ingress traefik-k8s'] },
    ],
    [
      'configuration too, where the charm takes either',
      asking('Nagios server not configured or related'),
      { commands: expect.arrayContaining(['juju config -m prod web']) },
    ],
  ],
  silent: [
    ...lookAlikes.map((message) => [`"${message}"`, asking(message)]),
    ['a listed relation that exists', asking('Missing relations: database', withDb('shared-db'))],
    [
      'a relation that exists, named by its application',
      asking('Waiting for MySQL relation.', withDb('backend'), [solo('mysql/0')]),
    ],
    ['a charm that has only begun to wait', snapshot([solo('web/0', waiting('Waiting for database relation', 2))])],
    ['an active charm', snapshot([solo('web/0', { workload: state('active', 'Missing relations: optional') })])],
    [
      'a paste of a deploy whose database is installing',
      asking('Missing relations: database', { relations: undefined }, [
        solo('mysql/0', { workload: state('maintenance'), ...inHook('install') }),
      ]),
    ],
    [
      'a relation to a certificate authority, which has its own check',
      asking('Missing TLS relation with this cluster.'),
    ],
  ],
});

it.each([
  ['squid-forward-proxy', 'juju relate -m prod web:http-proxy other'],
  ['wiki', 'juju relate -m prod web APPLICATION'],
])('takes an endpoint of the same name on %s for a partner only if the charm is named after it', (name, command) => {
  const endpoints = ['http-proxy'];
  const other = solo('other/0', {}, { charm: name, endpoints });
  const [{ advice }] = diagnose(asking('relation not found', { relations: [] }, [other], { endpoints })).findings;
  expect(advice.flatMap(({ commands }) => commands)).toEqual([command]);
});
