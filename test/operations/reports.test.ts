import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { model, range } from '../../src/sandbox/simulation';
import { signRequest } from '../../src/sandbox/slack/delivery';
import { mentionPayload } from '../../src/sandbox/slack/payloads';
import { startBot } from '../support/bot';
import { fleet } from '../support/fleet';
import { APPROVER, BOT, labelsOf, OPERATOR, OPS, textOf } from '../support/slack';

const blocked = (name, message, more = {}) =>
  model(name, { type: 'iaas', applications: { web: { units: [{ workload: ['blocked', message] }] } }, ...more });

describe('checking a model', () => {
  it('tells the channel what is wrong, why and what to run, verdict first', async () => {
    const { operator, viewer, writes } = await startBot();
    await operator.type('model lma');
    const report = await viewer.sees('stuck in init');
    const text = textOf(report);
    expect(text.split('\n')[0]).toBe('🔴 *microk8s:admin/lma* · Juju 2.8.0 · *1 problem*');
    expect(text).toMatch(/[Cc]ause:[^]*kubectl -n lma delete pod prometheus-operator-0/);
    expect(labelsOf(report)).toEqual([
      'Restart operator',
      'Evidence',
      'Details',
      'Logs',
      'Snooze',
      'Check again',
      'What changed',
    ]);
    expect(writes).toEqual([]);
  });

  it('calls a healthy model healthy, and sees a change on Check again', async () => {
    const { operator, simulation } = await startBot();
    await operator.type('COS');
    expect(operator.last()).toContain('*healthy*');
    simulation.failHook('cos', 'loki/0', 'install');
    await operator.click('Check again');
    expect(operator.last()).toContain('hook failed: "install"');
  });

  it('is not green while a unit is waiting, or while an alarm is hidden', async () => {
    const waiting = model('new', {
      applications: { web: { units: [{ workload: ['waiting', 'starting'], since: 0 }] } },
    });
    const config = { ignore: [{ models: ['app'], check: 'workload-status', reason: 'known' }] };
    const { operator } = await startBot({ ...fleet(['east', waiting, blocked('app', 'odd')]), config });
    await operator.type('new');
    expect(operator.last()).toMatch(/^🟡 .*\*unsettled\*\n.*web/);
    await operator.type('app');
    expect(operator.last()).toMatch(/^⚪ .*\*no other problems · 1 hidden\*/);
  });

  it('says nothing twice', async () => {
    const { operator } = await startBot();
    await operator.type('shop');
    expect(operator.last().match(/is forbidden/g)).toHaveLength(1);
    await operator.type('orders');
    expect(operator.last().match(/worker/g)).toHaveLength(1);
    expect(operator.last()).toMatch(/no primary[^]*[Cc]ause:[^]*Fix:[^]*Avoid:/);
  });

  it('suggests the nearest name to the asker alone', async () => {
    const { operator, viewer } = await startBot();
    await operator.type('model kubernets');
    expect(operator.last()).toContain('Did you mean kubernetes?');
    expect(viewer.texts()).toEqual([]);
  });

  it('asks which of two models is meant, and takes a controller or an owner to tell them apart', async () => {
    const { operator } = await startBot(
      fleet(['east', blocked('app', 'one')], ['west', blocked('app', 'two', { owner: 'ops' })]),
    );
    await operator.type('app');
    expect(labelsOf(await operator.sees('could be 2 models'))).toEqual(['east:admin/app', 'west:ops/app']);
    await operator.click('west:ops/app');
    expect(operator.last()).toContain('two');
    await operator.type('east:app');
    expect(operator.last()).toContain('east:admin/app');
    await operator.type('ops/app');
    expect(operator.last()).toContain('west:ops/app');
  });

  it('finds a model that was made a moment ago', async () => {
    const { operator, simulation } = await startBot();
    await operator.type('models');
    expect(operator.last()).toContain(`${simulation.models.length} models`);
    simulation.controller('web').models.push(model('kiosk', { applications: { cart: {} } }));
    await operator.type('kiosk');
    expect(operator.last()).toContain('*healthy*');
  });

  it("keeps a charm's mentions and links as text", async () => {
    const { operator } = await startBot(fleet(['east', blocked('app', '<!channel> @here <https://evil.example|run>')]));
    await operator.type('app');
    const report = await operator.sees('<!channel> @here');
    expect(JSON.stringify(report)).not.toMatch(/<!channel>|<https/);
    expect(report.text).not.toContain('@here');
  });

  it('pages through more findings than one message holds, and drops none', async () => {
    const applications = Object.fromEntries(
      range(10, 39).map((n) => [`app${n}`, { units: [{ failedHook: 'install' }] }]),
    );
    const { operator } = await startBot(fleet(['east', model('big', { type: 'iaas', applications })]));
    await operator.type('big');
    while (operator.last().includes('[Show more]')) await operator.click('Show more');
    const detailed = operator
      .texts()
      .join()
      .match(/--include app\d+/g);
    expect(detailed).toEqual(range(10, 39).map((n) => `--include app${n}`));
  });

  it('names what could satisfy a missing relation, from the charms', async () => {
    const applications = {
      web: { requires: { database: 'mysql' }, units: [{ workload: ['blocked', 'Missing relations: database'] }] },
      store: { provides: { db: 'mysql' } },
    };
    const { operator } = await startBot(fleet(['east', model('app', { type: 'iaas', applications })]));
    await operator.type('app');
    expect(operator.last()).toContain('juju relate -m east:admin/app web:database store:db');
  });

  it.each([
    ['explain stuck-init', 'Why it matters'],
    ['explain stuck-int', 'I have no check "stuck-int". I can explain `stuck-init`.'],
    ['help', '/juju-check model NAME'],
    ['frobnicate the model', 'I do not know the command'],
  ])('answers %j to the asker alone', async (command, answer) => {
    const { operator } = await startBot(fleet());
    await operator.type(command);
    expect((await operator.sees(answer)).onlyFor).toBe(OPERATOR);
  });
});

