import { describe, expect, it } from 'vitest';
import { including, saying } from '../support/check-table';
import { failedIn, findingsWith, logOf } from '../support/logs';
import { ago, machine, members, pod, relation, solo, state } from '../support/snapshots';
import { blocked } from '../support/troubles';

const { logged, printed, raised, failed, ran } = logOf('web/0');

const failing = (error, { hook = 'start', before = [], others = [], ...parts } = {}) =>
  findingsWith(
    [...before, raised(error), failed(hook)],
    [solo('web/0', { ...failedIn(hook), address: '10.0.0.5' }), ...others],
    parts,
  );

describe('an address', () => {
  const queue = members('queue', [{ address: '10.0.0.11' }, { address: '10.0.0.12' }]);
  const parts = { others: [queue], relations: [relation('queue:jobs', 'web:jobs')] };

  it.each([
    "ConnectionError: HTTPConnectionPool(host='10.0.0.12', port=8161): [Errno 111] Connection refused",
    'Error: dial tcp 10.0.0.12:8161: connect: connection refused',
    'OperationalError: connection to server at "10.0.0.12", port 8161 failed: Connection refused',
    'Error: Get "http://queue-1.queue-endpoints:8161/x": connection refused',
    "ConnectionRefusedError: [Errno 111] Connect call failed ('10.0.0.12', 8161)",
  ])('leads to its unit from %s', (error) => {
    expect(failing(error, parts)).toMatchObject([
      {
        cause: saying(/^queue\/1 \(10\.0\.0\.12\), which reads active, refuses connections on port 8161\./),
        certainty: 'shown',
        trail: [{ subject: 'web/0' }, { subject: 'queue/1', fact: saying('related through jobs') }],
        commands: including('juju ssh -m prod queue/1 sudo systemctl --failed'),
        lookups: including({ kind: 'unit-log', unit: 'queue/1' }),
      },
    ]);
  });

  it.each([
    ['127.0.0.1:80: connection refused', 'The workload of web/0 itself refuses connections on port 80'],
    ['10.0.0.5:80: i/o timeout', 'The workload of web/0 itself does not answer in time'],
    ['10.0.0.99:80: no route to host', '10.0.0.99, which is no unit or machine in its status, cannot be reached'],
    ['10.0.0.2:17070: i/o timeout', '10.0.0.2 is the Juju controller'],
    ['github.com:443: i/o timeout', 'github.com, which is outside the model, does not answer'],
  ])('is placed for %s', (error, said) => {
    expect(failing(`Error: dial tcp ${error}`, parts)[0].cause).toContain(said);
  });

  it.each([
    'queue-1.example.com',
    'queue-1.queue-endpoints.staging.svc.cluster.local',
    'queue.staging.svc',
    'queue.io',
  ])('is not of this model for %s, which only starts like one of its names', (host) => {
    const others = [members('queue', [blocked('Service is not running'), blocked('Service is not running')])];
    const findings = failing(`Error: dial tcp ${host}:8161: connection refused`, { others, type: 'caas' });
    expect(findings.find(({ check }) => check === 'hook-failed')).toMatchObject({
      cause: saying(`${host}, which is `),
      certainty: 'likely',
    });
  });

  it.each([
    ['queue-1.queue-endpoints.prod.svc.cluster.local', 'queue/1 (10.0.0.12)'],
    ['queue.prod.svc.cluster.local', 'is a Service of queue'],
    ['queue.prod', 'is a Service of queue'],
  ])("is of this model for %s, in the model's own namespace", (host, said) => {
    const [{ cause }] = failing(`Error: dial tcp ${host}:8161: connection refused`, { ...parts, type: 'caas' });
    expect(cause).toContain(said);
  });

  it('is the one in the telling line, and not one in a line beside it', () => {
    const before = [logged('icon http://10.0.0.11:80/a.png not found')];
    expect(failing('Error: dial tcp 10.0.0.12:8161: connection refused', { ...parts, before })).toMatchObject([
      { cause: saying(/^queue\/1 /), certainty: 'shown' },
    ]);
    expect(failing('OSError: [Errno 111] Connection refused', { ...parts, before })[0].certainty).toBe('likely');
  });

  it.each([
    ['a port of a machine that it shares', '127.0.0.1:3306', [solo('router/0', { machine: '0', principal: 'web/0' })]],
    ['a socket', '/var/run/docker.sock', []],
  ])("is not taken for its own workload's where it is %s", (_, place, others) => {
    const records = [raised(`Error: dial ${place}: connection refused`), failed('start')];
    expect(findingsWith(records, [members('web', [failedIn('start')]), ...others])[0].cause).toMatch(
      /^A service on the machine of web\/0 refuses connections/,
    );
  });

  it("is followed from a status's message too", () => {
    const web = solo('web/0', blocked('Failed to reach 10.0.0.12:8161: connection refused'));
    expect(findingsWith([], [web, queue])[0]).toMatchObject({
      cause: saying(/^queue\/1 .*web\/0 says/),
      certainty: 'likely',
    });
  });

  it('is not that of the DNS server that was asked', () => {
    expect(failing('Error: dial tcp: lookup cache.local on 10.0.0.12:53: no such host', parts)[0].cause).not.toContain(
      'queue/1',
    );
  });

  it('says whose it is, and not the port, where the log may not be quoted', () => {
    const [finding] = failing('Error: dial tcp 10.0.0.12:8161: connection refused', { ...parts, quotable: false });
    expect(finding.cause).toMatch(/^queue\/1 .* refuses connections\.$/);
    expect(JSON.stringify(finding)).not.toContain('8161');
  });

  it.each([
    ['that it names', 'Error: dial tcp 10.0.0.7:5432: connection refused', 'start'],
    ['of the relation whose hook failed', 'OperationalError: Connection refused', 'db-relation-changed'],
  ])('folds the hook under the outage of the service %s', (_, error, hook) => {
    const others = [solo('db/0', { ...blocked('Service is not running'), address: '10.0.0.7' })];
    expect(failing(error, { hook, others, relations: [relation('db:db', 'web:db')] })).toMatchObject([
      { applications: ['db'], effects: [{ check: 'hook-failed' }] },
    ]);
  });
});

