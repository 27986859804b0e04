import { describe, expect, it } from 'vitest';
import { MAX_ALERT_MODELS } from '../../../src/operations/alerts/record';
import { range } from '../../../src/sandbox/simulation';
import { pki, portal } from '../../../src/sandbox/simulation/models/pki';
import { DAY, HOUR, MINUTE } from '../../support/bot';
import { single, site } from '../../support/fleet';
import { APPROVER, labelsOf, OPERATOR, VIEWER } from '../../support/slack';
import { watching } from '../../support/watching';

async function start(config = {}, models = [site('app'), site('wiki')]) {
  const bot = await watching(['watch *'], [['east', ...models]], { config });
  const answer = async (command, person = bot.operator) => (await person.type(command), person.last());
  const alert = () => bot.messages().findLast((message) => labelsOf(message).includes('Acknowledge'));
  return { ...bot, answer, alert };
}

/** `app` fails, is acknowledged, gets a note and is fixed by its button. */
async function fixedByButton() {
  const bot = await start();
  const { operator, approver, looks, fail, alert } = bot;
  fail();
  await looks(2);
  const posted = alert();
  await approver.click('Acknowledge');
  // The test's clock stands still, and two things at one instant have no order.
  await bot.pass(1000);
  await approver.say('@juju-check note The mirror was down, *again*.', posted);
  await operator.click('Retry hook');
  await operator.click('Confirm');
  await bot.pass(MINUTE);
  await looks(2);
  return { ...bot, posted };
}

