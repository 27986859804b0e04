import { describe, expect, it } from 'vitest';
import { model } from '../../src/sandbox/simulation';
import { DAY, HOUR, MINUTE, startBot } from '../support/bot';
import { blocked, downMachine, failing, fleet, site } from '../support/fleet';
import { OPERATOR } from '../support/slack';

async function snoozed(span, app = site('app', failing)) {
  const bot = await startBot(fleet(['east', app, site('other', failing)]));
  const check = async (name = 'app') => (await bot.operator.type(name), bot.operator.last());
  await check();
  await bot.operator.click('Snooze');
  await bot.operator.click(span);
  return { ...bot, check };
}

describe('a snooze', () => {
  it.each([
    ['For a day', DAY],
    ['For a week', 7 * DAY],
  ])('%s tells the channel who did it, is counted, and runs out', async (span, length) => {
    const { viewer, check, pass } = await snoozed(span);
    expect(viewer.last()).toContain(`<@${OPERATOR}> snoozed \`hook-failed\` on web in east:admin/app until`);
    await pass(length - HOUR);
    expect(await check()).toMatch(/no other problems · 1 hidden[^]*1 snoozed/);
    await pass(HOUR);
    expect(await check()).toContain('1 problem');
  });

  it('covers one check on one application of one model', async () => {
    const applications = { web: { units: [failing, {}] }, worker: {} };
    const { check, simulation } = await snoozed('For a week', model('app', { type: 'iaas', applications }));
    simulation.failHook('app', 'worker/0', 'start');
    simulation.unit('app', 'web/1').workload = { value: 'blocked', message: 'Set the key', since: -DAY };
    expect(await check()).toContain('2 problems · 1 hidden');
    expect(await check('other')).toContain('*1 problem*');
  });

  it('ends for good when the finding gets worse', async () => {
    const { check, simulation } = await snoozed('For a week');
    simulation.failHook('app', 'web/1', 'install');
    expect(await check()).toContain('*1 problem*');
    simulation.unit('app', 'web/1').failure = undefined;
    expect(await check()).toContain('*1 problem*');
  });

  it('holds while the finding gets better, and back to no worse than it was', async () => {
    const app = model('app', { type: 'iaas', applications: { web: { units: [failing, failing] } } });
    const { check, simulation } = await snoozed('For a week', app);
    simulation.unit('app', 'web/1').failure = undefined;
    expect(await check()).toContain('1 snoozed');
    simulation.failHook('app', 'web/1', 'install');
    expect(await check()).toContain('1 snoozed');
  });

  it('of one machine hides no other, and its button is for no other', async () => {
    const rack = site('app');
    rack.machines.push(downMachine('7'));
    const { check, operator } = await snoozed('For a week', rack);
    expect(operator.last()).toContain('snoozed `machine-down` on machine 7 in east:admin/app');
    const report = await operator.sees('[Evidence]');
    rack.machines.push(downMachine('8'));
    expect(await check()).toMatch(/1 problem · 1 hidden[^]*achine 8/);
    rack.machines.splice(-2, 1);
    await operator.click('Evidence', report);
    expect(operator.last()).toContain('no longer shows that finding');
  });

  it('of a check that this version does not know is kept, listed and passed over', async () => {
    const { check, store, operator } = await snoozed('For a week');
    const [{ key, value }] = await store.list('snoozes');
    await store.delete(key);
    await store.put(
      { ...key, sort: `${key.sort}-later` },
      { ...value, check: 'later', mark: { ...value.mark, check: 'later' } },
    );
    expect(await check()).toContain('*1 problem*');
    await operator.type('snoozes');
    expect(operator.last()).toContain('`later` on web');
  });

  it('until it changes outlasts a month, but not a recovery and a relapse', async () => {
    const { check, simulation, pass } = await snoozed('Until it changes');
    await pass(30 * DAY);
    expect(await check()).toContain('1 hidden');
    simulation.unit('app', 'web/0').failure = undefined;
    expect(await check()).toContain('healthy');
    simulation.failHook('app', 'web/0', 'install');
    expect(await check()).toContain('*1 problem*');
  });

  it('is listed, and lifted by someone who may fix', async () => {
    const { check, viewer, approver } = await snoozed('For a day');
    await viewer.type('snoozes');
    expect(viewer.last()).toMatch(new RegExp(`hook-failed.*east:admin/app.*by <@${OPERATOR}>`));
    await viewer.click('Lift');
    expect(viewer.last()).toContain('may not silence');
    await approver.type('snoozes');
    await approver.click('Lift');
    expect(await check()).toContain('*1 problem*');
  });

  it('does not make a digest call the finding fixed', async () => {
    const { operator, pass } = await startBot(fleet(['east', site('app', failing)]));
    await operator.type('digest now');
    await pass(MINUTE);
    await operator.click('Snooze');
    await operator.click('For a day');
    await operator.type('digest now');
    await pass(MINUTE);
    expect(operator.last()).toMatch(
      /^⚪ \*Nothing else needs attention in 1 model\* · 1 finding snoozed\nSince[^\n]*$/,
    );
  });
});

it('hides and counts what the configuration ignores, and lists its reason', async () => {
  const ignore = [{ models: ['app'], check: 'workload-status', application: 'web', reason: 'No licence in staging' }];
  const { operator } = await startBot({
    ...fleet(['east', site('app', blocked), site('other', blocked)]),
    config: { ignore },
  });
  await operator.type('app');
  expect(operator.last()).toContain('1 ignored by the configuration');
  await operator.type('other');
  expect(operator.last()).toContain('*1 problem*');
  await operator.type('snoozes');
  expect(operator.last()).toContain('No licence in staging');
});

it('passes over an ignore rule for a check that does not exist, of which the doctor warns', async () => {
  const ignore = [{ models: ['*'], check: 'hook-faild', reason: 'Known' }];
  const { operator } = await startBot({ ...fleet(['east', site('app', failing)]), config: { ignore } });
  await operator.type('app');
  expect(operator.last()).toContain('*1 problem*');
  await operator.type('doctor');
  expect(operator.last()).toMatch(/🟠.*hook-faild[^]*hook-failed/);
});
