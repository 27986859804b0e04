import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { DIGEST, dueDigest, startFarEnds } from '../support/far-ends';
import { scratchFolder } from '../support/scratch';
import { person } from '../support/slack';
import { startSocketMode } from '../support/socket-mode';

const program = join(import.meta.dirname, '../../dist/juju-check.js');
const patiently = { timeout: 60_000 };
let farEnds, socketMode, folder, operator;

beforeEach(async () => {
  farEnds = await startFarEnds();
  socketMode = await startSocketMode(farEnds.slack);
  folder = scratchFolder();
  operator = person(farEnds.slack);
  const secrets = { ...farEnds.secrets, 'app-token': socketMode.appToken };
  for (const [name, value] of Object.entries(secrets)) writeFileSync(join(folder, name), value);
});

afterEach(async () => {
  socketMode.close();
  await farEnds.close();
});

function launch(slackSettings = {}, settings = {}) {
  const slack = { apiUrl: socketMode.apiUrl, appToken: 'file:app-token', ...slackSettings };
  const config = farEnds.writeConfig(folder, (name) => `file:${name}`, { slack, ...settings });
  const child = spawn(process.execPath, [program, 'serve', '--config', config]);
  const run = { child, stdout: '', stderr: '', code: once(child, 'close').then(([code]) => code) };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (chunk) => (run[stream] += chunk));
  onTestFinished(() => child.kill('SIGKILL'));
  return run;
}

async function serve() {
  const run = launch();
  await vi.waitFor(() => expect(run.stdout + run.stderr).toContain('connected to Slack'), patiently);
  return run;
}

it('answers commands and mentions, follows Slack to a new connection, and stops cleanly', async () => {
  const run = await serve();
  await operator.type('model lma');
  await operator.sees('[Restart operator]');

  socketMode.askToReconnect();
  await vi.waitFor(() => expect(socketMode.connections()).toBe(2), patiently);
  await operator.say('@juju-check model blog');
  await operator.sees('[Remove stale units]');

  run.child.kill('SIGTERM');
  expect([await run.code, run.stderr]).toEqual([0, '']);
  for (const secret of [...Object.values(farEnds.secrets), socketMode.appToken, '/response/']) {
    expect(run.stdout).not.toContain(secret);
  }
});

it('keeps a request that it had taken, and a plan that it had offered, when it is killed', async () => {
  async function kill(run) {
    run.child.kill('SIGKILL');
    await run.code;
  }

  const { simulation } = farEnds;
  const first = await serve();
  simulation.cluster.latencyMs = 60_000;
  await operator.type('model blog');
  await vi.waitFor(() => expect(first.stdout).toContain('job started'), patiently);
  await kill(first);
  simulation.cluster.latencyMs = 0;

  const second = await serve();
  await operator.click('Remove stale units');
  await operator.sees('[Confirm]');
  await kill(second);

  await serve();
  await operator.click('Confirm');
  await operator.sees('Fixed');
  expect(second.stdout).toContain('"type":"command","attempt":2');
  expect(simulation.writes).toMatchObject([{ model: 'blog', call: 'DeletePod' }]);
});

it('posts a digest that is due', async () => {
  launch({}, { digests: [dueDigest] });
  expect(await operator.sees(DIGEST)).toMatchObject({ channel: dueDigest.channel });
});

it('refuses a second process on the same state, and leaves the first running', async () => {
  const first = await serve();
  const second = launch();
  expect(await second.code).toBe(2);
  expect(second.stderr).toContain(`Process ${first.child.pid} is using ${join(folder, 'state')}`);
  await operator.type('model lma');
  await operator.sees('prometheus/0');
});

it.each([
  ['no app-level token', { appToken: undefined }, 'slack.appToken: missing'],
  ['a wrong app-level token', { appToken: 'file:bot-token' }, 'invalid_auth'],
  ['a secret that is on AWS', { botToken: 'ssm:/token' }, 'Use file:PATH or env:NAME'],
])('does not start with %s', async (_, slackSettings, message) => {
  const run = launch(slackSettings);
  expect(await run.code).toBe(2);
  expect(run.stderr).toContain(message);
  expect(run.stderr.trim().split('\n')).toHaveLength(1);
});