describe('incidents', () => {
  it('lists open ones and then ended ones, with their causes, times, people, notes and fixes', async () => {
    const { looks, block, answer, live } = await fixedByButton();
    await live(2 * HOUR, HOUR);
    block('wiki');
    await looks(2);
    const [title, open, ended] = (await answer('incidents')).split(/\n(?=🟠|✅)/);
    expect(title).toBe('*1 open incident, and 1 that ended in the last 7 days*');
    expect(open).toMatch(/east:admin\/wiki.*Set the key[^]*Cause unknown:[^]*From <!date.*Open\./);
    expect(ended).toMatch(
      new RegExp(`east:admin/app[^]*install[^]*to <!date.*Cleared\\. Acknowledged by <@${APPROVER}>`),
    );
    expect(ended).toMatch(new RegExp(`🔧 .*by <@${OPERATOR}>: Fixed\\n📝 <@${APPROVER}>: The mirror was down`));
    expect(await answer('incidents app 1h')).toContain('0 open incidents, and 0 that ended in the last 60 minutes');
    expect(await answer('incidents wi*')).toContain('1 open incident, and 0');
  });

  it('records one that was fixed by hand, for 90 days', async () => {
    const { looks, fail, mend, answer, pass } = await start();
    fail();
    await looks(2);
    mend();
    await looks(1);
    await pass(30 * DAY);
    await looks(1);
    expect(await answer('incidents')).toContain('0 that ended');
    expect(await answer('incidents 60d')).toMatch(/down for 10 minutes[^]*no fix from a button/);
    expect(await answer('incidents 91d')).toContain('I keep incidents for 90 days');
  });

  it('keeps the age in a summary near the truth', async () => {
    const { looks, live, fail, answer } = await start();
    fail();
    await looks(2);
    await live(5 * HOUR, HOUR);
    expect(await answer('incidents')).toMatch(/install hook for 4 hours[^]*down for 5 hours/);
  });

  it('shows only what the asker may look at, and says when no model fits', async () => {
    const access = [
      { models: ['*'], look: { everyone: true } },
      { models: ['wiki'], look: { users: [OPERATOR] } },
    ];
    const { looks, fail, answer, viewer, operator, slack } = await start({ access });
    fail('wiki');
    await looks(2);
    expect(await answer('incidents', viewer)).toMatch(/^(?![^]*wiki)\*0 open/);
    expect(await answer('incidents wikki')).toContain('No model fits');
    await answer('incidents');
    await slack.sender.click(VIEWER, operator.messages().at(-1), { block: 1, control: 0 });
    await looks(1);
    expect(viewer.last()).toContain('may not look');
  });

  it('gives an outage one entry, and the rest of a long list on a click', async () => {
    const names = range(0, 11).map((index) => `app-${index}`);
    const { looks, fail, answer, simulation, operator } = await start(
      {},
      names.map((name) => single(name)),
    );
    for (const name of names) fail(name);
    await looks(2);
    await simulation.controller('east').stop();
    await looks(2);
    const first = await answer('incidents');
    await operator.click('Show more');
    expect(first).toContain('13 open incidents');
    expect((first + operator.last()).match(/\[Markdown\]/g)).toHaveLength(13);
    expect(operator.last()).toMatch(/12 models could not be fully watched(?![^]*Show more)/);
  });

  it('gives one as Markdown, with its timeline', async () => {
    const { answer, operator } = await fixedByButton();
    await answer('incidents');
    await operator.click('Markdown');
    expect(operator.last()).toMatch(
      /^```### 🟠 east:admin\/app · web: web\/0 .*install[^]*\*\*Acknowledged by:\*\* Approver/,
    );
    expect(operator.last().match(/(?<=UTC · )\w+ ?\w*/g)).toEqual([
      'Began',
      'Approver acknowledged',
      'Approver noted',
      'Operator confirmed',
      expect.stringContaining('Retry'),
      'Cleared',
    ]);
    expect(operator.last()).toContain('down, \\*again\\*.');
  });

  it('calls no guess the cause, in the cleared alert, the list or the Markdown', async () => {
    const { answer, operator, posts } = await fixedByButton();
    const shown = [posts()[0], await answer('incidents'), (await operator.click('Markdown'), operator.last())];
    expect(shown.map((text) => text.match(/Cause[\w ]*:/g))).toEqual([
      ['Cause unknown:'],
      ['Cause unknown:'],
      ['Cause unknown:', 'Cause unknown:'],
    ]);
  });
});

describe('a note', () => {
  it('is kept days after its alert has ended, with its secrets masked', async () => {
    const { viewer, posted, live, answer } = await fixedByButton();
    await live(2 * DAY, 12 * HOUR);
    await viewer.say('@juju-check note: we set password=hunter2hunter2 on it', posted);
    expect(viewer.last()).toContain('Noted');
    expect(await answer('incidents')).toMatch(/^(?![^]*hunter2)[^]*we set password=/);
  });

  it('is kept whole, past a mention and with its dashes', async () => {
    const { operator, looks, fail, alert, answer } = await start();
    fail();
    await looks(2);
    await operator.say('@juju-check note Asked @Approver to run juju ssh web/0 -- reboot, fyi', alert());
    expect(await answer('incidents')).toContain(`Asked @${APPROVER} to run juju ssh web/0 -- reboot, fyi`);
  });

  it('is refused outside the thread of an alert', async () => {
    const { answer } = await start();
    expect(await answer('note the mirror was down')).toContain('Reply in its thread');
  });
});

describe('a note on an alert about several models', () => {
  const NOTE = 'The payroll export filled the disk';
  const only = (name) => ({
    access: [
      { models: ['*'], look: { everyone: true } },
      { models: [name], look: { users: [OPERATOR] } },
    ],
  });

  /** The last model of the storm is the operator's alone. */
  async function storm() {
    const names = [...range(1, 6).map((index) => `app-${index}`), 'payroll'];
    const bot = await start(
      only('payroll'),
      names.map((name) => single(name)),
    );
    for (const name of names) bot.fail(name);
    await bot.looks(2);
    return { ...bot, names, posted: bot.alert() };
  }

  it('is read only by those who may look at them all, wherever it is repeated', async () => {
    const { operator, viewer, posted, names, answer, mend, fail, looks, live, slack, as } = await storm();
    await operator.say(`@juju-check note ${NOTE}`, posted);
    expect(await answer('incidents app-1')).toContain(NOTE);
    expect(await answer('incidents app-1', viewer)).toMatch(/^(?![^]*payroll)\*1 open/);
    await viewer.click('Markdown');
    expect(viewer.last()).toMatch(/^(?![^]*payroll)[^]*Timeline/);

    for (const name of names) mend(name);
    await live(2 * HOUR, HOUR / 2);
    slack.workspace.channels.set('C0APP', { name: 'app', hasBot: true });
    const [team, elsewhere] = [as(VIEWER, 'C0APP'), as(OPERATOR, 'C0APP')];
    await team.type('watch app-1');
    fail('app-1');
    await looks(3);
    expect(team.last()).toMatch(/^(?![^]*payroll)👀[^]*last happened/);
    expect(operator.last()).toMatch(new RegExp(`^👀[^]*${NOTE}`));
    expect(await answer('app-1', team)).toMatch(/^(?![^]*payroll)[^]*last happened/);
    expect(await answer('app-1', elsewhere)).toContain(NOTE);
  });

  it('counts a model whose incident was over long before', async () => {
    const { operator, viewer, posted, answer, mend, live, looks } = await storm();
    mend('payroll');
    await live(2 * HOUR, HOUR / 2);
    mend('app-2');
    await looks(1);
    await operator.say(`@juju-check note ${NOTE}`, posted);
    expect(await answer('incidents app-1')).toContain(NOTE);
    expect(await answer('incidents app-1', viewer)).not.toContain(NOTE);
  });

  it('counts a model that the fault holds up', async () => {
    const { operator, viewer, looks, alert, answer } = await start(only('portal'), [pki(), portal()]);
    await looks(2);
    await operator.say(`@juju-check note ${NOTE}`, alert());
    expect(await answer('incidents pki')).toContain(NOTE);
    expect(await answer('incidents pki', viewer)).not.toContain(NOTE);
  });

  it("stays in the alert's channel where they are too many to list", async () => {
    const models = range(0, MAX_ALERT_MODELS).map((index) => single(`app-${index}`));
    const { operator, simulation, looks, alert, answer, slack, as } = await start(
      { access: [{ models: ['*'], look: { everyone: true } }] },
      models,
    );
    await simulation.controller('east').stop();
    await looks(2);
    await operator.say(`@juju-check note ${NOTE}`, alert());
    slack.workspace.channels.set('C0APP', { name: 'app', hasBot: true });
    expect(await answer('incidents app-1')).toContain(NOTE);
    expect(await answer('incidents app-1', as(OPERATOR, 'C0APP'))).toMatch(/^(?![^]*payroll)\*1 open/);
  });
});

it('says in a report and in an alert when the same thing last happened, and how it ended', async () => {
  const { live, looks, fail, answer, posts } = await fixedByButton();
  await live(3 * HOUR, HOUR);
  fail();
  fail('wiki');
  const lastTime = /last happened until <!date.*for 1\d minutes\. It was fixed by: Retry.*Note: The mirror was down/;
  expect(await answer('app')).toMatch(lastTime);
  expect(await answer('wiki')).not.toContain('last happened');
  await looks(2);
  expect(posts().findLast((text) => text.startsWith('👀 *east:admin/app'))).toMatch(lastTime);
});

it("gives an alert Logs where they may be shown, and What changed back to the incident's start", async () => {
  const access = [
    { models: ['*'], look: { everyone: true } },
    { models: ['app'], logs: true },
  ];
  const { looks, fail, alert, operator, pass } = await start({ access });
  fail('wiki');
  await looks(2);
  expect(labelsOf(alert())).not.toContain('Logs');
  fail();
  await looks(2);
  expect(labelsOf(alert())).toContain('Logs');
  await pass(5 * HOUR);
  await operator.click('What changed', alert());
  expect(operator.last()).toMatch(/last 5 hours[^]*install/);
});
