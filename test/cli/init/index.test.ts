import { X509Certificate } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { writeSetup } from '../../../src/cli/init/index';
import { loadProxyOptions } from '../../../src/cli/proxy-options';
import { loadSite } from '../../../src/config/site';
import { refusal, run } from '../../support/program';
import { scratchFolder } from '../../support/scratch';
import { JUJU_DATA, jujuClient, runUserScript } from '../../support/setup';

const CERTIFICATE = ['proxy/proxy.key', 'proxy/proxy.crt', 'proxy/ca.pem'];
const usual = { proxyHost: 'bastion.invalid', workspace: 'T01', channel: 'C01', controller: ['prod', 'microk8s'] };

async function setUp(flags: object = usual, jujuData = JUJU_DATA) {
  const folder = join(scratchFolder(), 'my setup');
  const again = (more = {}) => writeSetup(folder, more, { JUJU_DATA: jujuData });
  const { written } = await again(flags);
  const at = (path) => join(folder, path);
  const read = (path) => readFileSync(at(path), 'utf8');
  const remove = (...paths) => paths.forEach((path) => rmSync(at(path)));
  const contents = () =>
    Object.fromEntries(written.filter((path) => existsSync(at(path))).map((path) => [path, read(path)]));
  return { folder, written, again, at, read, remove, contents };
}

describe('juju-check init', () => {
  it('with no Juju client, writes placeholders that are refused by name, and prints the next steps', async () => {
    const folder = join(scratchFolder(), 'setup');
    const { code, stdout } = await run(['init', folder, '--proxy-host', '127.0.0.1']);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /has a placeholder[^]*Next:[^]*juju-user.sh[^]*manifest_json=[^]*npm run deploy[^]*\/juju-check models/,
    );
    expect(stdout).not.toContain(readFileSync(join(folder, 'proxy/read.token'), 'utf8').trim());
    expect(() => loadSite(join(folder, 'juju-check.yaml'))).toThrow(/slack.workspace: expected.*channels\[0\]/);
    await expect(loadProxyOptions(join(folder, 'proxy/proxy.yaml'))).rejects.toThrow(
      'addresses[0]: expected HOST:PORT',
    );
  });

  it.each([
    [['--proxy-host', 'https://bastion:8443'], /--proxy-host: expected a host name/],
    [['--proxy-port', 'high'], /--proxy-port: expected a port/],
    [['--channel', '#ops'], /--channel: expected the id of a channel/],
    [['--controller', 'prod', '--controller', 'prd'], /has no controller prd/],
  ])('refuses %j and writes nothing', async (words, message) => {
    const folder = scratchFolder();
    expect(await run(['init', folder, ...words], { env: { JUJU_DATA } })).toEqual(refusal(message));
    expect(readdirSync(folder)).toEqual([]);
  });

  it("keeps its files private, and copies none of the person's own secrets", async () => {
    const { written, at, contents } = await setUp({ ...usual, controller: [] });
    const modeOf = (path) => statSync(at(path)).mode & 0o777;
    expect([modeOf('.'), modeOf('proxy'), ...new Set(written.map(modeOf))]).toEqual([0o700, 0o700, 0o600]);
    expect(JSON.stringify(contents())).not.toMatch(/the-persons-own-password|the-clients-own-token/);
  });

  it("has a private file ready for the cluster's token, which a shell would make readable by all", async () => {
    const { at, read } = await setUp();
    const [, path] = /data\.token.* > (\S+)/.exec(read('rbac-look.yaml')) ?? [];
    expect(statSync(at(path))).toMatchObject({ size: 0, mode: 0o100600 });
  });

  it('writes what a deploy and the proxy accept, with a password for each controller', async () => {
    const { at } = await setUp();
    const example = loadSite('docs/examples/juju-check.yaml');
    const { signingSecret, workerSecrets } = example;
    expect(loadSite(at('juju-check.yaml'))).toMatchObject({ signingSecret, workerSecrets });
    const { controllers, host } = await loadProxyOptions(at('proxy/proxy.yaml'));
    expect(controllers).toMatchObject([{ name: 'microk8s' }, { name: 'prod', user: 'juju-check' }]);
    expect(new Set(controllers.map((each) => 'password' in each && each.password)).size).toBe(2);
    expect(host).toBe('0.0.0.0');
  });

  it.each([
    ['deployment', usual],
    ['serve', { serve: true }],
  ])('writes no file or parameter that docs/setup.md and docs/%s.md leave out', async (page, flags) => {
    const { written, read } = await setUp({ ...flags, controller: ['prod'] });
    const [setup, own] = ['setup', page].map((name) => readFileSync(`docs/${name}.md`, 'utf8'));
    const names = written.map((path) => path.replace(/^proxy\/(prod(?=\.))?/, ''));
    const parameters = read('juju-check.yaml').match(/(?<=ssm:)[\w/-]+/g) ?? [];
    expect(names.filter((name) => !setup.includes(name))).toEqual([]);
    expect(parameters.filter((name) => !own.includes(name))).toEqual([]);
  });

  it('leaves the secret of a JAAS service account for the person to give', async () => {
    const { at } = await setUp({ ...usual, controller: ['jaas'] });
    await expect(loadProxyOptions(at('proxy/proxy.yaml'))).rejects.toThrow(/clientSecret: .*jaas.password is empty/);
  });

  it('lets the fixing account delete only in the namespaces of models', async () => {
    const objects = parseAllDocuments((await setUp()).read('rbac-fix.yaml')).map((document) => document.toJS());
    expect(objects.filter(({ roleRef }) => roleRef)).toMatchObject([
      { kind: 'RoleBinding', metadata: { namespace: 'cos' }, roleRef: { name: 'juju-check-fix' } },
      { kind: 'ClusterRoleBinding', roleRef: { name: 'juju-check-look' }, subjects: [{ name: 'juju-check-fix' }] },
    ]);
  });
});

