import { describe, expect, it } from 'vitest';
import { HOUR } from '../../support/bot';
import { single, site } from '../../support/fleet';
import { APPROVER, OPS, VIEWER } from '../../support/slack';
import { like, watching } from '../../support/watching';

const start = (command = 'watch app', app = site('app')) => watching([command], [['east', app]]);

describe('an alert', () => {
  it('is posted once a fault has lasted two looks, and its thread says when it worsens and clears', async () => {
    const { looks, posts, replies, fail, mend } = await start();
    fail();
    await looks(1);
    expect(posts()).toEqual([]);
    await looks(1);
    expect(posts()).toEqual(like(/east:admin\/app[^]*hook[^]*\[Retry hook\][^]*\[Acknowledge\]/));
    fail('app', 'web/1');
    await looks(1);
    expect([posts(), replies()]).toEqual([like(/2 failed hooks/), like(/^📈 \*Worse\*.*2 failed hooks/)]);
    mend();
    mend('app', 'web/1');
    await looks(4);
    expect(posts()).toEqual(like(/^✅ \*Cleared\*[^]*Lasted 15 minutes/));
    expect(replies()).toEqual(like(/Worse/, /^✅ \*Cleared\*/));
  });

  it('does not say worse again of a count that goes down and back up', async () => {
    const { looks, replies, fail, mend, operator } = await start();
    fail();
    await looks(2);
    await operator.click('Acknowledge');
    for (const change of [fail, mend, fail, mend, fail]) {
      change('app', 'web/1');
      await looks(1);
    }
    expect(replies()).toEqual(like(/Worse/));
  });

  it('mentions for what is critical, and for a warning only if told to', async () => {
    const { looks, posts, fail, block, messages } = await watching(
      [`watch a* <@${APPROVER}>`, 'watch blog <!subteam^S0SRE> warnings'],
      [['east', single('app'), site('api'), site('blog')]],
    );
    fail('app');
    block('api');
    block('blog');
    await looks(2);
    const headings = posts().map((text) => text.split('\n')[0]);
    expect(headings.sort()).toEqual([
      '👀 *east:admin/api*',
      `👀 *east:admin/app* · <@${APPROVER}>`,
      '👀 *east:admin/blog* · <!subteam^S0SRE>',
    ]);
    expect(messages()[0].text).toContain(`<@${APPROVER}>`);
  });

  it('is raised once more if it is critical and nobody has acknowledged it', async () => {
    const { looks, replies, fail, block } = await watching(
      [`watch * <@${APPROVER}>`],
      [['east', single('app'), site('api')]],
    );
    fail('app');
    block('api');
    await looks(4);
    expect(replies()).toEqual([]);
    await looks(8);
    expect(replies()).toEqual(
      like(new RegExp(`Nobody has acknowledged this in 15 minutes.*east:admin/app.*<@${APPROVER}>`)),
    );
  });

  it('shows who has acknowledged it, and is then not raised', async () => {
    const { looks, posts, replies, fail, mend, viewer, approver, messages } = await start('watch app', single('app'));
    fail();
    await looks(2);
    const [unclaimed] = messages();
    await viewer.click('Acknowledge');
    expect(posts()[0]).toContain(`Acknowledged by <@${VIEWER}>`);
    expect(posts()[0]).not.toContain('[Acknowledge]');
    await approver.click('Acknowledge', unclaimed);
    expect(approver.last()).toBe(`<@${VIEWER}> already has this alert.`);
    await looks(6);
    expect(replies()).toEqual([]);
    mend();
    await looks(1);
    expect(posts()).toEqual(like(new RegExp(`Cleared[^]*Acknowledged by <@${VIEWER}>`)));
    await approver.click('Acknowledge', unclaimed);
    expect(approver.last()).toContain('no longer open');
  });

  it('is one alert, marked as flapping, for a fault that comes and goes', async () => {
    const { looks, posts, replies, block, simulation, live } = await start();
    const unblock = () => (simulation.unit('app', 'web/0').workload = { value: 'active', message: '', since: -HOUR });
    block();
    await looks(1);
    for (const change of [block, unblock, block, unblock, block, unblock, unblock, block]) {
      change();
      await looks(1);
    }
    expect([posts(), replies()]).toEqual([like(/flapping[^]*Set the key/), like(/Cleared/, /Back again/)]);
    unblock();
    await looks(3);
    expect([posts(), replies()]).toEqual([like(/^✅/), like(/Cleared/, /Back again/, /Cleared/)]);

    await live(HOUR + HOUR / 4);
    block();
    await looks(2);
    expect(posts()).toEqual(like(/^✅/, /^(?![^]*flapping)👀/));
  });

  it('is posted for a fault that never lasts two looks only when it comes a third time', async () => {
    const { looks, posts, fail, mend } = await start();
    for (const change of [fail, mend, fail, mend, fail]) {
      expect(posts()).toEqual([]);
      change();
      await looks(1);
    }
    expect(posts()).toEqual(like(/flapping/));
  });

  it("loses no message to Slack's rate limit", async () => {
    const { looks, posts, replies, fail, mend, slack } = await start();
    slack.failNext('chat.postMessage', { status: 429 });
    fail();
    await looks(3);
    slack.failNext('chat.update', { status: 429 });
    slack.failNext('chat.postMessage', { status: 429 });
    mend();
    await looks(4);
    expect([posts(), replies()]).toEqual([like(/Cleared/), like(/Cleared/)]);
  });

  it('is posted again if its message is deleted while the fault lasts', async () => {
    const { looks, posts, fail, slack } = await start();
    fail();
    await looks(2);
    slack.workspace.messages = slack.workspace.messages.slice(0, -1);
    fail('app', 'web/1');
    await looks(2);
    expect(posts()).toEqual(like(/2 failed hooks/));
  });

  it('is quiet while it is snoozed, and is neither cleared nor raised', async () => {
    const { looks, posts, replies, fail, operator } = await start('watch app', single('app'));
    fail();
    await looks(2);
    await operator.click('Snooze');
    await operator.click('For a day');
    await looks(6);
    expect([posts(), replies()]).toEqual([like(/^💤 \*Quiet\*/, /snoozed/), []]);
  });

  it('waits for the end of maintenance', async () => {
    const { live, posts, fail, operator } = await start();
    await operator.type('maintenance app 1h upgrade');
    fail();
    await live(HOUR);
    expect(posts()).toEqual(like(/in maintenance until/));
    await live(HOUR / 6);
    expect(posts().at(-1)).toContain('[Acknowledge]');
  });

  it('is never lost, wherever the worker is killed', async () => {
    const bot = await watching(['watch app'], [['east', site('app')]], {
      repeat: undefined,
      config: { timing: { watchSeconds: 300, flapSeconds: 1 } },
    });
    for (let moment = 0, killed = true; killed; moment += 3) {
      const before = bot.posts().length;
      bot.fail();
      await bot.looks(1);
      await bot.tick();
      bot.killAt(moment);
      await bot.pass(5 * 60_000);
      killed = bot.hasKilled();
      bot.killAt(Infinity);
      await bot.looks(1);
      expect([1, 2], `killed at ${moment}`).toContain(bot.posts().length - before);
      bot.mend();
      await bot.looks(2);
      expect(bot.posts().at(-1), `killed at ${moment}`).toContain('Cleared');
    }
  }, 300_000);
});

describe('a watch', () => {
  it.each([
    ['on unwatch', ({ operator }) => operator.type('unwatch app')],
    ['when the channel becomes shared', ({ slack }) => (slack.workspace.channels.get(OPS).externallyShared = true)],
  ])('stops %s, and says so on its open alert', async (_, stop) => {
    const bot = await start();
    await bot.operator.type('watch list');
    expect(bot.operator.last()).toContain('east:admin/app');
    bot.block();
    await bot.looks(2);
    await stop(bot);
    bot.fail('app', 'web/1');
    await bot.looks(3);
    expect(bot.posts()[0]).toContain('No longer watched');
    expect(bot.posts().join()).not.toContain('hook');
    await bot.operator.type('watch list');
    expect(bot.operator.last()).toContain('I watch no model');
    await bot.tick();
    expect(bot.queue.pending()).toEqual([]);
  });
});
