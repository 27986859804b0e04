import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Controller } from '../../src/juju/controller';
import { MAX_LOG_LINES } from '../../src/juju/debug-log';
import { issueCertificate } from '../../src/local/certificate';
import { model } from '../../src/sandbox/simulation/index';
import { startRelay } from '../support/faults';
import { failureOf, patiently, simulate } from '../support/proxy';
import { emptyStatus, loggedIn, scriptedModel, startScriptedJuju } from '../support/scripted-juju';

function open(options, limits = {}) {
  const controller = new Controller(options, limits);
  onTestFinished(() => controller.close());
  return controller;
}

async function site(spec = {}, type: 'iaas' | 'caas' = 'iaas') {
  const applications = { blog: { units: 2, requires: { db: 'mysql' } }, mysql: { provides: { db: 'mysql' } } };
  const models = [model('shop', { type, applications })];
  const simulation = await simulate({ controllers: [{ name: 'prod', version: '2.9.60', models, ...spec }] });
  return { simulation, far: simulation.controller('prod'), shop: simulation.identity('shop') };
}

async function relayTo(address: string) {
  const relay = await startRelay(address);
  onTestFinished(() => relay.close());
  return relay;
}

describe('Controller', () => {
  it.each(['2.7.5', '2.8.0', '2.9.18', '2.9.60', '3.1.6', '3.6.28', '4.0.15'])(
    'reads from and writes to Juju %s',
    async (version) => {
      const { simulation, far, shop } = await site({ version });
      const controller = open(far);
      simulation.failHook('shop', 'blog/1', 'install');

      expect(await controller.ping()).toBe(version);
      expect(await controller.listModels()).toEqual([shop]);
      const [blog] = (await controller.status(shop)).applications;
      expect(blog.units[1].workload).toMatchObject({ value: 'error', message: 'hook failed: "install"' });
      expect((await controller.charm(shop, blog.charmUrl)).endpoints).toEqual(
        expect.arrayContaining([
          { name: 'db', role: 'requirer', interface: 'mysql', optional: false },
          expect.objectContaining({ name: 'juju-info', role: 'provider' }),
        ]),
      );
      expect((await controller.statusHistory(shop, 'blog/1')).states.at(-1)).toMatchObject({
        value: 'error',
        of: 'agent',
      });
      expect(await controller.resolveUnit(shop, 'blog/1', { retry: true })).toEqual({ outcome: 'done' });
      expect(await controller.addRelation(shop, ['blog:db', 'mysql:db'])).toEqual({ outcome: 'done' });
      expect(simulation.writes.map(({ params }) => params)).toEqual([
        { tags: { entities: [{ tag: 'unit-blog-1' }] }, retry: true },
        { endpoints: ['blog:db', 'mysql:db'] },
      ]);
    },
  );

  it('logs in once for many calls, and asks for a charm once', async () => {
    const { far, shop } = await site();
    const controller = open(far);
    const [status] = await Promise.all([controller.status(shop), controller.status(shop)]);
    await controller.charm(shop, status.applications[0].charmUrl);
    await controller.charm(shop, status.applications[0].charmUrl);
    expect(far.calls).toEqual({ 'Admin.Login': 1, 'Client.FullStatus': 2, 'Charms.CharmInfo': 1 });
  });

  it("gives the end of a podspec unit's log, masked and without its siblings' lines", async () => {
    const { simulation, far, shop } = await site({}, 'caas');
    const line = (module, message, level = 'ERROR') => ({ entity: 'application-blog', at: -1, level, module, message });
    simulation.model('shop').log = [
      ...Array.from({ length: 50 }, (_, index) => line('unit.blog/1.install', `line ${index}`)),
      line('unit.blog/1.juju-log', 'Traceback:\nOSError: password=hunter2'),
      line('unit.blog/10.install', 'from a sibling'),
      line('juju.worker.caasoperator.uniter.blog/0.operation', 'from another'),
      line('unit.blog/1.install', 'chatter', 'INFO'),
    ];
    const lines = await open(far).unitLog(shop, 'blog/1');
    expect(lines).toHaveLength(MAX_LOG_LINES);
    expect(lines.slice(-2)).toEqual([
      expect.stringMatching(/Z ERROR unit.blog\/1.juju-log Traceback:$/),
      'OSError: password=[masked]',
    ]);
  });

  it('keeps no more sockets than its limit, and closes idle ones', async () => {
    const models = Array.from({ length: 8 }, (_, index) => model(`m${index}`));
    const { controllers, identity } = await simulate({ controllers: [{ name: 'prod', version: '3.6.28', models }] });
    const bounded = open(controllers[0], { sockets: 3 });
    await Promise.all(models.map(({ name }) => bounded.status(identity(name))));
    await vi.waitFor(() => expect(controllers[0].openConnections()).toBe(3), patiently);

    bounded.close();
    await open(controllers[0], { idleMs: 10 }).ping();
    await vi.waitFor(() => expect(controllers[0].openConnections()).toBe(0), patiently);
  });

  it('pings a socket that it keeps', async () => {
    const { far } = await site();
    await open(far, { pingMs: 10 }).listModels();
    await vi.waitFor(() => expect(far.calls['Pinger.Ping']).toBeGreaterThan(2), patiently);
  });

  it('uses the node that answers, and hangs up on the others', async () => {
    const { far, shop } = await site();
    const [down, silent] = [await relayTo(far.addresses[0]), await relayTo(far.addresses[0])];
    await down.inject('refuse');
    await silent.inject('hang');
    const controller = open({ ...far, addresses: [down.address, silent.address, ...far.addresses] });
    expect(await controller.listModels()).toEqual([shop]);
    await vi.waitFor(() => expect([silent.total, silent.open]).toEqual([1, 0]), patiently);
  });

  it('reads again after the controller has restarted on another version', async () => {
    const { far, shop } = await site({ version: '2.9.18' });
    const controller = open(far);
    await controller.status(shop);
    await far.stop();
    far.version = '3.1.6';
    await far.start();
    await controller.status(shop);
    expect(await controller.addRelation(shop, ['blog:db', 'mysql:db'])).toEqual({ outcome: 'done' });
  });
});

