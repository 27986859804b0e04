// What people write to the bot when they are not writing a command.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { model } from '../../src/sandbox/simulation';
import { MAX_FILE_BYTES } from '../../src/slack/files';
import { tarOf } from '../support/archives';
import { MINUTE, startBot } from '../support/bot';
import { fleet } from '../support/fleet';
import { APPROVER, labelsOf, OPERATOR, OPS, textOf } from '../support/slack';

const TABLE = readFileSync('src/sandbox/page/sample-status.txt', 'utf8').replaceAll('```', '').trim();
const JSON_STATUS = JSON.stringify({
  model: { name: 'prod', type: 'iaas', version: '3.6.9' },
  machines: {},
  applications: {
    postgresql: {
      charm: 'postgresql',
      'application-status': { current: 'error' },
      units: {
        'postgresql/0': {
          'workload-status': { current: 'error', message: 'hook failed: "config-changed"' },
          'juju-status': { current: 'idle' },
        },
      },
    },
  },
});
const YAML_STATUS = stringify(JSON.parse(JSON_STATUS));
const DIAGNOSIS = /config-changed[^]*postgresql\/0[^]*from the pasted text alone/;

const named = (...names) => fleet(['east', ...names.map((name) => model(name, { applications: { web: {} } }))]);

describe('a pasted status', () => {
  it('is diagnosed in the thread of the mention that holds it', async () => {
    const { operator } = await startBot(fleet());
    for (const text of [
      `@juju-check ${TABLE}`,
      `@juju-check\n${TABLE}`,
      `@juju-check any idea why? ${TABLE}`,
      `@juju-check all of this is red \`\`\`${TABLE}\`\`\``,
      `@juju-check check this cc @Approver\n\`\`\`\n${TABLE}\n\`\`\``,
      `\`\`\`${TABLE}\`\`\` what do you make of it, @juju-check?`,
      `\`\`\`${TABLE}\`\`\` @juju-check explain this`,
      `@juju-check Hi all.\nFrom prod: ${TABLE}`,
      `@juju-check from CI \`\`\`${TABLE.replace(/^/gm, '2026-03-02T08:00:00.1Z ')}\`\`\``,
      `@juju-check ${JSON_STATUS}`,
      `@juju-check ${YAML_STATUS}`,
      `@juju-check ${YAML_STATUS.replace(/^/gm, '  ')}`,
      `@juju-check status of prod: ${JSON_STATUS}`,
    ]) {
      const paste = await operator.say(text);
      const answer = operator.messages().at(-1);
      expect([text, textOf(answer), answer.thread]).toEqual([text, expect.stringMatching(DIAGNOSIS), paste.ts]);
    }
  });

  it('is diagnosed after the slash command, but not in front of another organisation', async () => {
    const { operator, viewer, slack, as } = await startBot(fleet());
    await operator.type(`what is wrong here\n${TABLE}`);
    expect(viewer.last()).toMatch(DIAGNOSIS);
    slack.workspace.channels.set('C0SHARED', { name: 'shared', hasBot: true, externallyShared: true });
    const inShared = as(OPERATOR, 'C0SHARED');
    await inShared.type(TABLE);
    expect((await inShared.sees(DIAGNOSIS)).onlyFor).toBe(OPERATOR);
  });

  it('does not take the place of a command that follows it', async () => {
    const { operator } = await startBot(named('app'));
    await operator.say(`\`\`\`${TABLE}\`\`\` that was an hour ago. @juju-check model app`);
    expect(operator.last()).toContain('east:admin/app');
  });

  it('is never green when Slack has cut it', async () => {
    const { operator } = await startBot(fleet());
    const rows = Array.from({ length: 1500 }, (_, n) => `web/${n}  active    idle   ${n}        10.0.0.1`);
    const long = ['Unit   Workload  Agent  Machine  Public address  Ports  Message', ...rows].join('\n');
    await operator.checkStatus(await operator.say(long));
    expect(operator.last()).toMatch(/^⚪[^]*Slack cuts a message at 40,000 characters/);
    await operator.checkStatus(await operator.say(JSON_STATUS.replace('hook failed', 'x'.repeat(40_000))));
    expect(operator.last()).toMatch(/^⚠️ Slack cuts a message at 40,000 characters/);
  });

  it('in another message is not read, and the bot says how to have it read', async () => {
    const { operator } = await startBot(fleet());
    const paste = await operator.say(TABLE);
    for (const text of ['check this', 'can you look at the status above?', 'this']) {
      await operator.say(`@juju-check ${text}`, paste);
      const answer = operator.messages().at(-1);
      expect([textOf(answer), answer.thread]).toEqual([expect.stringContaining('"Check this status"'), paste.ts]);
    }
  });
});

