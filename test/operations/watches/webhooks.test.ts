import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { HopError } from '../../../src/ports/hop-error';
import { HOUR, MINUTE } from '../../support/bot';
import { single, site } from '../../support/fleet';
import { OPS } from '../../support/slack';
import { like, watching } from '../../support/watching';
import { HOOK_KEY, startWebhook } from '../../support/webhook';

async function start(configure, commands = []) {
  const [hook, monitor] = [await startWebhook(), await startWebhook()];
  const secrets = { 'env:HOOK': hook.url, 'env:BEAT': monitor.url };
  const config = typeof configure === 'function' ? configure(hook) : configure;
  const bot = await watching(commands, [['east', single('app'), site('stg')]], { config, secrets, repeat: undefined });
  return { ...bot, hook, monitor };
}

describe('a webhook', () => {
  const webhooks = [{ url: 'env:HOOK', models: ['app'] }];

  it("gets its models' alerts and how they end, as Markdown, and is not asked to acknowledge", async () => {
    const { looks, fail, mend, hook, slack } = await start({ webhooks });
    fail();
    fail('stg');
    await looks(8);
    mend();
    await looks(1);
    expect(hook.texts()).toEqual(
      like(
        /^👀 \*\*east:admin\/app\*\*[^]*install[^]*```\n *juju /,
        /^✅ \*\*Cleared\*\*.*app.*install[^]*Lasted 40 minutes/,
      ),
    );
    expect(slack.calls).toEqual([]);
  });

  it('gets a digest once a day, in one message', async () => {
    const digest = { at: '09:00', timeZone: 'Europe/London' };
    const { live, hook, block } = await start({ webhooks: [{ url: 'env:HOOK', digest }] });
    block('stg');
    await live(2 * HOUR, 20 * MINUTE);
    expect(hook.texts()).toEqual(like(/Set the key/, /^🟠 \*\*1 of 2 models needs attention(?![^]*thread)/));
  });

  it("shows a charm's words as text", async () => {
    const { looks, simulation, hook } = await start({ webhooks });
    const message = '@channel <!here> [click](https://example.com) **now**';
    simulation.unit('app', 'web/0').workload = { value: 'blocked', message, since: -HOUR };
    await looks(2);
    expect(hook.texts()).toEqual(like(/click/));
    expect(hook.texts()[0]).not.toMatch(/@channel|<!here|[^\\]\[click|:\/\/example|[^\\]\*\*now/);
  });

  it('is sent what it missed, and its address is in no log, item or answer', async () => {
    const { looks, fail, hook, logs, operator, store } = await start({ webhooks });
    hook.status = 404;
    fail();
    await looks(3);
    await operator.type('doctor');
    expect(operator.last()).toMatch(/Alerts have not reached.*env:HOOK answered with HTTP 404/);
    const stored = await Promise.all(['alerts', 'undelivered'].map((partition) => store.list(partition)));
    expect(JSON.stringify([logs, stored, operator.texts()])).not.toContain(HOOK_KEY);
    hook.status = 200;
    await looks(1);
    expect(hook.texts()).toEqual(like(/install/));
  });

  it('is sent how an alert ended while its address could not be read, which is recorded', async () => {
    const { looks, fail, mend, hook, secrets, store } = await start({ webhooks });
    fail();
    await looks(2);
    const failure = { hop: 'secrets', fault: 'not-found', problem: 'HOOK is not set.', next: 'Set it.' } as const;
    const { get } = secrets;
    secrets.get = (name) => (name === 'env:HOOK' ? Promise.reject(new HopError(failure)) : get.call(secrets, name));
    mend();
    await looks(1);
    expect(await store.list('undelivered')).toMatchObject([{ value: { problem: failure.problem } }]);
    secrets.get = get;
    await looks(1);
    expect(hook.texts()).toEqual(like(/^👀/, /Cleared/));
  });

  it('gets the other alerts when it refuses the worst', async () => {
    const taken = [];
    const server = createServer(async (request, response) => {
      const body = await text(request);
      if (!body.includes('install')) taken.push(body);
      response.writeHead(taken.includes(body) ? 200 : 413).end();
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const { looks, fail, block } = await watching([], [['east', single('app'), site('stg')]], {
      config: { webhooks: [{ url: 'env:HOOK' }] },
      secrets: { 'env:HOOK': `http://127.0.0.1:${server.address().port}` },
    });
    fail();
    block('stg');
    await looks(2);
    expect(taken).toEqual(like(/Set the key/));
  });
});

describe('the heartbeat', () => {
  const heartbeat = { url: 'env:BEAT' };

  it('follows each round, even with nothing to watch', async () => {
    const { looks, monitor } = await start({ heartbeat });
    await looks(3);
    expect(monitor.requests).toEqual(Array(3).fill({ method: 'GET', path: `/hooks/${HOOK_KEY}`, body: '' }));
  });

  it.each([
    ['Slack is down', ({ slack }, isDown) => slack.failNext('chat.postMessage', { status: 503 }, isDown ? 100 : 0)],
    ['the channel is archived', ({ slack }, isDown) => (slack.workspace.channels.get(OPS).archived = isDown)],
    ['a webhook is down', ({ hook }, isDown) => (hook.status = isDown ? 500 : 200)],
  ])('stops while an alert waits because %s', async (_, set) => {
    const bot = await start({ heartbeat, watches: [{ channel: OPS }], webhooks: [{ url: 'env:HOOK' }] });
    set(bot, true);
    bot.fail();
    await bot.looks(3);
    expect(bot.monitor.requests).toHaveLength(1);
    set(bot, false);
    await bot.looks(1);
    expect([bot.monitor.requests.length, bot.posts().length, bot.hook.requests.length]).toEqual([2, 1, 1]);
  });

  it('stops while Alertmanager takes nothing, and its always-firing alert goes with each round', async () => {
    const { looks, hook, monitor } = await start(({ url }) => ({
      heartbeat,
      alertmanager: { urls: [url], watchdog: true },
    }));
    await looks(2);
    const labels = hook.requests.map(({ body }) => JSON.parse(body).map((alert) => alert.labels));
    expect(labels).toEqual(Array(2).fill([{ alertname: 'JujuCheckWatchdog', severity: 'none' }]));
    hook.status = 500;
    await looks(2);
    expect(monitor.requests).toHaveLength(2);
  });
});

it.each([
  [{ grantsNewModels: false }, 'digest now', true],
  [{ grantsNewModels: false }, 'digest now app', false],
  [{ grantsNewModels: true }, 'digest now', false],
])('with %o, "%s" says that it covers only what was granted: %s', async (config, command, says) => {
  const { operator, pass } = await start(config);
  await operator.type(command);
  await pass(MINUTE);
  expect(operator.last()).toContain('healthy');
  expect(operator.last().includes('granted')).toBe(says);
});