describe('logging in', () => {
  it('names a wrong password without showing it', async () => {
    const { far, shop } = await site();
    const controller = open({ ...far, password: 'not-the-password' });
    for (const attempt of [controller.listModels(), controller.unitLog(shop, 'blog/0')].map(failureOf)) {
      expect(await attempt).toMatchObject({ hop: 'controller', fault: 'unauthorized', code: 'unauthorized access' });
      expect(JSON.stringify(await attempt)).not.toContain('not-the-password');
    }
  });

  it.each([
    ['has expired', () => issueCertificate(['juju-apiserver'], -1), {}, /expired/],
    ['is for another name', () => issueCertificate(['127.0.0.1']), {}, /altnames/],
    ['is not public, when no CA is given', () => issueCertificate(['127.0.0.1']), { ca: undefined }, /verify/],
  ])('sends no password when the certificate %s', async (_, issue, options, reason) => {
    const { far } = await site({ certificate: await issue() });
    const failure = await failureOf(open({ ...far, ...options }).listModels());
    expect(failure).toMatchObject({ fault: 'tls', problem: expect.stringMatching(reason) });
    expect(far.calls).toEqual({});
  });

  it('logs in to JAAS as a service account', async () => {
    const juju = await startScriptedJuju({ 'Admin.LoginWithClientCredentials': () => loggedIn() });
    await open({ ...juju.site, clientId: 'id', clientSecret: 'shh' }).ping();
    expect(juju.callsTo('Admin.LoginWithClientCredentials')).toMatchObject([
      { version: 4, params: { 'client-id': 'id', 'client-secret': 'shh' } },
    ]);
  });

  it.each([
    ['admin', []],
    ['write', undefined],
  ])('tells a user with %s access that a model shown with no offers has %j', async (access, offers) => {
    const response = { ...loggedIn().response, 'user-info': { identity: 'user-bot', 'model-access': access } };
    const juju = await startScriptedJuju({
      'Admin.Login': () => ({ response }),
      'Client.FullStatus': () => emptyStatus,
    });
    expect((await open(juju.options).status(scriptedModel())).offers).toEqual(offers);
  });

  it('explains a demand for a macaroon', async () => {
    const juju = await startScriptedJuju({ 'Admin.Login': () => ({ response: { 'discharge-required': {} } }) });
    expect((await failureOf(open(juju.options).ping())).next).toContain('juju add-user');
  });

  it('follows no redirect', async () => {
    const elsewhere = await startScriptedJuju({});
    const [value, port] = elsewhere.site.addresses[0].split(':');
    const info = { servers: [[{ value, port: Number(port) }]], 'ca-cert': elsewhere.site.ca };
    const juju = await startScriptedJuju({
      'Admin.Login': () => ({ error: 'moved', 'error-code': 'redirection required', 'error-info': info }),
    });
    expect((await failureOf(open(juju.options).status(scriptedModel()))).problem).toContain('has moved');
    expect(elsewhere.callsTo('Admin.Login')).toEqual([]);
  });

  it('takes the newest facade that it knows, and says so when it knows none', async () => {
    const offering = (versions) =>
      startScriptedJuju({ 'Admin.Login': () => loggedIn(versions), 'Client.FullStatus': () => emptyStatus });
    const [mixed, future] = [await offering([7, 8, 99]), await offering([99])];
    await open(mixed.options).status(scriptedModel());
    expect(mixed.callsTo('Client.FullStatus')).toMatchObject([{ version: 8 }]);
    expect((await failureOf(open(future.options).status(scriptedModel()))).next).toContain('upgrade juju-check');
  });
});

