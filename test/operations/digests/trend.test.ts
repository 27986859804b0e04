import { expect, it } from 'vitest';
import { HOUR, MINUTE, startBot } from '../../support/bot';
import { blocked, failing, fleet, site } from '../../support/fleet';

async function start() {
  const bot = await startBot(fleet(['east', site('app', failing), site('wiki', blocked)]));
  const { operator, pass } = bot;
  const after = async (command, marker) => {
    await operator.type(command);
    await pass(MINUTE);
    return operator.texts().findLast((text) => marker.test(text));
  };
  return {
    ...bot,
    digest: () => after('digest now', /attention/),
    endMaintenance: () => after('maintenance off', /is over/),
    snooze: async (span = 'For a week') => {
      await operator.type('app');
      await operator.click('Snooze');
      await operator.click(span);
    },
    lift: async () => {
      await operator.type('snoozes');
      await operator.click('Lift');
    },
  };
}

it('counts a snooze and its lifting between two digests', async () => {
  const { digest, snooze, lift } = await start();
  await digest();
  await snooze();
  expect(await digest()).toContain('1 problem, down from 2 (1 snoozed).');
  expect(await digest()).toContain('1 problem, as before (no change).');
  await lift();
  expect(await digest()).toContain('2 problems, up from 1 (1 no longer snoozed).');
});

it('does not call new a finding that was snoozed before the first digest', async () => {
  const { digest, snooze, lift, pass } = await start();
  await snooze();
  await digest();
  await pass(3 * HOUR);
  await lift();
  expect(await digest()).toMatch(/^(?![^]*\*New\*)[^]*\*Still open\*\n.*app.*open 3 hours/);
});

it('does not call a fault fixed while its unit is unwell', async () => {
  const { digest, simulation } = await start();
  await digest();
  const unit = simulation.unit('app', 'web/0');
  Object.assign(unit, { failure: undefined, workload: { value: 'maintenance', message: 'installing', since: MINUTE } });
  expect(await digest()).not.toContain('Fixed');
  unit.workload = { value: 'active', message: '', since: MINUTE };
  expect(await digest()).toMatch(/\*Fixed\*\n✅ \*app/);
});

it('does not blame maintenance for a finding whose snooze was lifted during it', async () => {
  const { operator, snooze, lift, endMaintenance } = await start();
  await snooze();
  await operator.type('maintenance app 1h upgrade');
  await lift();
  expect(await endMaintenance()).toContain('Nothing is newly broken');
});

it('names at the end of maintenance a unit that failed in place of one that was mended', async () => {
  const { operator, simulation, endMaintenance } = await start();
  await operator.type('maintenance app 1h upgrade');
  simulation.unit('app', 'web/0').failure = undefined;
  simulation.failHook('app', 'web/1', 'install');
  expect(await endMaintenance()).toMatch(/1 problem that I did not see before[^]*web\/1/);
});

it('names a controller that is down at the end of maintenance once', async () => {
  const { operator, simulation, pass } = await start();
  await operator.type('maintenance * 10m upgrade');
  await simulation.controller('east').stop();
  await pass(MINUTE);
  await operator.type('maintenance off');
  await pass(MINUTE);
  const ending = operator.texts().findLast((text) => text.includes('is over'));
  expect(ending.split('\n').slice(1)).toEqual([expect.stringMatching(/app and wiki.*east/)]);
});

it('keeps a snooze "until it changes" through a look that lands on a retry of the hook', async () => {
  const { operator, simulation, snooze } = await start();
  await snooze('Until it changes');
  const unit = simulation.unit('app', 'web/0');
  const { failure, agent } = unit;
  Object.assign(unit, { failure: undefined, agent: { value: 'executing', message: 'running install hook', since: 0 } });
  await operator.type('app');
  Object.assign(unit, { failure, agent });
  await operator.type('app');
  expect(operator.last()).toContain('1 snoozed');
});
