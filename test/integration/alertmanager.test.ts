import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Alertmanager } from '../../src/alertmanager/client';
import { issueCertificate } from '../../src/local/certificate';
import { noLog } from '../../src/ports/runtime';
import { startAlertmanager } from '../support/alertmanager';
import { MINUTE, SECOND, startBot } from '../support/bot';
import { startRelay } from '../support/faults';
import { fleet, single, site } from '../support/fleet';
import { scratchFolder } from '../support/scratch';
import { OPS } from '../support/slack';

/** Alertmanager keeps real time, so the bot's clock starts a little behind it and moves in small steps. */
async function paging(urls, config = {}) {
  const bot = await startBot({
    ...fleet(['east', single('app'), site('wiki'), single('stg')]),
    start: new Date(Date.now() - 5 * MINUTE).toISOString(),
    proxy: { limits: { probeWaitMs: 30_000, listWaitMs: 30_000 } },
    config: {
      watches: [{ channel: OPS, models: ['app'] }],
      alertmanager: { urls, models: ['app', 'wiki'], labels: { team: 'sre' } },
      ...config,
    },
  });
  return {
    ...bot,
    looks: (count) => bot.live(count * 5 * SECOND, 5 * SECOND),
    fail: (model = 'app') => bot.simulation.failHook(model, 'web/0', 'install'),
    mend: () => void (bot.simulation.unit('app', 'web/0').failure = undefined),
  };
}

const patiently = { timeout: 30_000 };

describe('an alarm in Alertmanager', () => {
  it('has lasting labels, its cause and a link to Slack, is refreshed while open, and is resolved when gone', async () => {
    const { url, firing, notified } = await startAlertmanager();
    const { looks, fail, mend, viewer } = await paging([url]);
    fail();
    fail('stg');
    await looks(1);
    expect(await firing()).toEqual([]);
    await looks(1);
    const [first, ...others] = await firing();
    const link = expect.stringContaining(`/archives/${OPS}/p${viewer.messages()[0].ts.replace('.', '')}`);
    expect([first, others]).toMatchObject([
      {
        labels: {
          alertname: 'JujuCheckAlarm',
          check: 'hook-failed',
          severity: 'critical',
          model: 'east:admin/app',
          juju_application: 'web',
          team: 'sre',
        },
        annotations: {
          summary: expect.stringContaining('install'),
          description: expect.stringMatching(/^Cause unknown: .*install/),
          slack_url: link,
        },
        generatorURL: link,
      },
      [],
    ]);
    await looks(2);
    const [later] = await firing();
    expect(later).toMatchObject({ fingerprint: first.fingerprint, startsAt: first.startsAt });
    expect(Date.parse(later.endsAt)).toBe(Date.parse(first.endsAt) + 10 * SECOND);
    await vi.waitFor(() => expect(notified).toHaveLength(1), patiently);

    mend();
    await looks(1);
    expect(await firing()).toEqual([]);
    await vi.waitFor(() => expect(notified.map(({ status }) => status)).toEqual(['firing', 'resolved']), patiently);
  });

  it('needs no watch, and fires under one severity at a time', async () => {
    const { url, firing } = await startAlertmanager();
    const { looks, simulation, viewer } = await paging([url]);
    const labels = async () => (await firing()).map((alert) => alert.labels);
    simulation.failHook('wiki', 'web/1', 'update-status');
    await looks(2);
    const [warning] = await labels();
    simulation.failHook('wiki', 'web/0', 'install');
    simulation.failHook('wiki', 'web/1', 'install');
    await looks(1);
    expect([warning.severity, await labels()]).toEqual(['warning', [{ ...warning, severity: 'critical' }]]);
    expect(viewer.messages()).toEqual([]);
  });

  it('is held back by a snooze and by maintenance, and fires again after them', async () => {
    const { url, firing } = await startAlertmanager();
    const { looks, fail, operator } = await paging([url]);
    const after = async (action) => (await action, await looks(1), (await firing()).length);
    fail();
    await looks(2);
    await operator.click('Snooze');
    expect(await after(operator.click('For a day'))).toBe(0);
    await operator.type('snoozes');
    expect(await after(operator.click('Lift'))).toBe(1);
    expect(await after(operator.type('maintenance app 1h upgrade'))).toBe(0);
    expect(await after(operator.type('maintenance off'))).toBe(1);
  });

  it('stays while its controller is down, which is one more alarm', async () => {
    const { url, firing } = await startAlertmanager();
    const { looks, fail, simulation } = await paging([url]);
    fail();
    await looks(2);
    await simulation.controller('east').stop();
    await looks(3);
    const alarms = (await firing()).map(({ labels }) => `${labels.alertname} ${labels.unread ?? labels.model}`);
    expect(alarms.sort()).toEqual(['JujuCheckAlarm east:admin/app', 'JujuCheckBlind east']);
  });

  it("is resolved though the bot's clock is ahead", async () => {
    const { url, firing } = await startAlertmanager();
    const { looks, fail, mend, clock, shiftClock } = await paging([url]);
    fail();
    await looks(2);
    expect(await firing()).toHaveLength(1);
    mend();
    shiftClock(Date.now() + 30 * SECOND - clock.now());
    await looks(1);
    expect(await firing()).toEqual([]);
  });

  it('fires while Slack is down', async () => {
    const { url, firing } = await startAlertmanager();
    const { looks, fail, slack } = await paging([url]);
    await slack.close();
    fail();
    await looks(2);
    expect(await firing()).toHaveLength(1);
  });
});

