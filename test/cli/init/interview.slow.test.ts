import { exec } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { botConfigSchema } from '../../../src/config/bot';
import { loadConfig } from '../../../src/config/load';
import { loadSite } from '../../../src/config/site';
import { model } from '../../../src/sandbox/simulation/index';
import { slackManifest } from '../../../src/slack/manifest';
import { newHost, readyHost, UPKEEP } from '../../support/new-host';
import { loggedIn, modelList, startScriptedJuju } from '../../support/scripted-juju';
import { jujuClient } from '../../support/setup';
import { OPS, TEAM } from '../../support/slack';

describe('juju-check init at a terminal', () => {
  it('makes the user after showing how, takes the tokens unseen, and has nothing to ask the second time', async () => {
    const { juju, screen, slack, socketMode, read, folder, init } = await readyHost();
    const made = [
      'add-user -c prod juju-check',
      'change-user-password -c prod juju-check',
      'grant -c prod juju-check read admin/shop',
      'grant -c prod juju-check read admin/stg-blog',
    ];
    expect(juju.changes()).toEqual(made);
    for (const command of made) expect(screen.split('Go ahead?')[0]).toContain(`juju ${command}`);
    for (const secret of [slack.botToken, socketMode.appToken, read('proxy/prod.password').trim()]) {
      expect(screen).not.toContain(secret.slice(-12));
    }
    const link = new URL(/^https:\/\/api.slack.com\/apps\?new_app=1.*/m.exec(screen)[0]);
    expect(JSON.parse(link.searchParams.get('manifest_json'))).toEqual(slackManifest());
    expect(statSync(join(folder, 'slack-bot.token')).mode & 0o777).toBe(0o600);

    const again = init();
    expect([await again.code, juju.changes()]).toEqual([0, made]);
    expect(again.screen()).toMatch(/juju-check can read 2 models[^]*juju-check start/);
  });

  async function acceptingAll(host) {
    const terminal = host.init('--serve');
    await terminal.answer('Go ahead?', 'y\r');
    await host.answerSlack(terminal);
    const answers = ['y', 'y', 'https://beat.invalid/token-1234', 'http://alertmanager.invalid:9093', 'y', 'y'];
    for (const [index, question] of UPKEEP.entries()) await terminal.answer(question, `${answers[index]}\r`);
    return terminal;
  }

  it("switches on the controller's model, the timer, the heartbeat, the watchdog, a watch and a digest", async () => {
    const host = await newHost();
    const terminal = await acceptingAll(host);
    expect(await terminal.code).toBe(0);
    expect(terminal.screen()).not.toContain('token-1234');
    expect(loadConfig(join(host.folder, 'juju-check.yaml'), botConfigSchema)).toMatchObject({
      access: [{ models: ['*'] }, { models: ['controller'], logs: false }],
      grantsNewModels: true,
      heartbeat: { url: `file:${join(host.folder, 'heartbeat.secret')}` },
      alertmanager: { urls: ['http://alertmanager.invalid:9093'], watchdog: true },
      watches: [{ channel: OPS, models: ['*'] }],
      digests: [{ channel: OPS, days: 'weekdays', at: '09:00' }],
    });
    expect(host.juju.access.get('admin/controller')).toBe('read');
    expect(readFileSync(join(host.home, 'ran'), 'utf8')).toMatch(
      /enable-linger[^]*enable --now juju-check-grant.timer/,
    );

    host.juju.models.push(model('later', { type: 'iaas', applications: {} }));
    const service = readFileSync(join(host.home, '.config/systemd/user/juju-check-grant.service'), 'utf8');
    await promisify(exec)(/^ExecStart=(.*)/m.exec(service)[1], { env: host.env });
    expect(host.juju.access.get('admin/later')).toBe('read');
  });

  it('lists a timer that could not be installed, and does not claim that new models are granted', async () => {
    const host = await newHost();
    writeFileSync(join(host.env.PATH, 'systemctl'), '#!/bin/sh\necho Failed to connect to bus >&2; exit 1\n');
    const terminal = await acceptingAll(host);
    expect(await terminal.code).toBe(1);
    expect(terminal.screen()).toMatch(/Failed to connect to bus[^]*from cron[^]*Not finished: the timer\./);
    expect(host.read('juju-check.yaml')).not.toContain('grantsNewModels');
  });

  it('changes nothing without a yes, keeps no token that fails, and resumes after Ctrl-C', async () => {
    const host = await newHost();
    const first = host.init('--serve');
    await first.answer('Go ahead?', '\r');
    await first.answer('Under Install App', 'xoxb-wrong\r');
    await first.answer('Under Install App', `  ${host.slack.botToken} \r`);
    await first.answer('Under Basic Information', `${host.slack.botToken}\r`);
    await first.answer('Under Basic Information', '\x03');
    expect([await first.code, host.juju.changes(), host.read('slack-app.token')]).toEqual([2, [], '']);
    expect(first.screen()).toMatch(/invalid_auth[^]*does not start with xapp-[^]*Run the same command again/);

    const second = host.init();
    await second.answer('Go ahead?', 'yes\r');
    await second.answer('Under Basic Information', `${host.socketMode.appToken}\r`);
    await second.answer('Paste the link', '#ops\r');
    await second.answer('Paste the link', 'C0NOWHERE\r');
    await second.answer('Paste the link', '\r');
    expect(await second.code).toBe(1);
    expect(second.screen()).toMatch(/has no id[^]*channel_not_found[^]*Not finished: Slack\./);
  });

  it('offers just the grant for a model made since, which doctor names', async () => {
    const host = await readyHost();
    host.juju.models.push(model('later', { type: 'iaas', applications: {} }));
    const terminal = host.init();
    await terminal.answer('Go ahead?', 'y\r');
    expect([await terminal.code, host.juju.changes().slice(4)]).toEqual([
      0,
      ['grant -c prod juju-check read admin/later'],
    ]);
  });

  it("warns before it replaces the password of a user that is someone else's", async () => {
    const host = await newHost();
    Object.assign(host.controller, { user: 'juju-check', password: 'another site' });
    const terminal = host.init('--serve');
    await terminal.answer('Go ahead?', 'n\r');
    await terminal.answer('Under Install App', '\r');
    expect([await terminal.code, host.controller.password]).toEqual([1, 'another site']);
    expect(terminal.screen()).toMatch(/will be shut out[^]*Not finished: Juju \(prod\) and Slack/);
  });

  it('asks where the bot runs, and for AWS leaves what a deploy accepts', async () => {
    const host = await newHost();
    const terminal = host.init();
    await terminal.answer('Where will the bot run?', '\x1b[B\r');
    await terminal.answer('By what name', 'bastion.invalid\r');
    await terminal.answer('Go ahead?', 'y\r');
    await terminal.answer('Under Install App', `${host.slack.botToken}\r`);
    await terminal.answer('Under Basic Information', `${host.slack.botToken}\r`);
    await terminal.answer('Under Basic Information', `${host.slack.signingSecret}\r`);
    await terminal.answer('Paste the link', `${OPS}\r`);
    await host.declineUpkeep(terminal);
    expect([await terminal.code, host.read('slack-signing.secret').trim()]).toEqual([0, host.slack.signingSecret]);
    expect(terminal.screen()).toContain('npm run deploy');
    expect(loadSite(join(host.folder, 'juju-check.yaml')).config).toMatchObject({
      slack: { workspace: TEAM },
      proxies: [{ url: expect.stringContaining('bastion.invalid') }],
      access: [{ look: { channels: [OPS] } }],
    });
  });

  it("tests a JAAS service account's secret, and grants to it by JAAS's name for it", async () => {
    const host = await newHost();
    const login = ({ params }) =>
      params['client-secret'] === 'right'
        ? loggedIn()
        : { error: 'invalid client credentials', 'error-code': 'unauthorized access' };
    const scripts = { 'Admin.LoginWithClientCredentials': login, 'ModelManager.ListModels': () => modelList(0) };
    const { site } = await startScriptedJuju(scripts, { hosts: ['127.0.0.1'], prefix: '/jimm' });
    const prod = { 'api-endpoints': site.addresses, 'ca-cert': site.ca, 'oidc-login': true };
    host.env.JUJU_DATA = jujuClient({ 'controllers.yaml': { controllers: { prod } } });
    host.controller.user = 'bot@serviceaccount';
    const terminal = host.init('--serve');
    await terminal.answer('The client id', 'bot\r');
    await terminal.answer('The secret of bot', 'wrong\r');
    await terminal.answer('The secret of bot', 'right\r');
    await terminal.answer('Go ahead?', 'y\r');
    await terminal.answer('Under Install App', '\r');
    expect([host.read('proxy/prod.password'), host.juju.access.size]).toEqual(['right\n', 2]);
    expect(host.read('proxy/proxy.yaml')).toContain('clientId: bot\n');
  });

  it('writes nothing where the client knows no controller, unless told to ask nothing', async () => {
    const host = await newHost();
    host.env.JUJU_DATA = jujuClient({});
    const terminal = host.init();
    expect([await terminal.code, readdirSync(host.home)]).toEqual([2, []]);
    expect(terminal.screen()).toContain('knows no controller');
    expect(await host.init('--no-input').code).toBe(0);
    expect(host.read('juju-check.yaml')).toContain('YOUR_WORKSPACE_ID');
  });
});
