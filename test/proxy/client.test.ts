import { once } from 'node:events';
import { createServer } from 'node:https';
import { Readable } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { exchange } from '../../src/http/exchange';
import { issueCertificate } from '../../src/local/certificate';
import { PROTOCOL, PROTOCOL_HEADER, routes } from '../../src/proxy/contract';
import { model } from '../../src/sandbox/simulation/index';
import { startRelay } from '../support/faults';
import { by, call, connect, failureOf, onWrite, patiently, simulate, startRig } from '../support/proxy';
import { scriptedModel } from '../support/scripted-juju';

const retry = { operation: 'retry-hook', unit: 'blog/0', hook: 'install' } as const;

async function relayTo(target: string) {
  const relay = await startRelay(target);
  onTestFinished(() => relay.close());
  return relay;
}

/** The bot, a proxy and a controller, with a relay on each hop. */
async function chain({ timeoutMs = undefined, limits = {} } = {}) {
  const models = [model('shop', { applications: { blog: {} }, type: 'iaas' })];
  const simulation = await simulate({ controllers: [{ name: 'prod', version: '3.6.28', models }] });
  const [far] = simulation.controllers;
  simulation.failHook('shop', 'blog/0', 'install');
  const controller = await relayTo(far.addresses[0]);
  const controllers = [{ ...far, addresses: [controller.address] }];
  const { address } = await startRig({ controllers, limits, writes: { 'retry-hook': ['*'] } });
  const proxy = await relayTo(address.url);
  const client = connect([{ ...address, url: `https://${proxy.address}` }], timeoutMs);
  return { ...client, simulation, far, relays: { proxy, controller }, shop: simulation.identity('shop') };
}

describe.each(['proxy', 'controller'] as const)('a fault on the way to the %s', (hop) => {
  it.each([
    ['refuse', /unreachable/],
    ['reset', /unreachable/],
    ['garbage', /unreachable|bad-reply/],
    ['hang', /timeout/],
    ['trickle', /timeout/],
  ] as const)('(%s) is named, on a kept connection and a new one, and passes', async (fault, expected) => {
    const slow = fault === 'hang' || fault === 'trickle';
    const short = hop === 'proxy' ? { timeoutMs: 700 } : { limits: { callMs: 700, connectMs: 700 } };
    const { models, relays, shop } = await chain(slow ? short : {});
    // Under a short timeout, a busy machine can fail a healthy call too.
    const read = () => (slow ? vi.waitFor(() => models.status(shop, call), patiently) : models.status(shop, call));
    await read();
    await relays[hop].inject(fault);
    for (let attempt = 0; attempt < 2; attempt++) {
      expect(await failureOf(models.status(shop, call))).toMatchObject({
        hop,
        fault: expect.stringMatching(expected),
        problem: expect.stringMatching(hop === 'proxy' ? /^Proxy bastion / : /^Controller prod /),
      });
    }
    await relays[hop].heal();
    expect((await read()).model.name).toBe('shop');
  });

  it('leaves a write refused if it comes first', async () => {
    const { simulation, writer, relays, shop } = await chain();
    await relays[hop].inject('reset');
    expect((await writer.write(shop, retry, by, call)).outcome).toBe('refused');
    expect(simulation.writes).toEqual([]);
  });

  it.each(['reset', 'garbage'] as const)('(%s) leaves a write unknown if it spoils the reply', async (fault) => {
    const { simulation, writer, relays, shop } = await chain();
    onWrite(simulation, () => void relays[hop].inject(fault));
    expect((await writer.write(shop, retry, by, call)).outcome).toBe('unknown');
    expect(simulation.writes).toHaveLength(1);
  });
});

