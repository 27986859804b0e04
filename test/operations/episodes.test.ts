// What each version of Juju does to times, through the simulated controller and the whole bot.
import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE, SECOND, startBot } from '../support/bot';
import { single } from '../support/fleet';
import { like, watching } from '../support/watching';

async function start(version, more = {}) {
  const models = [Object.assign(single('app'), more)];
  const bot = await startBot({ simulation: { controllers: [{ name: 'east', version, models }] } });
  const answer = async (command) => {
    await bot.operator.type(command);
    return bot.operator.last();
  };
  /** The charm sets its status before each look, so these looks stand for its update-status. */
  async function updateStatusFor(ms) {
    for (let left = ms; left > 0; left -= 10 * MINUTE) {
      await bot.pass(10 * MINUTE);
      await answer('app');
    }
  }
  return { ...bot, answer, updateStatusFor };
}

describe.each([
  ['3.6.28', 'as-it-is'],
  ['3.6.28', 'through-maintenance'],
  ['4.0.15', 'as-it-is'],
])('on Juju %s, a wait that is set again %s', (version, how) => {
  it('is as old as its first setting in a report, in show and in changes', async () => {
    const { simulation, answer, updateStatusFor, pass } = await start(version);
    await pass(MINUTE);
    simulation.repeatStatus('app', 'web/0', 'waiting', 'Waiting for a key', how);
    await updateStatusFor(HOUR);
    expect(await answer('app')).toContain('web/0 has been waiting for 60 minutes');
    expect(await answer('show app web/0')).toContain('waiting for 60 minutes');
    expect(await answer('changes app')).toMatch(/\*1 change\*[^]*08:01 UTC.*web\/0\* waiting/);
    expect(await answer('changes app 30m')).not.toContain('*web/0* waiting');
  });
});

it('takes no repeat for a change on a Juju 4 that keeps no history, and says why it has none', async () => {
  const { simulation, answer } = await start('4.0.15', { logsLittle: true });
  simulation.repeatStatus('app', 'web/0', 'active', '', 'as-it-is');
  const changes = await answer('changes app');
  expect(changes).not.toContain('*web/0*');
  expect(changes).toContain('logging-config');
});

describe.each(['2.9.60', '3.6.28', '4.0.15'])('on Juju %s, a hook that Juju retries', (version) => {
  it('is as old as its first failure', async () => {
    const { simulation, answer, pass } = await start(version);
    simulation.failHook('app', 'web/0', 'config-changed');
    await pass(33 * MINUTE);
    expect(await answer('app')).toContain('has failed its config-changed hook for 33 minutes');
  });

  it('is still failed at a look that lands on its retry', async () => {
    const { simulation, answer, pass } = await start(version);
    simulation.failHook('app', 'web/0', 'config-changed');
    await pass(5 * SECOND + 100);
    expect(await answer('show app web/0')).toContain('*Agent:* executing');
    expect(await answer('app')).toContain('web/0 failed its config-changed hook');
  });
});

it('alerts on a wait that a Juju 4 with no history dates anew at every look', async () => {
  const models = [Object.assign(single('app'), { logsLittle: true })];
  const simulation = { controllers: [{ name: 'east', version: '4.0.15', models }] };
  const bot = await watching(['watch app'], [], { simulation });
  bot.simulation.repeatStatus('app', 'web/0', 'waiting', 'Waiting for a key', 'as-it-is');
  await bot.looks(5);
  expect(bot.posts()).toEqual([]);
  await bot.looks(4);
  expect(bot.posts()).toEqual(like(/web\/0 has been waiting for 35 minutes/));
});
