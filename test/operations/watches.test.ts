import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE, startBot } from '../support/bot';
import { fleet, site } from '../support/fleet';
import { OPS, textOf } from '../support/slack';

async function watching() {
  const config = { timing: { watchSeconds: 300 } };
  const proxy = { limits: { probeWaitMs: 30_000 } };
  const bot = await startBot({
    ...fleet(['east', site('app')]),
    config,
    proxy,
    repeat: ({ type }) => type === 'watch-model',
  });
  await bot.operator.type('watch app');
  await bot.pass(5 * MINUTE);
  const before = bot.viewer.messages().length;
  return {
    ...bot,
    looks: (count) => bot.live(count * 5 * MINUTE),
    posts: () => bot.viewer.messages().slice(before).map(textOf),
    fail: () => bot.simulation.failHook('app', 'web/0', 'install'),
    mend: () => (bot.simulation.unit('app', 'web/0').failure = undefined),
  };
}

describe('a watch', () => {
  it('says nothing of a fault that lasts one look', async () => {
    const { looks, posts, fail, mend } = await watching();
    for (const change of [fail, mend, fail, mend]) {
      change();
      await looks(1);
    }
    expect(posts()).toEqual([]);
  });

  it('posts a fault once it has lasted two looks, and edits that message when it clears', async () => {
    const { looks, posts, fail, mend } = await watching();
    fail();
    await looks(2);
    expect(posts()).toEqual([expect.stringMatching(/east:admin\/app[^]*hook[^]*\[Retry hook\]/)]);
    await looks(4);
    mend();
    await looks(1);
    expect(posts()).toEqual([expect.stringMatching(/^✅ \*Cleared\*[^]*Lasted 30 minutes/)]);
  });

  it("loses neither message to Slack's rate limit", async () => {
    const { looks, posts, fail, mend, slack } = await watching();
    slack.failNext('chat.postMessage', { status: 429 });
    slack.failNext('chat.update', { status: 429 });
    fail();
    await looks(3);
    mend();
    await looks(2);
    expect(posts()).toEqual([expect.stringContaining('Cleared')]);
  });

  it('says when it cannot look, and clears nothing meanwhile', async () => {
    const { looks, posts, fail, simulation } = await watching();
    fail();
    await looks(2);
    await simulation.controller('east').stop();
    await looks(3);
    expect(posts()).toEqual([expect.stringContaining('[Retry hook]'), expect.stringContaining('I cannot fully watch')]);
  });

  it('is quiet during maintenance', async () => {
    const { live, posts, fail, operator } = await watching();
    await operator.type('maintenance app 2h upgrade');
    fail();
    await live(HOUR);
    expect(posts()).toEqual([expect.stringContaining('in maintenance until')]);
  });

  it.each([
    ['on unwatch', ({ operator }) => operator.type('unwatch app')],
    ['when the channel becomes shared', ({ slack }) => (slack.workspace.channels.get(OPS).externallyShared = true)],
  ])('stops %s', async (_, stop) => {
    const bot = await watching();
    await bot.operator.type('watch list');
    expect(bot.operator.last()).toContain('east:admin/app');
    await stop(bot);
    bot.fail();
    await bot.looks(3);
    expect(bot.posts().join()).not.toContain('hook');
    await bot.operator.type('watch list');
    expect(bot.operator.last()).toContain('I watch no model');
  });
});
