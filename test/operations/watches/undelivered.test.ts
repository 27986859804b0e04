import { describe, expect, it } from 'vitest';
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
