import { describe, expect, it } from 'vitest';
import { billing } from '../../src/sandbox/simulation/models/billing';
import { MINUTE, startBot } from '../support/bot';
import { fleet, single } from '../support/fleet';
import { like, watching } from '../support/watching';

describe('a certificate under active statuses', () => {
  it.each(['3.6.28', '4.0.15'])('is reported to a person, on Juju %s', async (version) => {
    const bot = await startBot({ simulation: { controllers: [{ name: 'east', version, models: [billing()] }] } });
    await bot.operator.type('model billing');
    expect(bot.operator.texts().at(-1)).toMatch(/api: a certificate ends in 3 days[^]*billing.example.com/);
    expect(bot.operator.last()).toContain(`Juju ${version}`);
  });

  it('is listed in the digest before it is an alarm', async () => {
    const bot = await startBot(fleet(['east', billing(20)]));
    await bot.operator.type('digest now');
    await bot.pass(MINUTE);
    expect(bot.operator.texts().at(-1)).toMatch(
      /^🟢[^]*Certificates that end within 30 days.*\n.*billing.*: api · .*, in 20 days · a person must renew it/,
    );
  });

  it('stays an open alert through the rounds that are not deep', async () => {
    const bot = await watching(['watch * warnings'], [['east', billing()]]);
    await bot.looks(6);
    expect(bot.viewer.texts().filter((text) => /ends in 3 days|Cleared/.test(text))).toEqual(like(/^(?![^]*Cleared)/));
  });

  it('stays snoozed through the rounds that are not deep', async () => {
    const bot = await watching([], [['east', billing()]]);
    await bot.operator.type('model billing');
    await bot.operator.click('Snooze');
    await bot.operator.click('Until it changes');
    await bot.operator.type('watch * warnings');
    await bot.looks(3);
    await bot.operator.type('model billing');
    expect(bot.operator.texts().at(-1)).toContain('1 snoozed');
  });
});

it("a watch reads a healthy model's log once an hour", async () => {
  const bot = await watching(['watch *'], [['east', single('app')]]);
  const { calls } = bot.simulation.controllers[0];
  const before = { ...calls };
  await bot.looks(24);
  expect([calls['Client.FullStatus'] - before['Client.FullStatus'], calls.DebugLog - before.DebugLog]).toEqual([24, 2]);
});