describe('the commands for the Juju user', () => {
  it('give it the password and read access, whatever the names hold', async () => {
    const name = `it's$(true);x`;
    const { folder, at } = await setUp(
      { ...usual, controller: [] },
      jujuClient({
        'controllers.yaml': { controllers: { [name]: { 'api-endpoints': ['192.0.2.5:17070'], 'ca-cert': '' } } },
        'models.yaml': { controllers: { [name]: { models: { 'a b/`true`': { type: 'iaas' } } } } },
      }),
    );
    const [controller] = (await loadProxyOptions(at('proxy/proxy.yaml'))).controllers;
    const password = 'password' in controller && controller.password;
    expect(await runUserScript(folder)).toEqual([
      ['add-user', '-c', name, 'juju-check'],
      ['change-user-password', '-c', name, 'juju-check', password, password],
      ['grant', '-c', name, 'juju-check', 'read', 'a b/`true`'],
    ]);
  });

  it('leave the password of a user that exists', async () => {
    const { folder } = await setUp({ ...usual, controller: ['prod'] });
    expect((await runUserScript(folder, { refuse: 'add-user' })).map(([verb]) => verb)).toEqual(['add-user', 'grant']);
  });
});

describe('a second run', () => {
  it('overwrites nothing', async () => {
    const { written, again, at, read, contents } = await setUp();
    for (const path of written) writeFileSync(at(path), `${read(path)}\n# Mine\n`);
    const before = contents();
    expect(await again({ workspace: 'T02' })).toMatchObject({ written: [], problem: undefined });
    expect(contents()).toEqual(before);
  });

  it('with no options, writes any missing file to fit the others', async () => {
    const { again, remove, read, contents } = await setUp({ serve: true, proxyHost: '192.0.2.9', proxyPort: '9443' });
    const before = contents();
    for (const path of ['juju-check.yaml', 'slack-manifest.yaml', 'juju-user.sh', 'proxy/proxy.yaml']) {
      remove(path);
      expect((await again()).written).toEqual([path]);
      expect(read(path)).toBe(before[path]);
    }
  });

  it('makes passwords only for the controllers that the proxy has', async () => {
    const { again, remove } = await setUp({ ...usual, controller: ['prod'] });
    remove('proxy/prod.password');
    expect((await again()).written).toEqual(['proxy/prod.password']);
  });

  it.each(CERTIFICATE)('makes no %s that would not fit the rest of the certificate', async (path) => {
    const { again, remove } = await setUp();
    remove(path, 'rbac-look.yaml');
    expect(await again()).toMatchObject({
      written: ['rbac-look.yaml'],
      problem: expect.stringContaining(`lacks ${path}`),
    });
  });

  it("notices a changed host, and issues a new certificate for it once the old one's files are gone", async () => {
    const { again, at, read, remove } = await setUp();
    writeFileSync(at('juju-check.yaml'), read('juju-check.yaml').replace('bastion.invalid', 'new.invalid'));
    expect((await again()).problem).toContain('does not name new.invalid');
    remove(...CERTIFICATE);
    expect(await again()).toMatchObject({ written: CERTIFICATE, problem: undefined });
    expect(new X509Certificate(read('proxy/proxy.crt')).subjectAltName).toBe('DNS:new.invalid');
  });

  it.each([
    [{ serve: true }, '--serve does not fit the files there, which are for AWS'],
    [{ proxyHost: 'other.invalid' }, 'which are for bastion.invalid'],
    [{ proxyPort: '1' }, 'which are for 8443'],
  ])('refuses %o', async (flags, message) => {
    const { again, read } = await setUp();
    await expect(again(flags)).rejects.toThrow(message);
    expect(parse(read('slack-manifest.yaml')).settings.socket_mode_enabled).toBe(false);
  });
});
