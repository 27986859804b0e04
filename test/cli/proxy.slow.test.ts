import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { loadProxyOptions } from '../../src/cli/proxy-options';
import { issueCertificate } from '../../src/local/certificate';
import { by, call, connect, newToken, patiently, simulate, startRig } from '../support/proxy';
import { scratchFolder } from '../support/scratch';

const controller = { name: 'prod', addresses: ['127.0.0.1:1'], user: 'bot', password: 'file:prod.password' };

/** A folder with a configuration, and every file that the example in the docs names. */
async function bastion(changes = {}, changedFiles = {}) {
  const { ca, cert, key } = await issueCertificate(['127.0.0.1']);
  const config = {
    listen: { port: 0 },
    tls: { cert: 'file:proxy.crt', key: 'file:proxy.key' },
    tokens: { read: ['file:read.token'], write: ['file:write.token'] },
    controllers: [controller],
    ...changes,
  };
  const files = {
    'proxy.yaml': stringify(config),
    'proxy.crt': cert,
    'proxy.key': key,
    'prod-ca.pem': ca,
    'k8s-ca.pem': ca,
    'read.token': `${newToken()}\n`,
    'write.token': newToken(),
    'k8s.token': newToken(),
    'prod.password': newToken(),
    ...changedFiles,
  };
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return { folder, path: join(folder, 'proxy.yaml'), files, ca };
}

