import { describe, expect, it } from 'vitest';
import { range } from '../../../src/sandbox/simulation';
import { site } from '../../support/fleet';
import { APPROVER, OPERATOR, OPS, textOf, VIEWER } from '../../support/slack';
import { like, watching } from '../../support/watching';

async function start(commands, config = {}) {
  const counted = [];
  const metrics = { record: (name) => counted.push(name) };
  const bot = await watching(commands, [['east', site('app'), site('payroll')]], { config, metrics });
  const { workspace } = bot.slack;
  workspace.channels.set('C0OTHER', { name: 'other', hasBot: true });
  const elsewhere = bot.as(OPERATOR, 'C0OTHER');
  return {
    ...bot,
    counted,
    ops: workspace.channels.get(OPS),
    inbox: (user) => workspace.messages.filter(({ channel }) => channel === user).map(textOf),
    doctor: async () => (await elsewhere.type('doctor'), elsewhere.last()),
  };
}

describe('an alert that its channel will not take', () => {
  it.each([
    ['is archived', { archived: true }, 'is_archived'],
    ['is private, and has removed the bot', { private: true, hasBot: false }, 'cannot see the channel'],
  ])('goes to its owner, is counted and shows in doctor, when the channel %s', async (_, change, reason) => {
    const { looks, fail, mend, ops, inbox, counted, doctor } = await start(['watch app']);
    Object.assign(ops, change);
    fail();
    await looks(4);
    expect(inbox(OPERATOR)).toEqual(like(new RegExp(`^(?![^]*Acknowledge)[^]*install[^]*cannot post in <#${OPS}>`)));
    expect(counted).toContain('AlertsUndelivered');
    expect(await doctor()).toMatch(new RegExp(`🔴 .*Alerts have not reached ${OPS} for .*${reason}`));
    mend();
    await looks(1);
    expect(inbox(OPERATOR)).toEqual(like(/^✅ \*Cleared/, /Cleared/));
  });

  it('is posted there once it will, and doctor then says no more of it', async () => {
    const { looks, fail, ops, posts, doctor } = await start(['watch app']);
    ops.archived = true;
    fail();
    await looks(3);
    ops.archived = false;
    await looks(1);
    expect(posts()).toEqual(like(/\[Acknowledge\]/));
    expect(await doctor()).not.toContain('not reached');
  });

  it('goes to the contacts for a watch of the configuration, with only what each may look at', async () => {
    const access = [
      { models: ['*'], look: { everyone: true } },
      { models: ['payroll'], look: { users: [APPROVER] } },
    ];
    const { looks, fail, ops, inbox } = await start([], { access, watches: [{ channel: OPS }] });
    ops.archived = true;
    fail('payroll');
    await looks(2);
    expect([inbox(APPROVER), inbox(OPERATOR)]).toEqual([like(/payroll/), []]);
  });
});

it('loses only its own watch to a deleted user group, and leaves the alerts of that as they are', async () => {
  const access = [
    { models: ['app'], look: { everyone: true } },
    { models: ['payroll'], look: { groups: ['S0HR'] } },
  ];
  const { looks, fail, posts, slack, viewer, inbox, doctor } = await start([], { access });
  slack.workspace.groups.set('S0HR', [VIEWER]);
  await viewer.type('watch payroll');
  await viewer.type('watch app');
  fail('payroll');
  await looks(3);
  slack.workspace.groups.delete('S0HR');
  fail('app');
  await looks(3);
  expect(posts().slice(4)).toEqual(like(/^👀.*payroll/, /^👀.*app/));
  expect(inbox(VIEWER)).toEqual(like(/Your watch on east:admin\/payroll is not alerting.*no_such_subteam/));
  slack.workspace.groups.set('S0HR', [VIEWER]);
  expect(await doctor()).toMatch(/^(?![^]*payroll)[^]*The alerts of one watch have not reached/);
  await looks(1);
  expect(await doctor()).not.toContain('not reached');
});

describe('a storm with a model whose user group is deleted', () => {
  const names = (prefix) => range(1, 6).map((index) => `${prefix}-${index}`);

  async function stormOf(broken, how = 'block') {
    const access = [
      { models: ['*'], look: { everyone: true } },
      { models: ['pay-*'], look: { groups: ['S0HR'] } },
    ];
    const models = [...names('pay'), ...names('app')].map((name) => site(name));
    const bot = await watching([], [['east', ...models]], { config: { access } });
    bot.slack.workspace.groups.set('S0HR', [VIEWER]);
    await bot.viewer.type('watch *');
    await bot.looks(1);
    for (const name of broken) bot[how](name);
    await bot.looks(2);
    bot.slack.workspace.groups.delete('S0HR');
    return bot;
  }

  it('does not swallow the next storm', async () => {
    const { looks, fail, posts } = await stormOf(names('pay'));
    for (const name of names('app')) fail(name);
    await looks(2);
    expect(posts().slice(2)).toEqual(like(/6 problems.*\n.*pay-1/, /6 problems.*\n.*app-1/));
  });

  it('is not cleared by the end of its other faults', async () => {
    const { looks, mend, posts } = await stormOf(['pay-1', ...names('app')], 'fail');
    for (const name of names('app')) mend(name);
    await looks(2);
    expect(posts().slice(2)).toEqual(like(/7 problems[^]*Acknowledge/));
  });

  it('goes on telling of its other models', async () => {
    const { looks, block, replies } = await stormOf(['pay-1', ...names('app')]);
    block('app-1', 'web/1');
    await looks(2);
    expect(replies()).toEqual(like(/Worse.*app-1/));
  });
});

it("leaves an owner's alert open while Slack will not list a user group", async () => {
  const access = [{ models: ['*'], look: { groups: ['S0HR'] } }];
  const { looks, fail, slack, ops, operator, inbox } = await start([], { access });
  slack.workspace.groups.set('S0HR', [OPERATOR]);
  await operator.type('watch app');
  ops.archived = true;
  fail();
  await looks(3);
  slack.failNext('usergroups.users.list', { status: 503 }, 100);
  await looks(1);
  expect(inbox(OPERATOR)).toEqual(like(/^👀.*app/));
});

it('tells the owner of a maintenance window that a deleted user group keeps from its report', async () => {
  const access = [{ models: ['*'], look: { groups: ['S0HR'] } }];
  const { looks, slack, viewer, inbox } = await start([], { access });
  slack.workspace.groups.set('S0HR', [VIEWER]);
  await viewer.type('maintenance payroll 10m upgrade');
  slack.workspace.groups.delete('S0HR');
  await looks(4);
  expect(inbox(VIEWER)).toEqual(like(/maintenance of payroll is over.*no_such_subteam/));
});

it('tells the owner of a digest that a deleted user group stops, and lets the others in its channel be changed', async () => {
  const access = [
    { models: ['app'], look: { everyone: true } },
    { models: ['payroll'], look: { groups: ['S0HR'] } },
  ];
  const { looks, slack, viewer, operator, inbox } = await start([], { access });
  slack.workspace.groups.set('S0HR', [VIEWER]);
  for (const order of ['watch payroll', 'digest daily 08:15 UTC payroll']) await viewer.type(order);
  await operator.type('watch app');
  slack.workspace.groups.delete('S0HR');
  await looks(4);
  expect(inbox(VIEWER)).toContainEqual(expect.stringMatching(/cannot post your digest.*no_such_subteam/));
  await operator.type('unwatch app');
  expect(operator.last()).toContain('stopped the watch');
});
