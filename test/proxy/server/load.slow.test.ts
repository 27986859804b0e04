import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import pLimit from 'p-limit';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { model } from '../../../src/sandbox/simulation/index';
import { startRelay } from '../../support/faults';
import { call, connect, failureOf, patiently, simulate, startRig } from '../../support/proxy';
import { emptyStatus, latch, modelList, scriptedModel, startScriptedJuju } from '../../support/scripted-juju';

const digest = { ...call, lane: 'background' as const };

/** A controller whose statuses wait for the test. */
async function held(limits = {}) {
  const { open, opened } = latch();
  const juju = await startScriptedJuju({
    'ModelManager.ListModels': () => modelList(20),
    'Client.FullStatus': () => opened.then(() => emptyStatus),
  });
  const rig = await startRig({ controllers: [juju.options], limits });
  await rig.models.list(call);
  const asked = () => juju.callsTo('Client.FullStatus').length;
  return { ...rig, open, asked, untilAsked: (count) => vi.waitFor(() => expect(asked()).toBe(count), patiently) };
}

describe('the proxy protects a controller', () => {
  it('makes one call for ten people, and another for each who needs a fresh answer', async () => {
    const { address, open, asked, untilAsked } = await held();
    const relay = await startRelay(address.url);
    onTestFinished(() => relay.close());
    const { models } = connect([{ ...address, url: `https://${relay.address}` }]);
    const people = Array.from({ length: 10 }, () => models.status(scriptedModel(), call));
    await vi.waitFor(() => expect(relay.open).toBe(10), patiently);
    await untilAsked(1);
    // Each round trip lets the ten requests, which are a step ahead of it, reach the proxy.
    for (const count of [2, 3, 4]) {
      people.push(models.status(scriptedModel(), { ...call, fresh: true }));
      await untilAsked(count);
    }
    open();
    await Promise.all(people);
    expect(asked()).toBe(4);
  });

  it('caps its calls, and keeps room for a person while a digest waits', async () => {
    const { models, open, asked, untilAsked } = await held({ calls: 4 });
    const reads = Array.from({ length: 10 }, (_, index) => models.status(scriptedModel(index), digest));
    await untilAsked(3);
    reads.push(models.status(scriptedModel(9), call), models.status(scriptedModel(10), call));
    await untilAsked(4);
    open();
    await Promise.all(reads);
    expect(asked()).toBe(12);
  });

  it('refuses a call when too many are waiting', async () => {
    const { models, open } = await held({ calls: 2, waiting: 3 });
    const reads = Array.from({ length: 5 }, (_, index) => models.status(scriptedModel(index), digest));
    expect(await failureOf(Promise.race(reads))).toMatchObject({ hop: 'controller', fault: 'busy' });
    open();
    expect((await Promise.allSettled(reads)).filter(({ status }) => status === 'fulfilled')).toHaveLength(4);
  });

  it('sends a silent one a single ping in place of every call, and goes on when it answers', async () => {
    const { open, opened } = latch();
    const juju = await startScriptedJuju({
      'ModelManager.ListModels': () => modelList(20),
      'Client.FullStatus': (_, socket) => (juju.callsTo('Pinger.Ping').length > 0 ? emptyStatus : socket.terminate()),
      'Pinger.Ping': () => opened.then(() => ({ response: {} })),
    });
    const { models } = await startRig({ controllers: [juju.options], limits: { probeWaitMs: 50, connectMs: 60_000 } });
    const failures = [];
    for (let index = 0; index < 10; index++) failures.push(await failureOf(models.status(scriptedModel(index), call)));
    expect(failures).toMatchObject(Array(10).fill({ hop: 'controller', fault: 'unreachable' }));
    expect([juju.callsTo('Client.FullStatus').length, juju.callsTo('Pinger.Ping').length]).toEqual([1, 1]);
    open();
    await vi.waitFor(() => models.status(scriptedModel(), call), patiently);
  });

  it('lists and reads the others while one hangs', async () => {
    const simulation = await simulate();
    const silent = await startScriptedJuju({});
    const { models } = await startRig({
      controllers: [silent.options, simulation.controller('web')],
      limits: { listWaitMs: 200, callMs: 600_000 },
    });
    await models.status(simulation.identity('blog'), call);
    expect(await models.list(call)).toMatchObject({
      models: [{ name: 'blog' }, { name: 'prod-blog' }],
      failures: [{ controller: 'scripted', failure: { hop: 'controller', fault: 'timeout' } }],
    });
  });

  it('gives the last list of one that has become slow', async () => {
    const juju = await startScriptedJuju({
      'ModelManager.ListModels': () => (juju.callsTo('ModelManager.ListModels').length > 1 ? undefined : modelList(1)),
    });
    const { models, send, tokens } = await startRig({
      controllers: [juju.options],
      limits: { listWaitMs: 50, listCacheMs: 0 },
    });
    await send('POST', '/v1/model', tokens.read, JSON.stringify({ model: scriptedModel() }));
    expect(await models.list(call)).toEqual({ models: [scriptedModel()], failures: [] });
    expect((await models.list({ ...call, fresh: true })).failures).toHaveLength(1);
  });
});

describe('a soak', () => {
  it('leaves sockets and memory flat, through restarts of the controller', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const specs = Array.from({ length: 12 }, (_, index) =>
      model(`m${index}`, { applications: { blog: { units: 20 } } }),
    );
    const simulation = await simulate({ controllers: [{ name: 'prod', version: '3.6.28', models: specs }] });
    const [far] = simulation.controllers;
    const { models } = await startRig({ controllers: [far], limits: { sockets: 8 }, log: { write: () => undefined } });
    const { models: all } = await models.list(call);

    async function round() {
      await far.stop();
      await far.start();
      const reads = all.flatMap((each) => Array(8).fill(each));
      await pLimit(8).map(reads, async (each) => void (await models.status(each, { ...call, fresh: true })));
      await vi.waitFor(() => expect(far.openConnections()).toBeLessThanOrEqual(8), patiently);
      collect();
      return { heap: process.memoryUsage().heapUsed, resources: process.getActiveResourcesInfo().length };
    }

    await round();
    const warm = await round();
    for (let count = 0; count < 4; count++) await round();
    const last = await round();
    // A proxy that kept each status would have grown by about 10 MB.
    expect(last.heap - warm.heap).toBeLessThan(4_000_000);
    expect(last.resources).toBeLessThanOrEqual(warm.resources + 8);
  });
});
