import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { collectedText } from '../../src/app/saved/collected';
import { readStatus } from '../../src/juju/status/read';
import { clientFleet, oneUnit } from '../support/client-fleet';
import { startFarEnds } from '../support/far-ends';
import { programPath, refusal, run } from '../support/program';
import { folderOf, scratchFolder } from '../support/scratch';
import { fixturePath } from '../support/statuses';

async function connect(words = [], env = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const args = [programPath, 'mcp', ...words];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  // The client then holds each result to its tool's schema.
  const { tools } = await client.listTools();
  return { tools, call: (name, input = {}) => client.callTool({ name, arguments: input }) };
}

const failing = () =>
  clientFleet({
    '^status -m east:admin/shop ': oneUnit('error', 'hook failed: "install"'),
    '^debug-log ': `unit-db-0: 2026-03-02 08:00:00 ERROR unit.db/0.juju-log Uncaught exception while in charm code:
Traceback (most recent call last):
  File "./src/charm.py", line 9, in install
ValueError: quartz refuses password=hunter2
`,
  });

const calls = {
  model: { model: 'shop' },
  all: { pattern: 'east:*' },
  show: { model: 'shop', name: 'db' },
  logs: { model: 'shop', unit: 'db/0' },
  changes: { model: 'shop', duration: '1d' },
  find: { pattern: 'db' },
  safe: { model: 'shop', change: 'reboot', targets: ['db/0'] },
  explain: { check: 'hook-failed' },
};

it('offers read-only tools with typed results, which mask secrets and only read', async () => {
  const fleet = failing();
  const { tools, call } = await connect([], fleet.env);
  expect(tools.map(({ name }) => name)).toEqual(Object.keys(calls));
  for (const { name, annotations, outputSchema } of tools) {
    expect([name, annotations.readOnlyHint, outputSchema.type]).toEqual([name, true, 'object']);
    const result = await call(name, calls[name]);
    expect([name, result.isError, result.content[0].text]).toEqual([name, undefined, expect.stringMatching(/\w/)]);
    expect(JSON.stringify(result)).not.toContain('hunter2');
  }
  const { structuredContent } = await call('model', calls.model);
  expect(structuredContent.findings[0]).toMatchObject({
    check: 'hook-failed',
    cause: expect.stringContaining('quartz'),
  });
  expect(fleet.calls().join('\n')).not.toMatch(/^(resolved|run|exec|integrate|relate|remove-|grant)/m);
}, 60_000);

it('quotes no log with --no-logs', async () => {
  const { call } = await connect(['--no-logs'], failing().env);
  for (const name of ['model', 'show', 'logs']) {
    const result = await call(name, calls[name]);
    expect([name, result.isError ?? false]).toEqual([name, name === 'logs']);
    expect(JSON.stringify(result)).not.toContain('quartz');
  }
}, 60_000);

it('follows an offer to the model that makes it', async () => {
  const offering = oneUnit('blocked', 'Please unseal Vault');
  const waiting = oneUnit('blocked', 'Waiting for certificates');
  const endpoints = { certificates: { interface: 'tls-certificates', role: 'provider' } };
  const status = offering.applications.db['application-status'];
  waiting.applications.db.relations = { certificates: ['ca'] };
  waiting['application-endpoints'] = {
    ca: { url: 'admin/pki.db', endpoints, 'application-status': status, relations: { certificates: ['db'] } },
  };
  const named = (name, each) => JSON.stringify({ ...each, model: { ...each.model, name, controller: 'east' } });
  const folder = folderOf({ 'pki.json': named('pki', offering), 'portal.json': named('portal', waiting) });
  const { call } = await connect(['--from', folder]);
  const { findings } = (await call('model', { model: 'portal' })).structuredContent;
  expect(findings[0].causedIn).toMatchObject({ model: expect.stringContaining('pki') });
});

it('takes the model that was collected for the only one, and the other for evidence', async () => {
  const collected = (name, isEvidenceOnly) => {
    const status = readStatus(JSON.stringify(oneUnit('active', '')));
    const model = { controller: 'east', owner: 'admin', name };
    return collectedText({ snapshot: { now: '2026-03-02T08:00:00Z', model, status }, isEvidenceOnly });
  };
  const folder = folderOf({ 'pki.json': collected('pki', true), 'portal.json': collected('portal') });
  const { call } = await connect(['--from', folder]);
  expect((await call('model')).structuredContent).toMatchObject({ model: { name: 'portal' } });
});

it("follows the logs rule of the bot's configuration", async () => {
  const ends = await startFarEnds();
  onTestFinished(() => ends.close().then(() => undefined));
  const variable = (name) => name.replace('-', '_');
  const env = Object.fromEntries(Object.entries(ends.secrets).map(([name, value]) => [variable(name), value]));
  const access = [{ models: ['blog'], logs: true }];
  const config = ends.writeConfig(scratchFolder(), (name) => `env:${variable(name)}`, { access });
  const { call } = await connect(['--config', config], env);
  expect((await call('logs', { model: 'blog', unit: 'wordpress/4' })).isError).toBeUndefined();
  expect((await call('logs', { model: 'shop', unit: 'storefront/0' })).isError).toBe(true);
  const report = JSON.stringify(await call('model', { model: 'shop' }));
  expect(report).toContain('hook-failed');
  expect(report).not.toContain('serviceaccount');
  expect(ends.simulation.writes).toEqual([]);
}, 60_000);

it('answers from files, says what is wrong with a call, and goes on', async () => {
  const { call } = await connect(['--from', fixturePath('status/machines.yaml')]);
  const errorOf = async (...request) => {
    const { isError, content } = await call(...request);
    return isError && content[0].text;
  };
  expect(await errorOf('model', { model: 'shpo' })).toMatch(/no model "shpo"/);
  expect(await errorOf('changes', { model: 'shop', duration: 'lately' })).toMatch(/with its unit/);
  expect(await errorOf('show', { model: 'shop' })).toMatch(/name/);
  expect((await call('model')).structuredContent).toMatchObject({ model: { name: 'shop' }, verdict: 'problems' });
});

it('ends with its input, and refuses bad options before it starts', async () => {
  expect(await run(['mcp'])).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(await run(['mcp', '--from', '-'])).toEqual(refusal(/carries the protocol/));
  expect(await run(['mcp', '--config', 'nowhere.yaml'])).toEqual(refusal(/nowhere\.yaml/));
});