describe('a status in a snippet', () => {
  const picture = { content: 'PNG', mimetype: 'image/png' };

  it('is read from the shortcut and from a mention, whatever else is attached', async () => {
    const { operator } = await startBot(named('app'));
    await operator.checkStatus(await operator.share('', { content: Buffer.from(`\uFEFF${TABLE}`, 'utf16le') }));
    expect(operator.last()).toMatch(DIAGNOSIS);
    const shared = await operator.share(
      '@juju-check thoughts?',
      picture,
      { content: 'a log' },
      { content: JSON_STATUS },
    );
    expect(operator.messages().at(-1).thread).toBe(shared.ts);
    expect(operator.last()).toMatch(DIAGNOSIS);
    await operator.share('@juju-check app', { content: 'a log' });
    expect(operator.last()).toContain('east:admin/app');
  });

  it('is read from an archive, with the other models named', async () => {
    const { operator } = await startBot(named('app'));
    const calm =
      'Model  Controller  Cloud/Region  Version\ncalm   east        maas          3.6.4\n\nModel "calm" is empty.\n';
    const content = await tarOf({ 'dump/status.txt': TABLE, 'dump/calm.txt': calm, 'dump/notes': 'lunch' }, 'gzip');
    await operator.share('@juju-check', { content, name: 'dump.tar.gz', mimetype: 'application/gzip' });
    expect(operator.last()).toMatch(DIAGNOSIS);
    expect(operator.last()).toMatch(/Other models here: calm.*Used 2 of 3 files/);
  });

  it('gets the reason when it cannot be read', async () => {
    const { operator, slack, as } = await startBot(fleet());
    const answerTo = async (file, who = operator) => {
      await who.checkStatus(await who.share('', file));
      return who.last();
    };
    expect(await answerTo(picture)).toContain('cannot read a picture');
    expect(await answerTo({ content: 'lunch at noon?' })).toContain('not a Juju status');
    expect(await answerTo({ content: Buffer.alloc(MAX_FILE_BYTES + 1) })).toContain('over the limit of 8 MB');
    slack.workspace.channels.set('C0OTHER', { name: 'other', hasBot: false });
    expect(await answerTo({ content: TABLE }, as(OPERATOR, 'C0OTHER'))).toContain('Invite me');
    const signIn = `${slack.workspace.origin}/files-pri/T0SANDBOX/F0GONE`;
    expect(await answerTo({ content: TABLE, externalUrl: signIn })).toContain('would not hand it over');
    slack.workspace.scopes = slack.workspace.scopes.filter((scope) => scope !== 'files:read');
    expect(await answerTo({ content: TABLE })).toMatch(/lacks the scope files:read.*reinstall.*juju-check file/);
  });

  it("is not fetched from any host but Slack's", async () => {
    const [{ operator }, other] = await Promise.all([startBot(fleet()), startBot(fleet())]);
    const externalUrl = `${other.slack.workspace.origin}/signin`;
    await operator.checkStatus(await operator.share('', { content: TABLE, externalUrl }));
    expect(operator.last()).toContain('kept outside Slack');
  });
});

describe('words that are no command', () => {
  it('get the report of the one model that they name', async () => {
    const { operator } = await startBot(named('lma', 'cos'));
    for (const text of [
      '/juju-check model lma',
      'can you check model lma please',
      'is lma ok?',
      'check whether east:lma is still down',
      'restart lma',
      'how is lma',
      "can you find out what's wrong with lma",
      'show me lma',
      'show everything about lma',
      'all good in lma?',
      'show problems in lma',
      'explain why lma is broken',
      'explain lma',
      'help me with lma',
      'all of lma is down',
      'is web in lma still up?',
      'why did the refresh of lma fail',
      'lma is acting strangely',
      'is lma fine after the reboot?',
      'check if lma is ok',
    ]) {
      const before = operator.texts().length;
      await operator.say(`@juju-check ${text}`);
      expect([text, operator.texts().slice(before)]).toEqual([text, [expect.stringContaining('*east:admin/lma*')]]);
    }
    await operator.type('are lma and cos down');
    expect(labelsOf(await operator.sees('Which model'))).toEqual(['east:admin/cos', 'east:admin/lma']);
    await operator.type('is * down / up');
    expect(operator.last()).toContain('names no model');
  });

  it('get no light where a report would not answer them', async () => {
    const { operator } = await startBot(named('cos'));
    for (const text of [
      'does cos have backups?',
      'is cos backed up',
      'is cos up to date?',
      'is cos highly available',
      'will cos go down tonight?',
      'what breaks if the switch under cos dies',
      'how many units does cos have',
      'who owns cos',
      'how do I back up cos',
      'does cos use TLS?',
      'ok to delete cos?',
    ]) {
      await operator.type(text);
      expect([text, operator.last()]).toEqual([text, expect.stringMatching(/^⚠️ I cannot answer that[^🟢]*$/u)]);
    }
  });

  it('do not tell of a model that the asker may not see', async () => {
    const config = { access: [{ models: ['cos'], look: { channels: [OPS] } }] };
    const { operator } = await startBot({ ...named('lma', 'cos', 'doctors'), config });
    await operator.type('is lma ok?');
    expect(operator.last()).toContain('names no model');
    await operator.type('docter');
    expect(operator.last()).not.toContain('doctors');
  });

  it('get the nearest command, or how to do what they name', async () => {
    const { operator } = await startBot(named('watcher', 'mute', 'shop'));
    for (const [text, answer] of [
      ['histroy', /Did you mean "history"\?[^]*history \[MODEL\]/],
      ['wacther', /Did you mean watcher\?/],
      ['watche', /"watch", or the model watcher\?[^]*\[east:admin\/watcher\]/],
      ['modle shop', /Did you mean "model"\?[^]*\[model shop\]/],
      ['shwo shop db', /Did you mean "show"\?[^]*show MODEL NAME/],
      ['shop is down', /\*east:admin\/shop\*/],
      ['mute is down', /\*east:admin\/mute\*/],
      ['snooze', /press Snooze/],
      ['snooze lma 2h', /press Snooze/],
      ['mute', /east:admin\/mute/],
    ]) {
      await operator.type(text);
      expect(operator.last()).toMatch(answer);
    }
  });
});

