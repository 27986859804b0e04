import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import manifest from '../../package.json';
import { FORM, deliver, signRequest } from '../../src/sandbox/slack/delivery';
import { startFakeSlack } from '../../src/sandbox/slack/index';
import { APPROVER, VIEWER, person } from '../support/slack';

/** The built program, run from another folder as an installed one is. */
function launch(variables: Record<string, string>) {
  const env = { PATH: process.env.PATH, PORT: '0', ...variables };
  const child = spawn(process.execPath, [resolve(manifest.bin['juju-check']), 'sandbox'], { env, cwd: tmpdir() });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  const address = () => /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout)?.[0] ?? expect.fail(output.stderr);
  return { ended, url: () => vi.waitFor(address, 90_000), stop: (signal = 'SIGTERM') => (child.kill(signal), ended) };
}

it('serves the page, prints one line and stops cleanly with a page open', async () => {
  const sandbox = launch({});
  onTestFinished(() => sandbox.stop('SIGKILL'));
  const url = await sandbox.url();
  expect(await (await fetch(url)).text()).toContain('<title>juju-check sandbox</title>');
  expect((await fetch(`${url}/page/main.js`)).headers.get('content-type')).toContain('text/javascript');
  const updates = await fetch(`${url}/chat/updates?user=${VIEWER}`);
  const cutOff = updates.text().catch(() => undefined);
  expect(await sandbox.stop('SIGINT')).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^.*\/juju-check model lma\n$/),
    stderr: '',
  });
  await cutOff;
});

it.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['SLACK_API_URL', '127.0.0.1:4000'],
])('refuses %s=%s', async (name, value) => {
  const { code, stderr } = await launch({ [name]: value }).ended;
  expect([code, stderr]).toEqual([2, expect.stringContaining(`${name} must be`)]);
});

describe('with another Slack', () => {
  let slack, sandbox, url;
  const writes = async () => (await fetch(`${url}/sandbox/writes`)).json();
  const writesOn = async (model: string) => (await writes()).filter((write) => write.model === model);

  async function propose(model: string, label: string) {
    const operator = person(slack);
    slack.workspace.messages = [];
    await operator.type(`model ${model}`);
    await operator.click(label);
    return operator;
  }

  beforeAll(async () => {
    slack = await startFakeSlack({ botToken: 'any' });
    sandbox = launch({ SLACK_API_URL: slack.apiUrl, SLACK_SIGNING_SECRET: slack.signingSecret });
    url = await sandbox.url();
    slack.sender.target = `${url}/slack/events`;
  });
  afterAll(() => Promise.all([sandbox.stop('SIGKILL'), slack.close()]));

  it('answers a signed command there, and a wrong or old signature with 401', async () => {
    await person(slack, VIEWER).type('model cos');
    await person(slack).sees('cos');
    const { body } = slack.sender.requests[0];
    const refused = [
      signRequest('another secret', FORM, body),
      signRequest(slack.signingSecret, FORM, body, Date.now() - 6 * 60_000),
      { headers: { 'content-type': FORM }, body },
    ];
    for (const request of refused) expect((await deliver(slack.sender.target, request)).status).toBe(401);
    expect(await writes()).toEqual([]);
  });

  it.each([
    ['lma', 'Restart operator', 'DeletePod'],
    ['blog', 'Remove stale units', 'DeletePod'],
    ['kubernetes', 'Relate to vault', 'Application.AddRelation'],
  ])('fixes %s with %s, and lists the %s', async (model, label, call) => {
    const operator = await propose(model, label);
    await operator.click('Confirm');
    await operator.sees(/\bFixed\b/);
    expect(await writesOn(model)).toContainEqual({ model, call, params: expect.anything() });
  });

  it('writes to prod-blog only after a second person approves', async () => {
    const operator = await propose('prod-blog', 'Remove stale units');
    await operator.click('Confirm');
    await operator.sees('[Approve]');
    expect(await writesOn('prod-blog')).toEqual([]);
    await person(slack, APPROVER).click('Approve');
    await operator.sees(/\bFixed\b/);
    expect(await writesOn('prod-blog')).toMatchObject([{ call: 'DeletePod' }]);
  });

  it('turns its own page off', async () => {
    const response = await fetch(`${url}/chat/type`, { method: 'POST' });
    expect((await response.json()).message).toContain('SLACK_API_URL');
  });

  it('makes a second sandbox on its port say so and end', async () => {
    const { code, stderr } = await launch({ PORT: new URL(url).port }).ended;
    expect([code, stderr]).toEqual([2, expect.stringContaining('is in use. Set PORT')]);
  });
});
