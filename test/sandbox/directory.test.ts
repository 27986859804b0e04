import { expect, it } from 'vitest';
import { MINUTE, startBot } from '../support/bot';

async function refusing(error: string) {
  const bot = await startBot();
  for (const method of ['users.info', 'conversations.info']) bot.slack.failNext(method, { error }, Infinity);
  return bot;
}

it('works with a Slack that knows only how to post', async () => {
  const { operator, viewer, pass } = await refusing('unknown_method');
  await operator.say('@juju-check model blog');
  await operator.click('Remove stale units');
  await operator.click('Confirm');
  await operator.type('digest daily 09:00');
  await pass(MINUTE);
  expect(viewer.texts().join()).toMatch(/dead units[^]*\*Fixed\*[^]*daily at 09:00 UTC/);
});

it('offers no plan when Slack has those methods and refuses them, and says why', async () => {
  const { operator } = await refusing('missing_scope');
  await operator.type('blog');
  await operator.click('Remove stale units');
  expect(operator.last()).toMatch(/^⚠️ Slack refused conversations.info \(missing_scope\)/);
});