describe('the client', () => {
  it('reads a status while the controller upgrades, and lists again afterwards', async () => {
    const { models, far, shop } = await chain();
    await models.status(shop, call);
    far.upgrading = true;
    const { failures } = await models.list({ ...call, fresh: true });
    expect(failures).toMatchObject([{ controller: 'prod', failure: { fault: 'busy', code: 'upgrade in progress' } }]);
    expect((await models.status(shop, call)).model.name).toBe('shop');
    far.upgrading = false;
    expect(await models.list(call)).toEqual({ models: [shop], failures: [] });
  });

  it('keeps its connection, and its catalogue unless asked afresh', async () => {
    const { models, relays, shop } = await chain();
    await models.list(call);
    await models.status(shop, call);
    expect(relays.proxy.total).toBe(1);
    await relays.proxy.inject('refuse');
    expect((await models.list(call)).models).toEqual([shop]);
    expect((await models.list({ ...call, fresh: true })).failures).toMatchObject([{ failure: { hop: 'proxy' } }]);
  });

  it('stops when its caller does, and then sends no write', async () => {
    const { models, writer, relays, shop } = await chain({ timeoutMs: 600_000 });
    await relays.proxy.inject('hang');
    const stopped = { ...call, signal: AbortSignal.timeout(50) };
    expect((await failureOf(models.status(shop, stopped))).fault).toBe('timeout');
    expect((await writer.write(shop, retry, by, stopped)).outcome).toBe('refused');
  });

  it.each([
    ['has expired', ['127.0.0.1'], -1, true],
    ['is for another host', ['bastion.example'], 1, true],
    ['is from another authority', ['127.0.0.1'], 1, false],
  ])('sends nothing to a proxy whose certificate %s', async (_, hosts, days, trusted) => {
    const tls = await issueCertificate(hosts, days);
    const { address, log } = await startRig({ controllers: [], tls });
    const { models } = connect([{ ...address, ca: trusted ? tls.ca : address.ca }]);
    expect(await failureOf(models.status(scriptedModel(), call))).toMatchObject({ hop: 'proxy', fault: 'tls' });
    expect(log()).toEqual([]);
  });

  it('refuses a write when it has no write token', async () => {
    const { address } = await startRig({ controllers: [] });
    const { writer } = connect([{ ...address, writeToken: undefined }]);
    expect(await writer.write(scriptedModel(), retry, by, call)).toEqual({
      outcome: 'refused',
      reason: expect.stringContaining('no write token'),
    });
  });

  function* endless() {
    for (;;) yield Buffer.alloc(1 << 20, ' ');
  }

  async function oddProxy(answer) {
    const { ca, ...tls } = await issueCertificate(['127.0.0.1']);
    const server = createServer(tls, (_request, response) => answer(response));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const token = async () => 'token';
    const url = `https://127.0.0.1:${server.address().port}`;
    return connect([{ name: 'odd', url, ca, readToken: token, writeToken: token }]);
  }

  it('says to upgrade a proxy that names no protocol', async () => {
    const { models } = await oddProxy((response) => response.end('{"models":[],"failures":[]}'));
    expect((await models.list(call)).failures).toMatchObject([
      { failure: { problem: 'Proxy odd is older than the bot.', next: 'Upgrade the proxy.' } },
    ]);
  });

  it.each([
    [PROTOCOL + 1, 'Upgrade the proxy.'],
    [PROTOCOL - 1, 'Upgrade the bot.'],
  ])('of protocol %i is refused, and told: %s', async (protocol, next) => {
    const { address, tokens } = await startRig({ controllers: [] });
    const headers = { authorization: `Bearer ${tokens.read}`, [PROTOCOL_HEADER]: protocol };
    const request = { method: 'POST', headers, ca: address.ca, agent: false, maxBytes: 1000 };
    const { body } = await exchange(address.url + routes.models.path, request);
    expect(JSON.parse(body.toString()).failure).toMatchObject({ fault: 'refused', next });
  });

  it.each([
    ['a page from a load balancer', (response) => response.writeHead(502).end('<html>'), 'bad-reply'],
    ['JSON of another shape', (response) => response.end('{"applications":7}'), 'bad-reply'],
    ['a reply with no end', (response) => Readable.from(endless()).pipe(response), 'too-large'],
  ])('takes %s for a failed read and an unknown write', async (_, answer, fault) => {
    const { models, writer } = await oddProxy(answer);
    expect(await failureOf(models.status(scriptedModel(), call))).toMatchObject({ hop: 'proxy', fault });
    expect((await writer.write(scriptedModel(), retry, by, call)).outcome).toBe('unknown');
  });
});

describe('several proxies', () => {
  async function pair(east: string[], west: string[]) {
    const simulation = await simulate();
    const start = (names, name) => startRig({ controllers: names.map(simulation.controller) }, name);
    return { simulation, east: await start(east, 'east'), west: await start(west, 'west') };
  }

  it('lists them as one, and sends each model to its own', async () => {
    const { simulation, east, west } = await pair(['microk8s'], ['web']);
    const { models } = connect([east.address, west.address]);
    expect((await models.list(call)).models.map(({ name }) => name)).toEqual(['lma', 'blog', 'prod-blog']);
    await models.status(simulation.identity('blog'), call);
    expect(east.log().map(({ route }) => route)).toEqual(['/v1/models']);
    expect((await failureOf(models.status(simulation.identity('cos'), call))).problem).toMatch(/^No proxy has/);
  });

  it('finds a model in a cold process without waiting for a silent proxy', async () => {
    const { simulation, east, west } = await pair(['microk8s'], ['web']);
    const relay = await relayTo(east.address.url);
    await relay.inject('hang');
    const { models } = connect([{ ...east.address, url: `https://${relay.address}` }, west.address], 600_000);
    expect((await models.status(simulation.identity('blog'), call)).model.name).toBe('blog');
  });

  it('names a dead proxy, and does not say that its models are gone', async () => {
    const { simulation, east, west } = await pair(['microk8s'], ['web']);
    await east.proxy.close();
    const { models } = connect([east.address, west.address]);
    const dead = { hop: 'proxy', fault: 'unreachable', problem: expect.stringMatching(/^Proxy east /) };
    expect(await models.list(call)).toMatchObject({ models: { length: 2 }, failures: [{ failure: dead }] });
    expect(await failureOf(models.status(simulation.identity('lma'), call))).toMatchObject(dead);
  });

  it('turns to the second of two that have the same controller', async () => {
    const { simulation, east, west } = await pair(['web'], ['web']);
    const { models } = connect([east.address, west.address]);
    expect((await models.list(call)).models).toHaveLength(2);
    await east.proxy.close();
    await failureOf(models.status(simulation.identity('blog'), call));
    expect((await models.status(simulation.identity('blog'), call)).model.name).toBe('blog');
  });
});
