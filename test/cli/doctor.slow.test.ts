import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { probeSetup } from '../../src/cli/doctor';
import { parameters, paths } from '../../src/cli/init/layout';
import { issueCertificate } from '../../src/local/certificate';
import { LocalStore } from '../../src/local/store';
import { isProblem } from '../../src/operations/doctor';
import { systemClock } from '../../src/ports/runtime';
import { grants } from '../../src/sandbox/simulation/cluster/routes';
import { awsError, REGION, startEndpoint } from '../support/aws/endpoint';
import { standIn } from '../support/aws/stand-in';
import { refusal, run } from '../support/program';
import { followInit } from '../support/setup';

const BOT = 'juju-check.yaml';
const PROXY = 'proxy/proxy.yaml';
const OTHER_TOKEN = 'an-unknown-token-0123456789abcdefghijklmnop';

const linesOf = (probes) => probes.map(({ hop, text, next }) => `${hop}: ${text} ${next}`);

async function replaceCertificate({ write }, hosts, days) {
  const { ca, cert, key } = await issueCertificate(hosts, days);
  write('proxy/ca.pem', ca);
  write('proxy/proxy.crt', cert);
  write('proxy/proxy.key', key);
}

function revoke(...permissions) {
  const { reader } = grants;
  grants.reader = reader.filter((each) => !permissions.includes(each));
  onTestFinished(() => void (grants.reader = reader));
}

function addOwnCluster({ cluster, edit, write }, token) {
  write('own.token', token);
  const entry = `{ name: own, server: '${cluster.server}', ca: proxy/cluster-ca.pem, token: 'file:own.token' }`;
  edit(BOT, 'access:', `clusters: [${entry}]\naccess:`);
}