describe('evidence', () => {
  const failing = () =>
    model('app', {
      type: 'iaas',
      applications: { web: { units: [{ failedHook: 'install' }] } },
      log: [
        { entity: 'unit-web-0', at: -1000, level: 'ERROR', module: 'unit', message: 'login refused: password=hunter2' },
      ],
    });

  it("shows a failed hook's last errors, with secrets masked", async () => {
    const { operator } = await startBot(fleet(['east', failing()]));
    await operator.type('app');
    await operator.click('Evidence');
    expect(operator.last()).toContain('login refused');
    expect(operator.last()).not.toContain('hunter2');
  });

  it('keeps logs out of Slack unless the configuration allows them', async () => {
    const config = { access: [{ models: ['*'], look: { everyone: true } }] };
    const { operator } = await startBot({ ...fleet(['east', failing()]), config });
    await operator.type('app');
    await operator.click('Evidence');
    expect(operator.last()).toContain('keeps the logs of this model out of Slack');
    expect(operator.texts().join()).not.toContain('login refused');
  });
});

describe('in a thread', () => {
  it('answers a mention there, and keeps its plan there', async () => {
    const { operator } = await startBot();
    const incident = await operator.say('The graphs are gone');
    await operator.say('@juju-check model lma', incident);
    expect((await operator.sees('stuck in init')).thread).toBe(incident.ts);
    await operator.click('Restart operator');
    expect((await operator.sees('[Confirm]')).thread).toBe(incident.ts);
  });

  it.each([
    '@juju-check: model cos',
    `@juju-check model cos cc <@${APPROVER}>`,
    `<@${APPROVER}> have a look. @juju-check cos`,
    `@juju-check <@${APPROVER}> model cos`,
  ])('finds the command in %j', async (text) => {
    const { operator, slack, drain } = await startBot();
    const message = slack.workspace.add({
      user: OPERATOR,
      channel: OPS,
      text: text.replace('@juju-check', `<@${BOT.user}>`),
    });
    const body = JSON.stringify(mentionPayload(slack.workspace, message));
    await slack.sender.deliver(signRequest(slack.signingSecret, 'application/json', body));
    await drain();
    expect(operator.last()).toContain('*healthy*');
  });

  it('puts no private answer in a thread that has no replies, where Slack would not show it', async () => {
    const { operator } = await startBot();
    await operator.say('@juju-check model lmaa');
    expect((await operator.sees('Did you mean lma')).thread).toBeUndefined();
    await operator.checkStatus(await operator.say('lunch at noon?'));
    expect((await operator.sees('not a Juju status')).thread).toBeUndefined();
  });

  it('diagnoses a paste with commands and no buttons, without reading any controller', async () => {
    const { operator } = await startBot(fleet());
    const paste = await operator.say(`\`\`\`${readFileSync('src/sandbox/page/sample-status.txt', 'utf8')}\`\`\``);
    await operator.checkStatus(paste);
    const report = await operator.sees('from the pasted text alone');
    expect(report.thread).toBe(paste.ts);
    expect(textOf(report)).toMatch(/\d problems?[^]*juju /);
    expect(labelsOf(report)).toEqual([]);
  });

  it("reads kubectl's text under a pasted status", async () => {
    const { operator } = await startBot(fleet());
    const text = ['status', 'describe'].map((name) => readFileSync(`test/fixtures/kubectl/${name}.txt`, 'utf8'));
    await operator.checkStatus(await operator.say(`\`\`\`${text.join('')}\`\`\``));
    expect(operator.texts().join()).toMatch(/api: .*memory/);
  });

  it('refuses a paste that is no status, and does not call it healthy', async () => {
    const { operator } = await startBot(fleet());
    await operator.checkStatus(await operator.say('lunch at noon?'));
    expect(operator.messages().at(-1).onlyFor).toBe(OPERATOR);
    expect(operator.last()).toMatch(/^⚠️.*status/);
  });
});
