import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { model } from '../../src/sandbox/simulation/index';
import { readyHost } from '../support/new-host';
import { refusal, run, start } from '../support/program';
import { OPERATOR, person } from '../support/slack';

const patiently = { timeout: 90_000 };

async function running(host, env = {}) {
  const child = start(['start', host.folder], env);
  onTestFinished(() => void child.kill('SIGKILL'));
  // The pipes close only once the proxy and the bot have ended too.
  const both = { child, output: '', code: once(child, 'close').then(([code]) => code) };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (both.output += chunk));
  await vi.waitFor(() => expect(both.output).toContain('connected to Slack'), patiently);
  const pids = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').trim().split(' ');
  const pidOf = (command) =>
    Number(pids.find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(`\0${command}\0`)));
  return Object.assign(both, { proxy: pidOf('proxy'), bot: pidOf('serve') });
}

describe('juju-check start', () => {
  it('answers in Slack after init, and fixes after allow', async () => {
    const host = await readyHost();
    const operator = person(host.slack);
    const first = await running(host);
    await operator.type('model shop');
    await operator.sees('prod:admin/shop');

    host.juju.models.push(model('later', { type: 'iaas', applications: {} }));
    const doctor = await host.run('doctor');
    expect(doctor).toMatchObject({ code: 1, stdout: expect.stringMatching(/^1 problem in/) });
    expect(doctor.stdout).toMatch(
      /The bot cannot read admin\/later\.\n +→ juju grant -c prod juju-check read admin\/later\n/,
    );

    first.child.kill('SIGINT');
    expect(await first.code).toBe(0);
    expect(first.output.match(/(?<="msg":")stop\w+/g)).toEqual(['stopping', 'stopped', 'stopping', 'stopped']);

    expect(await host.run('allow', 'retry-hook', '--model', 'stg-*', '--fixer', OPERATOR, '--yes')).toMatchObject({
      code: 0,
    });
    // On the real clock, a step could land on one of Juju's own retries.
    host.simulation.model('stg-blog').retriesHooks = false;
    host.simulation.failHook('stg-blog', 'web/0', 'install');
    await running(host);
    await operator.type('model stg-blog');
    await operator.click('Retry hook');
    await operator.click('Confirm');
    await vi.waitFor(() => expect(host.simulation.writes).toMatchObject([{ model: 'stg-blog' }]), patiently);
  });

  it("keeps each one's secrets from the other, and leaves nothing running behind it", async () => {
    const host = await readyHost();
    const env = { PASSWORD: host.controller.password, TOKEN: host.slack.botToken };
    host.write('proxy/proxy.yaml', host.read('proxy/proxy.yaml').replace('file:prod.password', 'env:PASSWORD'));
    host.write('juju-check.yaml', host.read('juju-check.yaml').replace('file:slack-bot.token', 'env:TOKEN'));
    const secretsOf = (pid) => readFileSync(`/proc/${pid}/environ`, 'utf8').match(/PASSWORD|TOKEN/g);

    const first = await running(host, env);
    expect([secretsOf(first.proxy), secretsOf(first.bot)]).toEqual([['PASSWORD'], ['TOKEN']]);
    process.kill(first.bot, 'SIGKILL');
    expect(await first.code).toBe(2);

    const second = await running(host, env);
    second.child.kill('SIGKILL');
    await second.code;
    expect(second.output.match(/"stopped"/g)).toHaveLength(2);

    expect(await host.run('start')).toEqual(refusal(/controllers\[0\].password/));
  });

  it('restarts a proxy that dies, and alerts while it will not start', async () => {
    const host = await readyHost();
    const operator = person(host.slack);
    host.write('juju-check.yaml', `${host.read('juju-check.yaml')}\ntiming: { watchSeconds: 1 }\n`);
    const both = await running(host);
    await operator.type('watch *');
    await operator.sees(/watch/i);
    const config = host.read('proxy/proxy.yaml');
    host.write('proxy/proxy.yaml', 'listen: [');
    process.kill(both.proxy, 'SIGKILL');
    await vi.waitFor(() => expect(both.output.match(/will be restarted/g)).toHaveLength(2), patiently);
    await vi.waitFor(() => expect(operator.texts().join()).toMatch(/cannot fully watch/), { timeout: 200_000 });

    host.write('proxy/proxy.yaml', config);
    await vi.waitFor(() => expect(both.output.match(/"listening"/g)).toHaveLength(2), patiently);
    await operator.type('model shop');
    await operator.sees('prod:admin/shop');
    both.child.kill('SIGTERM');
    expect(await both.code).toBe(0);
  }, 300_000);

  it('says to run init first', async () => {
    expect(await run(['start'])).toEqual(refusal(/Run juju-check init --serve first/));
  });
});