describe('a relation', () => {
  const parts = { hook: 'db-relation-changed', others: [solo('db/0')], relations: [relation('db:db', 'web:db')] };
  const sent = (...keys) => ({
    relationData: [
      {
        from: { application: 'db', endpoint: 'db' },
        to: { application: 'web', endpoint: 'db' },
        keys,
        units: [],
        secrets: [],
        certificates: [],
      },
    ],
  });

  it('names whose data could not be read, and asks for it', () => {
    expect(failing('json.JSONDecodeError: Expecting value', parts)).toMatchObject([
      { cause: saying('what db has sent over db'), lookups: including({ kind: 'relation-data', application: 'web' }) },
    ]);
  });

  it('names the keys that were sent, where the one that is read is not among them', () => {
    expect(failing("KeyError: 'password'", { ...parts, more: sent('host') })).toMatchObject([
      { cause: saying(/^db has sent only host over db/), certainty: 'likely' },
    ]);
    expect(failing("KeyError: 'password'", { ...parts, more: sent('password') })[0].cause).not.toContain(
      'has sent only',
    );
  });

  it("is found by a frame in its interface's library", () => {
    const records = [raised("KeyError: 'x'", 'read', 'lib/charms/db_k8s/v0/db.py'), failed('start')];
    const applications = [solo('web/0', failedIn('start')), solo('db/0')];
    expect(findingsWith(records, applications, { relations: parts.relations })[0].cause).toContain('what db has sent');
  });

  it('leads from a unit that waits to an error at the far end, unless that has passed', () => {
    const db = logOf('db/0');
    const refused = [db.logged('db:4: cannot create user: name too long'), db.ran('db-relation-changed')];
    const applications = [solo('web/0', { workload: state('waiting', 'Waiting for db', 300) }), solo('db/0')];
    const first = (records) => findingsWith(records, applications, { relations: parts.relations })[0];
    expect(first(refused)).toMatchObject({
      cause: saying(/^db\/0 reads active, but logged.*name too long/),
      certainty: 'likely',
    });
    expect(first([...refused, db.ran('db-relation-changed')]).cause).not.toContain('too long');
    expect(first([]).lookups).toContainEqual({ kind: 'unit-log', unit: 'db/0' });
  });

  it('is not blamed for a fault of the host', () => {
    expect(failing('OSError: [Errno 28] No space left on device', parts)[0].cause).not.toContain('db');
  });
});

describe('an option', () => {
  const set = (...names) => ({
    options: new Map([
      [
        'web',
        [
          ...names.map((name) => ({ name, type: 'string', source: 'user' })),
          { name: 'port', type: 'int', source: 'default' },
        ],
      ],
    ]),
  });

  it('is the one that a person set, when config-changed rejects a value', () => {
    expect(failing('ValueError: too long', { hook: 'config-changed', more: set('site-name') })).toMatchObject([
      {
        cause: saying('The only option that a person has set is site-name'),
        commands: including('juju config -m prod web site-name'),
      },
    ]);
  });

  it('is the one that the line names', () => {
    expect(failing('ValueError: bad site_name for port', { more: set('site-name', 'theme') })[0].cause).toContain(
      'names the option site-name,',
    );
  });

  it('is not called unset where a person has set it', () => {
    const options = new Map([
      [
        'web',
        [
          { name: 'min-size', type: 'int', source: 'user' },
          { name: 'max-size', type: 'int', source: 'default' },
        ],
      ],
    ]);
    expect(failing('ValueError: min_size is above max_size', { more: { options } })[0].cause).toContain(
      'names the options min-size and max-size, of which a person has set min-size.',
    );
  });

  it('is not blamed for a full disk', () => {
    expect(
      failing('OSError: No space left on device', { hook: 'config-changed', more: set('theme') })[0].cause,
    ).not.toContain('theme');
  });
});