function run(path: string) {
  const child = spawn(process.execPath, ['dist/juju-check.js', 'proxy', '--config', path]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { log: [], errors: '' };
  createInterface(child.stdout).on('line', (line) => output.log.push(JSON.parse(line)));
  child.stderr.on('data', (chunk) => (output.errors += chunk));
  const logged = (start) => vi.waitUntil(() => output.log.find(({ msg }) => msg.startsWith(start)), patiently);
  return { child, output, logged, ended: once(child, 'close') };
}

describe("the proxy's configuration", () => {
  it('is read from the example in the docs', async () => {
    const [, example] = /```yaml\n([^`]*)```/.exec(readFileSync('docs/proxy.md', 'utf8'));
    const { path, files } = await bastion(parse(example));
    expect(await loadProxyOptions(path)).toMatchObject({
      port: 8443,
      tokens: { read: [files['read.token'].trim()] },
      controllers: [{ name: 'prod', ca: files['prod-ca.pem'], password: files['prod.password'] }],
      clusters: [{ name: 'prod-k8s' }],
      writes: { 'retry-hook': ['*'] },
    });
  });

  it('listens on loopback and allows no write unless told otherwise', async () => {
    const options = await loadProxyOptions((await bastion()).path);
    expect([options.host, options.writes]).toEqual(['127.0.0.1', {}]);
  });

  it('takes limits, a JAAS account, and a kubeconfig beside the file', async () => {
    const { path, folder, files } = await bastion({
      controllers: [{ name: 'jaas', addresses: ['[::1]:443'], clientId: 'id', clientSecret: 'file:prod.password' }],
      clusters: [{ name: 'k8s', kubeconfig: 'kubeconfig' }],
      limits: { callSeconds: 2, replyMegabytes: 1, callsPerController: 4 },
    });
    expect(await loadProxyOptions(path)).toMatchObject({
      controllers: [{ clientId: 'id', clientSecret: files['prod.password'] }],
      clusters: [{ kubeconfig: join(folder, 'kubeconfig') }],
      limits: { callMs: 2000, replyBytes: 1_048_576, calls: 4 },
    });
  });

  it.each([
    [{ writes: { scale: ['*'] } }, {}, 'writes.scale: unknown key'],
    [{ controllers: [{ ...controller, password: 'hunter2' }] }, {}, 'controllers[0].password: expected a reference'],
    [{ controllers: [{ ...controller, clientId: 'id' }] }, {}, 'controllers[0]: expected either user'],
    [{ controllers: [{ ...controller, addresses: ['host:99999'] }] }, {}, 'controllers[0].addresses[0]: expected'],
    [{ controllers: [controller, controller] }, {}, 'controllers[1].name: an earlier entry'],
    [{ controllers: [{ ...controller, password: 'file:absent' }] }, {}, 'controllers[0].password: The secret file'],
    [{ clusters: [{ name: 'k8s' }] }, {}, 'clusters[0]: expected either server'],
    [{ tokens: { read: ['file:read.token'], write: ['file:read.token'] } }, {}, 'tokens.write[0]: it is also a read'],
    [{}, { 'read.token': 'hunter2' }, 'tokens.read[0]: the token is shorter than 32'],
    [{}, { 'read.token': 'hunter2abc'.repeat(4) }, 'tokens.read[0]: the token is too easy'],
    [{}, { 'proxy.key': 'hunter2' }, 'tls: expected a certificate and its own key'],
  ])('refuses %j %j, naming the key and no secret', async (changes, files, message) => {
    const error = await loadProxyOptions((await bastion(changes, files)).path).catch((thrown) => thrown);
    expect(error.message).toContain(message);
    expect(error.message).not.toContain('hunter2');
  });
});

describe('juju-check proxy', () => {
  it('serves, reloads its tokens on SIGHUP, survives a bad reload, and stops on SIGTERM', async () => {
    const { addresses, ca: jujuCa, user, password } = (await simulate()).controller('web');
    const controllers = [{ ...controller, addresses, ca: jujuCa, user }];
    const { path, folder, files, ca } = await bastion({ controllers }, { 'prod.password': password });
    const { child, output, logged, ended } = run(path);
    const { url } = await logged('listening');
    const list = (token) => connect([{ name: 'bastion', url, ca, readToken: async () => token }]).models.list(call);
    expect(await logged('controller')).toMatchObject({ name: 'prod', version: '2.9.60' });
    expect((await list(files['read.token'])).models).toHaveLength(2);

    const next = newToken();
    writeFileSync(join(folder, 'read.token'), next);
    child.kill('SIGHUP');
    await logged('reloaded');
    writeFileSync(join(folder, 'read.token'), 'weak');
    child.kill('SIGHUP');
    await logged('kept the old');
    expect((await list(next)).models).toHaveLength(2);
    expect((await list(files['read.token'])).failures).toMatchObject([{ failure: { fault: 'unauthorized' } }]);

    child.kill('SIGTERM');
    expect(await ended).toEqual([0, null]);
    expect(output.errors).toBe('');
    for (const secret of [password, next]) expect(JSON.stringify(output.log)).not.toContain(secret);
  });

  it('sends no write twice and keeps its hourly count, though it is killed in between', async () => {
    const simulation = await simulate();
    const { addresses, ca: jujuCa, user, password } = simulation.controller('openstack');
    const config = {
      controllers: [{ ...controller, name: 'openstack', addresses, ca: jujuCa, user }],
      writes: { 'retry-hook': ['*'] },
      limits: { writesPerHour: 1 },
    };
    const { path, files, ca } = await bastion(config, { 'prod.password': password });
    const tokens = { readToken: async () => files['read.token'].trim(), writeToken: async () => files['write.token'] };
    // On the real clock, a write could land on one of Juju's own retries.
    simulation.model('kubernetes').retriesHooks = false;
    for (const unit of ['etcd/0', 'etcd/1']) simulation.failHook('kubernetes', unit, 'install', 'fails');
    async function retryAndKill(unit) {
      const { child, logged, ended } = run(path);
      const { writer } = connect([{ name: 'bastion', url: (await logged('listening')).url, ca, ...tokens }]);
      const write = { operation: 'retry-hook', unit, hook: 'install' } as const;
      const result = await writer.write(simulation.identity('kubernetes'), write, by, call);
      child.kill('SIGKILL');
      await ended;
      return result;
    }

    expect(await retryAndKill('etcd/0')).toEqual({ outcome: 'done' });
    expect(await retryAndKill('etcd/0')).toEqual({ outcome: 'done' });
    expect((await retryAndKill('etcd/1')).reason).toContain('limit of 1 writes an hour');
    expect(simulation.writes).toHaveLength(1);
  });

  it('stops for a state directory that it was given and cannot use, and only warns of the default one', async () => {
    const writes = { 'retry-hook': ['*'] };
    const named = run((await bastion({ writes, stateDirectory: 'proxy.crt' })).path);
    const byDefault = run((await bastion({ writes }, { 'proxy-state': '' })).path);
    expect(await named.ended).toEqual([2, null]);
    expect(named.output.errors).toContain('stateDirectory');
    expect(await byDefault.logged('a restart will forget')).toMatchObject({ level: 'warn' });
  });

  it('exits with one message when its port is taken', async () => {
    const { proxy } = await startRig({ controllers: [] });
    const { output, ended } = run((await bastion({ listen: { port: Number(new URL(proxy.url).port) } })).path);
    expect(await ended).toEqual([2, null]);
    expect(output.errors).toMatch(/^[^\n]*cannot listen[^\n]*EADDRINUSE[^\n]*\n$/);
  });
});
