import { expect, it } from 'vitest';
import { HOUR } from '../../support/bot';
import { site } from '../../support/fleet';
import { like, watching } from '../../support/watching';

/** The charm sets its status again before every look, and Juju's history is empty, as at `<root>=WARNING` on 4.0. */
async function start() {
  const bot = await watching(['watch app'], [['east', site('app')]]);
  const unit = bot.simulation.unit('app', 'web/0');
  async function keepSetting(value, message, looks) {
    for (let look = 0; look < looks; look++) {
      Object.assign(unit, { history: [], workload: { value, message, since: bot.simulation.now() } });
      await bot.looks(1);
    }
  }
  return { ...bot, keepSetting, check: async () => (await bot.operator.type('app'), bot.operator.last()) };
}

it('alerts on a wait that its charm keeps setting, and dates it for a person too', async () => {
  const { keepSetting, posts, check } = await start();
  await keepSetting('waiting', 'Waiting for the moon', 14);
  expect(posts()).toEqual(like(/the moon/));
  expect(await check()).toMatch(/(?:7\d minutes|1 hour)/);
});

it('starts afresh after the unit has been well, and after a long gap in the rounds', async () => {
  const { keepSetting, posts, pass, store } = await start();
  await keepSetting('waiting', 'Waiting for the moon', 2);
  await keepSetting('active', '', 1);
  expect(await store.list('first-seen')).toEqual([]);
  await keepSetting('waiting', 'Waiting for the moon', 2);
  await pass(2 * HOUR);
  await keepSetting('waiting', 'Waiting for the moon', 2);
  expect(posts()).toEqual([]);
});