describe('an earlier failure', () => {
  it('is an install that passed with an error', () => {
    const before = [logged('unable to install frob snap'), ran('install'), printed('sh: 1: frob.tool: not found')];
    expect(
      failing("CalledProcessError: Command 'frob.tool' returned non-zero exit status 127.", { before }),
    ).toMatchObject([
      {
        cause: saying('install hook had passed, but logged “unable to install frob snap”'),
        commands: including(saying('snap changes')),
      },
    ]);
  });

  it('is any hook of its set-up that passed with an error about the same thing', () => {
    const before = [logged('failed to write the catalogue'), ran('config-changed')];
    expect(failing('Error: catalogue is empty', { before })[0].cause).toContain(
      'config-changed hook had passed, but logged “failed to write the catalogue”',
    );
  });

  it('is a first try that failed differently', () => {
    const before = [raised('OSError: [Errno 28] No space left on device'), failed('start')];
    expect(failing('Error: cluster already exists', { before })[0].cause).toMatch(
      /already exists.*first try.*No space left/,
    );
  });
});

describe('what sets sick units apart', () => {
  const web = (...units) => [members('web', units)];
  const causeOf = (applications, parts) => findingsWith([], applications, parts)[0].cause;

  it('is their base or their agent', () => {
    const machines = [machine('0', { base: 'ubuntu@24.04' }), machine('1', { base: 'ubuntu@22.04' })];
    expect(causeOf(web(failedIn('start'), {}), { machines })).toContain('web/0 is on the base ubuntu@24.04');
  });

  it('is a node that several share, and never the node of one', () => {
    const pods = ['a', 'a', 'b'].map((node, number) => pod(`web-${number}`, { node }));
    const onPods = (...units) => web(...units.map((each) => ({ ...each, machine: undefined })));
    expect(causeOf(onPods(failedIn('start'), failedIn('start'), {}), { pods })).toContain('all on the node a');
    expect(causeOf(onPods({}, {}, failedIn('start')), { pods })).not.toContain('node');
  });
});

describe('what happened just before', () => {
  it('is told from the log', () => {
    const before = [ran(), ran('upgrade-charm')];
    expect(failing('Error: x', { hook: 'config-changed', before })[0].cause).toContain(
      'began with a refresh of the charm',
    );
  });

  it.each([
    ['long ago', [ran('upgrade-charm'), ran(), ran(), ran()]],
    ['as it was installed', [ran('install'), ran('start')]],
  ])('is not a hook that ran %s', (_, before) => {
    expect(failing('Error: x', { hook: 'update-status', before })[0].cause).not.toContain('began');
  });

  it('is a restart only where the log shows that the unit had run before', () => {
    expect(failing('Error: x', { before: [ran()] })[0].cause).toContain('began with a restart of its machine');
    expect(failing('Error: x', { before: [ran('config-changed')] })[0].cause).not.toContain('began');
  });

  it('is told from the history', () => {
    const states = [
      { value: 'active', message: '', since: ago(600), of: 'workload' },
      { value: 'executing', message: 'running upgrade-charm hook', since: ago(31), of: 'agent' },
      { value: 'blocked', message: 'Not serving', since: ago(30), of: 'workload' },
    ];
    const more = { histories: new Map([['web/0', { states }]]) };
    expect(findingsWith([], [solo('web/0', blocked('Not serving'))], { more })[0].trail).toMatchObject([
      { fact: saying('a refresh of the charm'), source: 'history' },
    ]);
  });
});

describe('a pod', () => {
  it("leads from a workload that refuses connections to its container's log", () => {
    const pods = [pod('web-0')];
    const error = 'Error: dial tcp 127.0.0.1:80: connection refused';
    expect(failing(error, { pods })[0].lookups).toContainEqual({
      kind: 'container-log',
      pod: 'web-0',
      container: 'workload',
      previous: false,
    });
    const containerLogs = [
      {
        pod: 'web-0',
        container: 'workload',
        previous: false,
        quotable: true,
        lines: ['ERROR write: no space left on device'],
      },
    ];
    expect(failing(error, { pods, more: { containerLogs } })[0].cause).toMatch(
      /itself refuses.*no space left.*A disk is full/,
    );
  });

  it('folds a hook that reads the address of a LoadBalancer under the Service that has none', () => {
    const services = [{ name: 'gateway-lb', type: 'LoadBalancer', addresses: [], createdAt: ago(300) }];
    const records = [raised("TypeError: 'NoneType' has no len()", '_address_of_load_balancer'), failed('start')];
    const applications = [solo('web/0', failedIn('start')), solo('gateway/0')];
    expect(findingsWith(records, applications, { type: 'caas', services })).toMatchObject([
      { check: 'load-balancer-pending', effects: [{ check: 'hook-failed' }] },
    ]);
  });
});