describe('juju-check doctor', () => {
  it.each(['old', 'new'])('trusts the %s certificate in the middle of a renewal', async (served) => {
    const site = await followInit();
    const old = site.read('proxy/ca.pem');
    if (served === 'old') await site.start();
    await replaceCertificate(site, ['127.0.0.1'], 730);
    site.write('proxy/ca.pem', site.read('proxy/ca.pem') + old);
    if (served === 'new') await site.start();
    expect(linesOf((await probeSetup(site)).filter(isProblem))).toEqual([]);
  });

  it('says that no region is set', async () => {
    const site = await followInit({ serve: false });
    const { stdout } = await run(['doctor', '--config', site.config], { env: { AWS_EC2_METADATA_DISABLED: 'true' } });
    expect(stdout).toContain('Parameter Store was not asked, as no region is set');
  });

  it('passes what init wrote, says what it did not test, and changes nothing', async () => {
    const site = await followInit();
    addOwnCluster(site, site.cluster.readToken);
    await site.start();
    const { code, stdout, stderr } = await run(['doctor', '--config', site.config]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/^No problems in 12 tests; 3 not tested\n/);
    expect(stdout).toContain('🟢 Controller prod: Juju 3.6.28 shows 1 model, and the proxy serves 1.');
    expect(stdout).toContain('🟢 Proxy bastion, fixes: Off');
    expect(stdout).toContain('🟢 Kubernetes models: Read the pods of 1 model.');
    expect(stdout).toMatch(/⚪ Slack to the bot: Not tested.*\n +→ Type \/juju-check doctor/);
    expect([site.simulation.writes, site.socketMode.connections()]).toEqual([[], 0]);
  });

  /** Each: what is broken, when, and every problem that must be reported. */
  it.each([
    ['the access rules', 'after', (s) => s.edit(BOT, '[C0OPS]', '[]'), [/^Configuration: Nobody may look/]],
    ['a secret', 'after', (s) => s.write('slack-bot.token', ''), [/^Secrets: .*slack-bot.token is empty/]],
    ['the app token', 'after', (s) => s.edit(BOT, /appToken.*/, ''), [/^Slack to the bot: slack.appToken/]],
    ['the kind of app token', 'after', (s) => s.write('slack-app.token', OTHER_TOKEN), [/^Slack app-level.*xapp-/]],
    ['the value of the app token', 'after', (s) => s.write('slack-app.token', 'xapp-1'), [/^Slack app-.*invalid_auth/]],
    ['RBAC being off', 'after', (s) => (s.cluster.alwaysAllow = true), [/^Cluster kub.*every Secret.*enable rbac/]],
    ['the Slack token', 'after', (s) => s.write('slack-bot.token', OTHER_TOKEN), [/^Slack token: .*invalid_auth/]],
    ['Slack', 'after', (s) => s.slack.failNext('auth.test', { status: 503 }), [/^Slack token: Slack did not answer/]],
    ['the workspace', 'after', (s) => s.edit(BOT, 'T0SANDBOX', 'T0OTHER'), [/^Slack token: .*T0SANDBOX.*T0OTHER/]],
    ['a scope', 'after', (s) => s.slack.workspace.scopes.pop(), [/^Slack scopes: .*lacks users:read\./]],
    ['the store', 'after', (s) => s.write('state', ''), [/^Store: .*not a directory/]],
    ['the proxy', 'after', (_, proxy) => proxy.close(), [/^Proxy bastion: .*could not be reached/]],
    ['the authority', 'after', (s) => s.write('proxy/ca.pem', s.cluster.ca), [/^Proxy bastion: .*not trusted/]],
    ['the host name', 'before', (s) => replaceCertificate(s, ['other.invalid']), [/^Proxy bastion: .*not trusted/]],
    ['the date', 'before', (s) => replaceCertificate(s, ['127.0.0.1'], -1), [/^Proxy bastion: .*expired/i]],
    [
      'a certificate near its end',
      'before',
      (s) => replaceCertificate(s, ['127.0.0.1'], 10.5),
      [/^Proxy bastion, certificate: It expires in 10 days/],
    ],
    ['the read token', 'after', (s) => s.write('proxy/read.token', OTHER_TOKEN), [/^Proxy bastion: .*token/]],
    ['the write token', 'after', (s) => s.write('proxy/write.token', OTHER_TOKEN), [/^Proxy bastion, fixes: .*token/]],
    [
      'which token is which',
      'after',
      (s) => s.edit(BOT, /read\.token([^]*)write\.token/, 'write.token$1read.token'),
      [/^Proxy bastion: .*is a write token/, /^Proxy bastion, fixes: .*is a read token/],
    ],
    ['the allowed writes', 'after', (s) => s.edit(BOT, '# fix:', 'fix:'), [/^Proxy bastion, fixes: .*no operation/]],
    [
      'a rule that fits no model',
      'after',
      (s) => s.edit(BOT, /$/, "  - { models: ['prd-*'], approval: true }\n"),
      [/^Access rules: access\[1\] fits no model/],
    ],
    ['the controller', 'after', (s) => s.controller.stop(), [/^Controller prod: .*could not be reached/]],
    ['the password', 'before', (s) => s.write('proxy/prod.password', OTHER_TOKEN), [/^Controller prod: .*password/]],
    ['the grants', 'before', (s) => s.controller.models.splice(0), [/^Controller prod: .*no models.*juju grant/]],
    ['the allow-list', 'before', (s) => s.edit(PROXY, "['*']", '[other]'), [/^Controller prod: .*serves none/]],
    [
      "the proxy's cluster token",
      'after',
      (s) => s.write('proxy/cluster.token', OTHER_TOKEN),
      [/^Cluster kubernetes, from the proxy: .*credentials/, /^Kubernetes models: Cannot read .*prod:admin\/shop/],
    ],
    ["the bot's cluster token", 'after', (s) => addOwnCluster(s, OTHER_TOKEN), [/^Cluster own: .*credentials/]],
    ['one permission', 'after', () => revoke('get pods/log'), [/^Cluster kubernetes.*may not get pods\/log\./]],
    ['all RBAC', 'after', () => revoke(...grants.reader), [/^Kubernetes models: .*Cluster kubernetes does not allow/]],
    [
      "a model's namespace",
      'after',
      (s) => (s.simulation.model('shop').namespace = 'missing'),
      [/^Kubernetes models: No cluster holds prod:admin\/shop/],
    ],
  ])('names the hop, and no secret, when the fault is in %s', async (_, when, breakIt, expected) => {
    const site = await followInit();
    const secrets = ['proxy/read.token', 'proxy/write.token', 'proxy/prod.password', 'slack-bot.token'].map(site.read);
    if (when === 'before') await breakIt(site);
    const proxy = await site.start();
    if (when === 'after') await breakIt(site, proxy);

    const probes = await probeSetup({ config: site.config });
    expect(linesOf(probes.filter(isProblem))).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
    for (const { next } of probes.filter(isProblem)) expect(next).toMatch(/\w/);
    for (const secret of [...secrets, OTHER_TOKEN]) expect(JSON.stringify(probes)).not.toContain(secret.trim());
  });

  it('passes nothing that lies behind a broken hop', async () => {
    const site = await followInit();
    await (await site.start()).close();
    rmSync(join(site.folder, 'slack-bot.token'));
    const probes = await probeSetup({ config: site.config });
    expect(probes.filter(({ outcome }) => outcome === 'passed')).toMatchObject([
      { hop: 'Configuration' },
      { hop: 'Slack app-level token' },
    ]);
    expect(probes.filter(({ outcome }) => outcome === 'untested').map(({ hop }) => hop)).toEqual(
      expect.arrayContaining(['Slack token', 'Slack scopes', 'Behind proxy bastion', 'Kubernetes models']),
    );
  });

  it('gives up on a hop that does not answer', async () => {
    const site = await followInit();
    await site.start();
    site.controller.latencyMs = 600_000;
    site.edit(BOT, 'access:', 'timing: { requestSeconds: 1 }\naccess:');
    const probes = await probeSetup({ config: site.config });
    expect(linesOf(probes.filter(isProblem))).toEqual([expect.stringMatching(/^Proxy bastion: .*did not answer/)]);
  });

  it.each([
    ['readToken', 'untested'],
    ['writeToken', 'passed'],
  ])("with restarts allowed and the cluster's %s, has the right to delete as %s", async (token, outcome) => {
    const site = await followInit();
    site.edit(PROXY, '# writes:', "writes: { restart-operator: ['*'] }");
    site.write('proxy/cluster.token', site.cluster[token]);
    await site.start();
    const probes = await probeSetup({ config: site.config });
    expect(probes.filter(({ text }) => text.includes('delete pods'))).toMatchObject([{ outcome }]);
    // This proxy was given no store.
    expect(linesOf(probes.filter(isProblem))).toEqual([expect.stringMatching(/fixes: .*forget its writes/)]);
  });

  it("says what an earlier version's role cannot explain, and does not fail for it", async () => {
    const site = await followInit();
    await site.start();
    revoke('list nodes');
    const probes = await probeSetup({ config: site.config });
    expect(linesOf(probes)).toContainEqual(expect.stringMatching(/may not list nodes\. Run juju-check init/));
    expect(probes.filter(isProblem)).toEqual([]);
  });

  it('names what serve has kept aside', async () => {
    const site = await followInit();
    await site.start();
    const directory = join(site.folder, 'state');
    new LocalStore({ clock: systemClock, directory }).close();
    site.write('state/store.jsonl', '{"format":1,"partition":"snoozes","sort":"a","row":{"js\n');
    new LocalStore({ clock: systemClock, directory }).close();
    expect(await probeSetup({ config: site.config })).toContainEqual(
      expect.objectContaining({ hop: 'Store', outcome: 'warning', text: expect.stringContaining('snoozes/a') }),
    );
  });

  it('leaves the store of a running serve alone', async () => {
    const site = await followInit();
    await site.start();
    const directory = join(site.folder, 'state');
    const store = new LocalStore({ clock: systemClock, directory });
    onTestFinished(() => store.close());
    await store.put({ partition: 'a', sort: 'b' }, 1);
    const state = () => [readdirSync(directory), site.read('state/store.jsonl')];
    const before = state();
    expect(await probeSetup({ config: site.config })).toContainEqual(
      expect.objectContaining({ hop: 'Store', outcome: 'passed' }),
    );
    expect(state()).toEqual(before);
  });

  it.each([
    ['a bad value', /C0OPS(?=\])/, 'ops', /access\[0\].look.channels\[0\]/],
    ['a secret that AWS cannot read', 'file:slack-bot.token', 'ssm:/token', /proxies\[0\].readToken: on AWS/],
  ])('tests nothing with %s in the configuration', async (_, from, to, message) => {
    const site = await followInit();
    site.edit(BOT, from, to);
    await expect(probeSetup({ config: site.config })).rejects.toThrow(message);
  });

  it('exits with 2 where there is no configuration', async () => {
    expect(await run(['doctor'])).toEqual(
      refusal(/Cannot read juju-check-setup\/juju-check.yaml.*No hop can be tested/),
    );
  });

  it('finds on AWS the secrets that a deploy stores, and tests the table', async () => {
    const site = await followInit({ serve: false });
    await site.start();
    const backend = standIn();
    const aws = await startEndpoint(backend);
    onTestFinished(aws.close);
    for (const [secret, Name] of Object.entries(parameters).filter(([name]) => name !== 'heartbeat')) {
      backend({ operation: 'PutParameter', input: { Name, Value: site.read(paths[secret]) } });
    }
    const credentials = { AWS_ACCESS_KEY_ID: 'test', AWS_SECRET_ACCESS_KEY: 'test' };
    const env = { ...credentials, AWS_REGION: REGION, AWS_ENDPOINT_URL: aws.connection.endpoint };
    const doctor = () => run(['doctor', '--config', site.config, '--table', 'jobs'], { env });

    const healthy = await doctor();
    expect(healthy).toMatchObject({ code: 0, stdout: expect.stringContaining('🟢 Secrets: All 4 can be read.') });
    expect(healthy.stdout).toContain('🟢 Store: Wrote an item and read it back.');
    aws.failNext('PutItem', () => awsError('ResourceNotFoundException'));
    expect(await doctor()).toMatchObject({ code: 1, stdout: expect.stringMatching(/🔴 Store: .*table jobs/) });
  });
});
