import { expect, it } from 'vitest';
import { DAY, HOUR, MINUTE, startBot } from '../support/bot';
import { blocked, failing, fleet, site } from '../support/fleet';
import { formatOneItems as items, stateOfFormatOne } from '../support/format-1';

async function startWith(stored) {
  const models = [site('db', failing), site('wiki', blocked), site('shop', failing), site('lab')];
  const known = models.map((model, index) => ({ ...model, uuid: `00000000-0000-4000-8000-00000000000${index}` }));
  const bot = await startBot({
    ...fleet(['east', ...known]),
    start: '2026-03-02T08:30:00Z',
    directory: stateOfFormatOne(stored),
  });
  return { ...bot, answer: async (command) => (await bot.operator.type(command), bot.operator.last()) };
}

it('serves the sound items beside damaged ones, and names those in doctor', async () => {
  const listed = items.filter(({ key }) => /^(?:plans#|all-plans|snoozes|watches|subscriptions)/.test(key.partition));
  const damaged = listed.map(({ key }) => ({ key: { ...key, sort: `${key.sort}-bad` }, value: { at: 'noon' } }));
  const { answer } = await startWith([...items, ...damaged]);
  expect(await answer('history')).toMatch(/east:admin\/shop[^]*Fixed/);
  expect(await answer('history shop')).toMatch(/Fixed/);
  expect(await answer('snoozes')).toContain('east:admin/wiki');
  expect(await answer('watch list')).toContain('east:admin/db');
  expect(await answer('doctor')).toMatch(/🟠 .*Store.*Kept aside as damaged.*all-plans\/\S+-bad/);
});

it('carries on when every item is damaged, and still fixes a model', async () => {
  const { answer, operator, live, pass, queue, writes } = await startWith(items.map((item) => ({ ...item, value: 7 })));
  await live(HOUR / 4);
  await answer('shop');
  await operator.click('Retry hook');
  await operator.click('Confirm');
  await pass(10 * MINUTE);
  expect(writes).toHaveLength(1);
  await pass(DAY);
  expect(queue.deadLetters()).toEqual([]);
});
