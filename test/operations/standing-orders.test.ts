import { describe, expect, it } from 'vitest';
import { startBot } from '../support/bot';
import { fleet, site } from '../support/fleet';
import { APPROVER, OPERATOR, OPS, textOf, VIEWER } from '../support/slack';

const access = [
  { models: ['*'], look: { everyone: true }, fix: { users: [OPERATOR, APPROVER] } },
  { models: ['payroll'], look: { users: [OPERATOR] } },
];

async function start(config = {}) {
  const bot = await startBot({ ...fleet(['east', site('shop'), site('payroll')]), config: { access, ...config } });
  const answer = async (person, command) => (await person.type(command), person.last());
  const inbox = (user) => bot.slack.workspace.messages.filter(({ channel }) => channel === user).map(textOf);
  return { ...bot, answer, inbox };
}

describe("another person's standing order", () => {
  it.each([
    ['watch shop <!subteam^S0SRE>', 'unwatch *', 'watch list'],
    ['watch shop <!subteam^S0SRE>', 'watch shop', 'watch list'],
    ['watch SH* <!subteam^S0SRE>', 'watch sh*', 'watch list'],
    ['watch new-* <!subteam^S0SRE>', 'unwatch new-*', 'watch list'],
    ['digest daily 09:00 UTC shop', 'digest off', 'digest list'],
    ['digest daily 09:00 UTC shop', 'digest daily 03:00 UTC shop', 'digest list'],
  ])('"%s" is not changed by "%s" from someone who may only look', async (order, change, list) => {
    const { operator, viewer, answer, inbox } = await start();
    await operator.type(order);
    const before = await answer(operator, list);
    expect(await answer(viewer, change)).toMatch(new RegExp(`is someone else's[^]*Ask <@${OPERATOR}>`));
    expect([await answer(operator, list), inbox(OPERATOR)]).toEqual([before, []]);
  });

  it.each([
    ['watch shop <!subteam^S0SRE>', 'unwatch *', /stopped your watch on east:admin\/shop.*mentioned <!subteam\^S0SRE>/],
    ['watch shop <!subteam^S0SRE>', 'watch shop', /replaced your watch on east:admin\/shop.*mentioned <!subteam/],
    ['digest daily 09:00 UTC shop', 'digest off', /turned off your digest of shop, daily at 09:00 UTC/],
    ['digest daily 09:00 UTC shop', 'digest weekdays 10:00 UTC shop', /replaced your digest of shop, daily at 09:00/],
    ['maintenance shop 1h upgrade', 'maintenance off shop', /ended your maintenance of shop/],
  ])('"%s" is changed by "%s" from a fixer, and its owner is told', async (order, change, told) => {
    const { operator, approver, inbox } = await start();
    await operator.type(order);
    await approver.type(change);
    expect(inbox(OPERATOR)).toEqual([expect.stringMatching(told)]);
    expect(inbox(OPERATOR)[0]).toMatch(new RegExp(`^<@${APPROVER}>[^]*<#${OPS}>`));
  });

  it('is not stopped by a fixer of only some of the models that it shows', async () => {
    const { operator, approver, viewer, answer } = await start();
    await operator.type('watch *');
    expect(await answer(approver, 'unwatch *')).toContain("is someone else's");
    await operator.type('unwatch *');
    await viewer.type('watch *');
    expect(await answer(approver, 'unwatch *')).toContain('stopped the watch');
  });
});

it('lets someone who may only look change an order of their own', async () => {
  const { viewer, answer, inbox } = await start();
  await viewer.type('watch shop');
  expect(await answer(viewer, `watch shop <@${VIEWER}>`)).toContain('I will mention');
  expect(await answer(viewer, 'unwatch shop')).toContain('stopped the watch');
  expect(inbox(VIEWER)).toEqual([]);
});

it('names no model in a list to someone who may not look at it', async () => {
  const { operator, viewer, answer } = await start({
    watches: [{ channel: OPS, models: ['pay*'] }],
    ignore: [{ models: ['shop', 'payroll'], check: 'hook-failed', reason: 'known' }],
  });
  const orders = ['watch payroll', 'watch shop', 'digest daily 09:00 UTC shop payroll', 'maintenance payroll 1h audit'];
  for (const order of orders) await operator.type(order);
  expect(await answer(viewer, 'watch list')).toMatch(
    /east:admin\/shop[^]*2 watches on models that you may not look at/,
  );
  for (const list of ['watch list', 'digest list', 'snoozes', 'maintenance list']) {
    expect(await answer(viewer, list)).not.toContain('pay');
    expect(await answer(operator, list)).toContain('payroll');
  }
  expect(await answer(viewer, 'unwatch payroll')).toContain('I have no watch');
});