it('keeps Slack waiting for no Alertmanager, names the one that is down, and catches it up', async () => {
  const [down, up] = await Promise.all([startAlertmanager(), startAlertmanager()]);
  const relay = await startRelay(down.url);
  onTestFinished(relay.close);
  const { looks, fail, operator, queue } = await paging([`http://${relay.address}`, up.url]);
  fail();
  await looks(1);
  await relay.inject('hang');
  const round = looks(1);
  await operator.sees('[Acknowledge]');
  await vi.waitFor(async () => expect(await up.firing()).toHaveLength(1), patiently);
  expect(queue.pending().map(({ job }) => job.type)).toEqual(['send-pages']);
  await relay.inject('refuse');
  await round;

  await operator.type('doctor');
  expect(operator.last()).toMatch(/🔴.*Alertmanager.*ECONNREFUSED/);
  expect(operator.last()).toMatch(/🟢.*Alertmanager.*Version \d/);
  await relay.heal();
  await looks(1);
  expect([(await down.firing()).length, queue.deadLetters()]).toEqual([1, []]);
});

it('speaks TLS and basic authentication, and says which of them is wrong', async () => {
  const { ca, cert, key } = await issueCertificate(['127.0.0.1']);
  const folder = scratchFolder();
  const file = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
  const { url } = await startAlertmanager({
    tls_server_config: { cert_file: file('cert.pem', cert), key_file: file('key.pem', key) },
    // The bcrypt hash of "secret".
    basic_auth_users: { bot: '$2b$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW' },
  });
  const probe = (changes, at = url) =>
    new Alertmanager({
      urls: [],
      ca,
      user: 'bot',
      token: async () => 'secret\n',
      labels: {},
      log: noLog,
      ...changes,
    }).probe(at, { requestId: 'test' });
  expect(await probe({})).toMatch(/^\d+\.\d+/);
  await expect(probe({ token: async () => 'wrong' })).rejects.toThrow(/HTTP 401.*alertmanager\.token/);
  await expect(probe({ ca: undefined })).rejects.toThrow(/alertmanager\.ca/);
  await expect(probe({}, `${url}/api/v2`)).rejects.toThrow(/HTTP 404.*without \/api\/v2/);
});