describe('a bad reply', () => {
  it.each([
    ['is not JSON', (_, socket) => socket.send('<html>'), 'bad-reply'],
    ['is not a status', () => ({ response: { applications: 7 } }), 'bad-reply'],
    ['is empty', () => ({ response: {} }), 'bad-reply'],
    ['is too large', () => ({ response: 'x'.repeat(20_000) }), 'too-large'],
    ['never comes', () => undefined, 'timeout'],
    ['is a dropped socket', (_, socket) => socket.terminate(), 'unreachable'],
  ])('that %s fails a read and leaves a write unknown, each sent once', async (_, script, fault) => {
    const juju = await startScriptedJuju({ 'Client.FullStatus': script, 'Application.ResolveUnitErrors': script });
    const controller = open(juju.options, { replyBytes: 10_000, ...(fault === 'timeout' && { callMs: 300 }) });
    expect(await failureOf(controller.status(scriptedModel()))).toMatchObject({ hop: 'controller', fault });
    expect(await controller.resolveUnit(scriptedModel(), 'a/0', { retry: true })).toMatchObject({ outcome: 'unknown' });
    await vi.waitFor(() => expect(juju.callsTo('Application.ResolveUnitErrors')).toHaveLength(1), patiently);
  });

  it('on a kept socket is tried again for a read, and never for a write', async () => {
    const drop = (_, socket) => socket.terminate();
    const juju = await startScriptedJuju({
      'Client.FullStatus': (_, socket) =>
        juju.callsTo('Client.FullStatus').length === 2 ? drop(_, socket) : emptyStatus,
      'Application.AddRelation': drop,
    });
    const controller = open(juju.options);
    await controller.status(scriptedModel());
    await controller.status(scriptedModel());
    expect(await controller.addRelation(scriptedModel(), ['a:x', 'b:x'])).toMatchObject({ outcome: 'unknown' });
    expect(juju.callsTo('Application.AddRelation')).toHaveLength(1);
  });
});

describe('a write that changes nothing is refused', () => {
  it.each([
    ['when the controller is down', ({ far }) => far.stop(), /could not be reached/],
    ['when it is upgrading', ({ far }) => void (far.upgrading = true), /upgrade in progress/],
    ['when changes are blocked', ({ far }) => void (far.models[0].blocked = 'freeze'), /freeze.*disabled-commands/],
    [
      'when the unit has no error',
      ({ simulation }) => void delete simulation.unit('shop', 'blog/0').failure,
      /error state/,
    ],
  ])('%s', async (_, spoil, reason) => {
    const made = await site();
    made.simulation.failHook('shop', 'blog/0', 'install');
    await spoil(made);
    expect(await open(made.far).resolveUnit(made.shop, 'blog/0', { retry: true })).toEqual({
      outcome: 'refused',
      reason: expect.stringMatching(reason),
    });
  });

  it('when the user may only read', async () => {
    const { far, shop } = await site();
    const result = await open({ ...far, ...far.reader }).addRelation(shop, ['blog:db', 'mysql:db']);
    expect(result).toEqual({ outcome: 'refused', reason: expect.stringContaining('juju grant') });
  });
});