it('explains one command, with its forms and examples', async () => {
  const { operator } = await startBot(fleet());
  await operator.type('help digest');
  expect(operator.last()).toMatch(/digest weekdays 09:00[^]*digest off[^]*For example/);
  expect(operator.last()).not.toContain('maintenance');
});

describe('the button under a slip', () => {
  it('watches the model that was meant, with the mention', async () => {
    const { operator } = await startBot(named('cos'));
    await operator.type(`watch coss <@${APPROVER}|approver> warnings`);
    await operator.click('east:admin/cos');
    await operator.type('watch list');
    expect(operator.last()).toMatch(new RegExp(`east:admin/cos.*<@${APPROVER}>.*warning`, 's'));
  });

  it('runs the command that was meant, with its arguments', async () => {
    const { operator } = await startBot(named('lma'));
    await operator.type('histroy lma');
    await operator.click('history lma');
    expect((await operator.sees('No fix has been proposed')).onlyFor).toBe(OPERATOR);
  });
});

it('watches each of a list of models', async () => {
  const { operator } = await startBot(named('a', 'b'));
  await operator.type('watch a,b');
  await operator.type('watch list');
  expect(operator.last()).toMatch(/east:admin\/a[^]*east:admin\/b/);
});

it("asks which maintenance to end when one is another person's", async () => {
  const { operator, approver } = await startBot(named('a', 'b'));
  await operator.type('maintenance a 1h disks');
  await approver.type('maintenance b 2h kernel');
  await operator.type('maintenance off');
  await operator.click('End a');
  await operator.type('maintenance list');
  expect(operator.last()).toContain('kernel');
  expect(operator.last()).not.toContain('disks');
});

describe('a list that is cut short', () => {
  async function pagesOf({ operator: person, pass }, command) {
    await person.type(command);
    await pass(MINUTE);
    const pages = [person.last()];
    while (pages.at(-1).includes('[Show more]')) {
      await person.click('Show more');
      pages.push(person.last());
    }
    expect(pages.length).toBeGreaterThan(1);
    return pages.join('\n');
  }

  it.each(['history', 'history lma'])('of %s goes on to the first plan', async (command) => {
    const bot = await startBot();
    const { operator, pass } = bot;
    await operator.type('lma');
    for (let plan = 0; plan < 17; plan++) {
      await operator.click('Restart operator');
      await operator.click('Cancel');
      await pass(MINUTE);
    }
    expect((await pagesOf(bot, command)).match(/admin\/lma/g)).toHaveLength(17);
  });

  it.each([
    ['all', 36],
    ['models', 60],
  ])('of %s goes on to the last model', async (command, length) => {
    const letters = (number) => [...String(number)].map((digit) => 'abcdefghij'[digit]).join('');
    const models = Array.from({ length }, (_, n) =>
      model(`m${n}-${'x'.repeat(110)}`, {
        applications: { web: { units: [{ workload: ['blocked', `${letters(n)} ${'odd '.repeat(40)}`] }] } },
      }),
    );
    const bot = await startBot(fleet(['east', ...models]));
    expect(new Set((await pagesOf(bot, command)).match(/m\d+-x/g)).size).toBe(length);
  });
});
