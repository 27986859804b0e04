import { createServer } from 'node:https';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { Controller } from '../../src/juju/controller';
import { issueCertificate } from '../../src/local/certificate';
import { model } from '../../src/sandbox/simulation/index';
import { listenOnLoopback } from '../../src/sandbox/simulation/listener';
import { failureOf, simulate } from '../support/proxy';
import { emptyStatus, loggedIn, scriptedModel, startScriptedJuju } from '../support/scripted-juju';

function open(options) {
  const controller = new Controller(options);
  onTestFinished(() => controller.close());
  return controller;
}

/** Two nodes of one controller. Each has the first line of the log, and one of its own. */
async function twoNodes(version) {
  const certificate = await issueCertificate(['juju-apiserver']);
  const line = (at, message) => ({ entity: 'unit-db-0', at, level: 'ERROR', module: 'juju.worker', message });
  const node = (name, at) => {
    const history = [{ of: 'workload', value: 'blocked', message: `seen by ${name}`, since: at }];
    const log = [line(-9000, 'seen by both'), line(at, `seen by ${name}`)];
    const spec = { uuid: scriptedModel().uuid, type: 'iaas', log, applications: { db: { units: [{ history }] } } };
    return { name, version, certificate, models: [model('shop', spec)] };
  };
  const simulation = await simulate({ controllers: [node('one', -1000), node('two', -2000)] });
  const [one, two] = simulation.controllers;
  two.password = one.password;
  const controller = open({ ...one, addresses: [...one.addresses, ...two.addresses] });
  return { controller, shop: simulation.identity('one:shop'), two };
}

const messages = (items) => items.map(({ message }) => message).filter((message) => message.includes('seen'));

describe('a controller of several nodes', () => {
  it('is asked at each on Juju 4, and its logs and history are merged by time', async () => {
    const { controller, shop } = await twoNodes('4.0.15');
    const { records, gap } = await controller.logRecords(shop, 'db/0');
    expect([messages(records), gap]).toEqual([['seen by both', 'seen by two', 'seen by one'], undefined]);
    expect(messages((await controller.statusHistory(shop, 'db/0')).states)).toEqual(['seen by two', 'seen by one']);
  });

  it('says on Juju 4 which node was silent', async () => {
    const { controller, shop, two } = await twoNodes('4.0.15');
    await two.stop();
    const silent = expect.stringContaining(`did not answer at ${two.addresses[0]}`);
    expect(await controller.logRecords(shop, 'db/0')).toMatchObject({ records: [{}, {}], gap: silent });
    expect((await controller.unitLog(shop, 'db/0')).at(-1)).toEqual(silent);
    expect((await controller.statusHistory(shop, 'db/0')).gap).toEqual(silent);
  });

  it('is asked at one on Juju 3, where they share a database', async () => {
    const { controller, shop } = await twoNodes('3.6.28');
    expect(messages((await controller.logRecords(shop, 'db/0')).records)).toHaveLength(2);
  });
});

describe('the log through JAAS', () => {
  async function jaas(options, serve = () => {}) {
    const { ca, ...tls } = await issueCertificate(['127.0.0.1']);
    const server = createServer(tls);
    new WebSocketServer({ server, ...options }).on('connection', serve);
    const { address, stop } = await listenOnLoopback(server);
    onTestFinished(stop);
    return open({ name: 'jaas', addresses: [address], ca, clientId: 'bot', clientSecret: 'not-a-secret' });
  }

  it('is said to be closed to service accounts where JAAS answers 401', async () => {
    const controller = await jaas({ verifyClient: () => false });
    expect(await failureOf(controller.unitLog(scriptedModel(), 'db/0'))).toMatchObject({
      fault: 'forbidden',
      problem: expect.stringContaining('no logs to service accounts'),
    });
  });

  it("has no other agent's lines and no quiet ones where JAAS drops the filters", async () => {
    const record = (tag, sev) => ({ tag, sev, ts: '2026-03-02T08:00:00Z', mod: 'juju', msg: `${tag} ${sev}` });
    const frames = [{}, record('unit-db-0', 'INFO'), record('unit-web-0', 'ERROR'), record('unit-db-0', 'ERROR')];
    const controller = await jaas({}, (socket) => {
      for (const frame of frames) socket.send(JSON.stringify(frame));
      socket.close();
    });
    expect((await controller.logRecords(scriptedModel(), 'db/0')).records).toMatchObject([
      { message: 'unit-db-0 ERROR' },
    ]);
  });
});

it('reads a status without its storage where a damaged record of that fails the call', async () => {
  const { options, callsTo } = await startScriptedJuju({
    'Admin.Login': () => loggedIn([8]),
    'Client.FullStatus': ({ params }) =>
      params['include-storage'] ? { error: 'cannot process volumes' } : emptyStatus,
  });
  expect(await open(options).status(scriptedModel(), { storage: true })).toMatchObject({ storage: undefined });
  expect(callsTo('Client.FullStatus')).toHaveLength(2);
});
