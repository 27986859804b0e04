// A morning's use of version 0.1, and what must still hold of it after an upgrade.
import { expect } from 'vitest';
import { model } from '../../src/sandbox/simulation';
import { HOUR, MINUTE, startBot } from './bot';
import { blocked, downMachine, failing, fleet } from './fleet';
import { textOf } from './slack';

const UPGRADED_AT = '2026-03-02T08:15:00Z';

/** Made with each build's own `model`, since their simulators differ. */
function site(make) {
  const first = { db: failing, wiki: blocked, blog: failing, shop: failing, mail: failing, lab: failing, rack: {} };
  const models = Object.entries(first).map(([name, unit], index) =>
    make(name, {
      uuid: `00000000-0000-4000-8000-00000000000${index}`,
      type: 'iaas',
      applications: { web: { units: [unit, {}, {}] } },
    }),
  );
  models.at(-1).machines.push(downMachine('7'));
  return { ...fleet(['east', ...models]), config: { timing: { watchSeconds: 300, digestSeconds: 180 } } };
}

/** Leaves its state in `directory` or the build's own store, and gives the messages that Slack then holds. */
export async function useRelease(build, directory) {
  const bot = await startBot({ ...site(build.model), build, directory });
  const { operator } = bot;
  for (const [name, span] of Object.entries({ wiki: 'Until it changes', blog: 'For a week', rack: 'For a week' })) {
    await operator.type(name);
    await operator.click('Snooze');
    await operator.click(span);
  }
  await operator.type('digest daily 08:05 UTC');
  await operator.type('watch db');
  await bot.live(10 * MINUTE);
  await operator.type('maintenance lab 1h new racks');
  await bot.pass(4 * MINUTE);
  for (const command of ['snoozes', 'mail', 'shop']) await operator.type(command);
  await operator.click('Retry hook');

  // The jobs of `all` and of a look at the watched model are left on the queue.
  await operator.raw.type('all');
  await bot.queue.drain(async (job, delivery) => {
    void bot.queue.stop();
    await bot.handle(job, delivery);
  });
  await bot.tick();
  const queued = new Set(bot.queue.pending().map(({ job }) => job.type));
  expect([...queued].sort()).toEqual(['await-survey', 'read-model', 'watch-model']);
  await bot.queue.close();
  bot.store.close?.();
  return bot.slack.workspace.messages;
}

export async function expectToCarryOn(messages, options) {
  const bot = await startBot({ ...site(model), start: UPGRADED_AT, ...options });
  const { operator, simulation, slack, live, pass } = bot;
  slack.workspace.messages = messages;
  const old = (pattern) => messages.findLast((message) => pattern.test(textOf(message)));
  const today = (message) => textOf(slack.workspace.find(message.ts));
  const answer = async (command) => (await operator.type(command), operator.last());

  await pass(MINUTE);
  expect(operator.texts().join(), 'the queued jobs').toMatch(/3 of 6 models need attention[^]*\[db\]/);
  expect(bot.queue.deadLetters()).toEqual([]);

  for (const name of ['wiki', 'blog', 'rack']) {
    // The first look replaces the snooze, and the second uses what replaced it.
    expect([await answer(name), await answer(name)]).toEqual(Array(2).fill(expect.stringContaining('1 snoozed')));
  }
  simulation.model('rack').machines.push(downMachine('8'));
  expect(await answer('rack')).toMatch(/1 problem[^]*achine 8[^]*1 snoozed/);
  simulation.model('rack').machines.pop();

  await operator.click('Confirm', old(/\[Confirm\]/));
  await pass(2 * MINUTE);
  expect(today(old(/\[Confirm\]/)), 'the waiting plan').toContain('Fixed');
  await operator.click('Evidence', old(/^.*admin\/mail[^]*\[Evidence\]/));
  expect(operator.last()).toContain('I do not know that button');

  simulation.failHook('blog', 'web/1', 'install');
  const before = operator.texts().length;
  await operator.type('digest now');
  await pass(MINUTE);
  const digest = operator.texts()[before + 1];
  expect(digest).toMatch(/\*New\*\n.*\*blog\*.*\n\*Still open\*\n.*\*db\*.*\n.*\*mail\*.*\n\*Fixed\*\n✅ \*shop\*/);
  expect(digest).not.toContain('Worse');

  await live(10 * MINUTE);
  expect(
    operator.texts().filter((text) => text.startsWith('👀')),
    'the watch posts nothing again',
  ).toHaveLength(1);
  simulation.unit('db', 'web/0').failure = undefined;
  await live(HOUR);
  expect(today(old(/^👀/))).toContain('Cleared');
  expect(operator.texts().join()).toContain('Nothing is newly broken');

  await operator.type('snoozes');
  await operator.click('Lift');
  expect(await answer('wiki')).toContain('*1 problem*');
}
