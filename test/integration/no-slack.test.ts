import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { lintTemplate, packageService } from '../support/aws/serverless';
import { startFarEnds } from '../support/far-ends';
import { programPath } from '../support/program';
import { scratchFolder } from '../support/scratch';
import { HOOK_KEY, startWebhook } from '../support/webhook';

const patiently = { timeout: 120_000, interval: 100 };

it('serves a webhook and a heartbeat with no Slack, through a restart, and doctor tells when the webhook fails', async () => {
  const [farEnds, hook, monitor] = await Promise.all([startFarEnds(), startWebhook(), startWebhook()]);
  onTestFinished(farEnds.close);
  const folder = scratchFolder();
  for (const [name, value] of Object.entries({ ...farEnds.secrets, hook: hook.url, monitor: monitor.url })) {
    writeFileSync(join(folder, name), value);
  }
  const path = farEnds.writeConfig(folder, (name) => `file:${name}`, {
    webhooks: [{ url: 'file:hook', models: ['cos'], digest: { at: '00:00', timeZone: 'UTC' } }],
    heartbeat: { url: 'file:monitor' },
    timing: { watchSeconds: 1 },
  });
  writeFileSync(path, stringify({ ...parse(readFileSync(path, 'utf8')), slack: undefined, access: undefined }));

  let output = '';
  function run(command) {
    const child = spawn(process.execPath, [programPath, command, '--config', path]);
    onTestFinished(() => void child.kill('SIGKILL'));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    return { child, closed: once(child, 'close') };
  }
  /** One life of the bot, which starts a round. */
  async function serveUntil(test) {
    const { child, closed } = run('serve');
    await vi.waitFor(test, patiently);
    child.kill('SIGTERM');
    expect(await closed).toEqual([0, null]);
  }

  farEnds.simulation.failHook('cos', 'grafana/0', 'install');
  await serveUntil(() => expect([monitor.requests.length, hook.requests.length]).toEqual([1, 1]));
  await serveUntil(() => expect(monitor.requests).toHaveLength(2));
  expect(hook.texts()).toEqual([
    expect.stringContaining('needs attention'),
    expect.stringMatching(/^👀.*cos[^]*install/),
  ]);

  hook.status = 404;
  farEnds.simulation.unit('cos', 'grafana/0').failure = undefined;
  await serveUntil(() => expect(output).toContain('alerts cannot be delivered'));
  expect(await run('doctor').closed).toEqual([1, null]);
  expect(output).toMatch(/Alerts have not reached webhook .*hook.*HTTP 404/);
  expect(output).not.toContain(HOOK_KEY);
  expect([monitor.requests.length, farEnds.slack.calls]).toEqual([2, []]);
}, 600_000);

it('packages a site without Slack, whose worker alone may read its addresses', async () => {
  const folder = scratchFolder();
  const proxies = [{ name: 'bastion', url: 'https://bastion.example', readToken: 'ssm:/read' }];
  writeFileSync(join(folder, 'juju-check.yaml'), JSON.stringify({ proxies, webhooks: [{ url: 'ssm:/ops-hook' }] }));
  const template = await packageService(join(folder, 'package'), join(folder, 'juju-check.yaml'));
  const readers = Object.keys(template.Resources).filter((id) =>
    JSON.stringify(template.Resources[id]).includes('ops-hook'),
  );
  expect(readers).toEqual([expect.stringContaining('Worker')]);
  expect(await lintTemplate(join(folder, 'package'))).toBe('');
}, 300_000);
