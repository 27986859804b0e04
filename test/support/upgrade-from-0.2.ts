// A morning's use of version 0.2, and what must still hold of it after an upgrade.
import { expect } from 'vitest';
import { model } from '../../src/sandbox/simulation';
import { HOUR, MINUTE, startBot } from './bot';
import { blocked, failing, fleet } from './fleet';
import { APPROVER, textOf, VIEWER } from './slack';
import { realTiming } from './watching';

const UPGRADED_AT = '2026-03-02T08:26:00Z';

/** Made with each build's own `model`, since their simulators differ. Each has one unit, so a failed hook is critical. */
function site(make, shop) {
  const models = Object.entries({ db: failing, mail: failing, wiki: blocked, shop, lab: failing }).map(
    ([name, unit], index) =>
      make(name, {
        uuid: `00000000-0000-4000-8000-00000000000${index}`,
        type: 'iaas',
        applications: { web: { units: [unit] } },
      }),
  );
  return { ...fleet(['east', ...models]), config: { timing: { ...realTiming, acknowledgeSeconds: 1800 } } };
}

const newest = (messages, pattern) => messages.findLast((message) => pattern.test(textOf(message)));

/** Leaves its state in `directory` or the build's own store, and gives the messages that Slack then holds. */
export async function useRelease(build, directory) {
  const bot = await startBot({ ...site(build.model, failing), build, directory });
  const { operator, viewer } = bot;
  await operator.type('wiki');
  await operator.click('Snooze');
  await operator.click('Until it changes');
  await operator.type('maintenance lab 1h new racks');
  await operator.type('digest daily 08:05 UTC');
  await operator.type(`watch * <@${APPROVER}>`);
  await bot.live(15 * MINUTE);
  await viewer.click('Acknowledge', newest(viewer.messages(), /^👀 \*east:admin\/db/));
  bot.simulation.unit('shop', 'web/0').failure = undefined;
  await bot.live(10 * MINUTE);
  await operator.click('Retry hook', newest(viewer.messages(), /^👀 \*east:admin\/db/));

  // A round and `all` are left half done on the queue.
  await operator.raw.type('all');
  await bot.tick();
  await bot.drain();
  await bot.queue.close();
  bot.store.close?.();
  return bot.slack.workspace.messages;
}

export async function expectToCarryOn(messages, options) {
  const bot = await startBot({ ...site(model, {}), start: UPGRADED_AT, ...options });
  const { operator, simulation, slack, live, pass } = bot;
  slack.workspace.messages = messages;
  const alertOn = (name) =>
    messages.find((message) => !message.thread && textOf(message).match(`^(?:👀|✅).*admin/${name}`));
  const today = ({ ts }) => textOf(slack.workspace.find(ts));
  const repliesTo = ({ ts }) =>
    slack.workspace.messages.slice(messages.length).flatMap((each) => (each.thread === ts ? textOf(each) : []));
  const answer = async (command) => (await operator.type(command), operator.last());

  await pass(MINUTE);
  expect(operator.texts().at(-1), 'the queued jobs').toMatch(/2 of 4 models need attention/);
  await operator.click('Confirm', newest(messages, /\[Confirm\]/));
  expect(await answer('wiki')).toContain('1 snoozed');
  expect(await answer('incidents')).toContain('2 open incidents, and 1 that ended');

  simulation.failHook('shop', 'web/0', 'install');
  await live(15 * MINUTE);
  expect(today(newest(messages, /\[Confirm\]/)), 'the waiting plan').toContain('Fixed');
  expect(today(alertOn('db'))).toMatch(new RegExp(`^✅ \\*Cleared[^]*Acknowledged by <@${VIEWER}>`));
  expect(repliesTo(alertOn('mail'))).toEqual([expect.stringContaining('Nobody has acknowledged this in 3')]);
  expect(repliesTo(alertOn('shop'))).toEqual([expect.stringContaining('Back again')]);
  expect(
    operator.texts().filter((text) => text.startsWith('👀')),
    'nothing is posted again',
  ).toHaveLength(2);
  await operator.click('Evidence', alertOn('mail'));
  expect(operator.last()).toMatch(/^Evidence.*install/);

  const before = operator.texts().length;
  await operator.type('digest now');
  await pass(MINUTE);
  expect(operator.texts()[before + 1]).toMatch(/^[^\n]*\n\*Still open\*\n.*mail.*\n.*shop.*\n\*Fixed\*\n✅ \*db\*/);
  await live(HOUR / 2);
  expect(operator.texts().join()).toContain('Nothing is newly broken');
  expect([bot.queue.deadLetters(), (await bot.store.keptAside()).names]).toEqual([[], []]);
}
