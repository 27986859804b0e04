// Each hop's client has its own tests of these faults. This one holds what the person reads, with all of them joined.
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createReceiver } from '../../src/app/receiver';
import { createWorker } from '../../src/app/worker';
import { LocalQueue } from '../../src/local/queue';
import { LocalStore } from '../../src/local/store';
import { startBastion } from '../../src/sandbox/bastion';
import { configureBot } from '../../src/sandbox/bot-config';
import { startSimulation } from '../../src/sandbox/simulation/index';
import { startFakeSlack } from '../../src/sandbox/slack/index';
import { startRelay } from '../support/faults';
import { OPERATOR, person } from '../support/slack';

const faults = ['refuse', 'reset', 'garbage', 'hang', 'trickle'] as const;

const WHOLE_REPORT = /stuck in init[^]*\[Restart operator]/;

async function kept(starting) {
  const part = await starting;
  onTestFinished(() => part.close());
  return part;
}

/** The whole bot, with a relay on the way to Slack, the proxy, lma's controller and the cluster. */
async function startRelayedBot() {
  let skipped = 0;
  const clock = { now: () => Date.now() + skipped };
  const logged = [];
  const line = (fields, message) => void logged.push(JSON.stringify({ ...fields, message }));
  const log = { info: line, warn: line, error: line };
  const [slack, simulation] = await Promise.all([kept(startFakeSlack()), kept(startSimulation())]);
  const home = simulation.controller(simulation.identity('lma').controller);
  const controller = await kept(startRelay(home.addresses[0]));
  const proxy = await kept(
    startBastion(simulation, {
      controllers: simulation.controllers.map((each) =>
        each === home ? { ...each, addresses: [controller.address] } : each,
      ),
      clusters: [],
      limits: { callMs: 1500, connectMs: 1500 },
      log: { write: (text) => logged.push(text) },
    }),
  );
  const relays = {
    controller,
    proxy: await kept(startRelay(proxy.url)),
    cluster: await kept(startRelay(simulation.cluster.server)),
    slack: await kept(startRelay(slack.apiUrl)),
  };
  const via = (relay, url) => url.replace(new URL(url).host, relay.address);
  const farEnds = {
    slack: { ...slack, apiUrl: via(relays.slack, slack.apiUrl) },
    proxy: { ...proxy, url: via(relays.proxy, proxy.url) },
    cluster: { ...simulation.cluster, server: via(relays.cluster, simulation.cluster.server) },
  };
  const { config, secrets } = configureBot(farEnds, { timing: { requestSeconds: 5 }, requestsPerMinute: 1000 });
  const ports = { store: new LocalStore({ clock }), queue: new LocalQueue({ clock, log }), clock, log };
  const worker = await kept(createWorker({ ...ports, config, secrets, metrics: { record: () => undefined } }));
  slack.sender.target = createReceiver({ ...ports, signingSecret: async () => slack.signingSecret });

  const operator = person(slack);
  const drain = () => ports.queue.drain(worker.handle);
  const ask = async (name) => {
    await operator.type(name);
    await drain();
    return operator.last();
  };
  const { readToken, writeToken } = proxy;
  const credentials = [slack.botToken, slack.signingSecret, readToken, writeToken, simulation.cluster.readToken];
  return {
    relays,
    operator,
    ask,
    /** Under these short timeouts, a busy machine can fail a healthy call too. */
    works: (name, answer) =>
      vi.waitFor(async () => expect(await ask(name)).toMatch(answer), { timeout: 60_000, interval: 500 }),
    retry: () => ((skipped += 30_000), drain()),
    leaks() {
      const shown = [...logged, JSON.stringify(slack.workspace.messages)].join('\n');
      return [...credentials, home.password, btoa(`user-${home.user}:${home.password}`), '/response/'].filter(
        (secret) => shown.includes(secret),
      );
    },
  };
}

describe.each([
  ['proxy', /^⚠️.*Proxy sandbox /, OPERATOR],
  ['controller', /^⚠️.*Controller microk8s /, OPERATOR],
  ['cluster', /partial check[^]*Not fully checked:.*Cluster sandbox /, undefined],
])('a fault on the way to the %s', (hop, answer, onlyFor) => {
  it.each(faults)('(%s) is named to the person, leaks no secret, and passes', async (fault) => {
    const { relays, operator, ask, works, leaks } = await startRelayedBot();
    await works('lma', WHOLE_REPORT);

    await relays[hop].inject(fault);
    await works('lma', answer);
    expect(operator.messages().at(-1).onlyFor).toBe(onlyFor);
    expect(await ask('lma')).not.toContain('healthy');
    if (hop === 'controller') await works('cos', /healthy/);

    await relays[hop].heal();
    await works('lma', WHOLE_REPORT);
    expect(leaks()).toEqual([]);
  });
});

describe('a fault on the way to Slack', () => {
  it.each(faults)('(%s) loses no answer, and leaks no secret', async (fault) => {
    const { relays, operator, ask, works, retry, leaks } = await startRelayedBot();
    await works('cos', /healthy/);

    await relays.slack.inject(fault);
    await ask('lma');
    await relays.slack.heal();
    const before = operator.texts().length;
    await retry();

    expect(operator.texts().slice(before)).toEqual([expect.stringContaining('admin/lma')]);
    expect(leaks()).toEqual([]);
  });
});
