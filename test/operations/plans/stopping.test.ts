import { describe, expect, it } from 'vitest';
import { search } from '../../../src/sandbox/simulation/models/search';
import { MINUTE, SECOND } from '../../support/bot';
import { fleetOf, only, proposed } from '../../support/plans';
import { labelsOf } from '../../support/slack';

const RUN = 'Run resume-upgrade';

async function running(name, label, options?) {
  const bot = await proposed(name, label, options);
  await bot.operator.click('Confirm');
  return bot;
}

describe('the removal of 62 units', () => {
  const start = () => running('stg-wordpress-k8s', 'Remove stale units');

  it('is proposed with no UUID, and no word of earlier plans', async () => {
    const { plan } = await proposed('stg-wordpress-k8s', 'Remove stale units');
    expect(plan()).not.toMatch(/[\da-f]{8}-[\da-f]{4}|Lately/);
  });

  it('says on Stop how many are gone, there and in the history', async () => {
    const { operator, pass, plan } = await start();
    await pass(SECOND);
    expect(plan()).toMatch(/\(done\)\n2\. .*\(sent\)[^]*20 of 62 are gone/);
    await operator.click('Stop');
    await pass(MINUTE);
    expect(plan()).toMatch(/\(done\)\n2\. .*\(taken back\)\n3\. .*\(not sent\)[^]*\*Stopped\.\* 20 of 62 are gone/);
    await operator.type('history');
    expect(operator.last()).toMatch(/Stopped.*20 of 62 are gone/);
  });

  it("waits out the proxy's pause when it is confirmed again right after Stop", async () => {
    const { operator, pass } = await running('stg-wordpress-k8s', 'Remove stale units', {
      proxy: { limits: { repeatPauseMs: MINUTE } },
    });
    await operator.click('Stop');
    await operator.click('New plan');
    await operator.click('Confirm');
    expect(operator.last()).toMatch(/Running.*only just sent/);
    await pass(2 * MINUTE);
    expect(operator.last()).toMatch(/\*Fixed\*$/);
  });

  it('has a button that does no harm where Confirm was, and takes two quick clicks on Confirm as one', async () => {
    const { operator, message, slack, pass, plan } = await proposed('stg-wordpress-k8s', 'Remove stale units');
    const before = operator.messages().length;
    await Promise.all([operator.raw.click('Confirm', message), operator.raw.click('Confirm', message)]);
    await pass(1);
    expect(labelsOf(slack.workspace.find(message.ts))).toEqual(['Show progress', 'Stop']);
    await operator.click('Show progress');
    await pass(MINUTE);
    expect([operator.messages().length, plan()]).toEqual([before, expect.stringMatching(/\*Fixed\*$/)]);
  });

  it('is linked from "stop" and from a report, which does not offer it again', async () => {
    const { operator, approver, message, pass } = await proposed('stg-wordpress-k8s', 'Remove stale units');
    const report = await approver.sees('[Remove stale units]');
    await operator.click('Confirm');
    const link = `/archives/${message.channel}/p${message.ts.replace('.', '')}|Open the plan>`;
    for (const text of ['stop', 'stop stg-*', 'stg-wordpress-k8s']) {
      await operator.type(text);
      expect(operator.last()).toContain(link);
    }
    expect(operator.last()).not.toContain('[Remove stale units]');
    await approver.click('Remove stale units', report);
    expect(approver.last()).toContain(link);

    await operator.type('stop lma');
    expect(operator.last()).toContain('No plan is running');
    await pass(MINUTE);
    await operator.type('stop');
    expect(operator.last()).toContain('No plan is running');
  });
});

describe('Stop on an action', () => {
  it('cancels one that has not started, and says so', async () => {
    const { operator, plan } = await running('search', RUN, fleetOf('3.6.28', search()));
    await operator.click('Stop');
    expect(plan()).toMatch(/\(taken back\)[^]*\*Stopped\.\* Cancelled before it started/);
  });

  it('comes too late for one that has completed, which ends as Fixed', async () => {
    const { operator, pass, plan } = await running('search', RUN, fleetOf('3.6.28', search()));
    await pass(600);
    await operator.click('Stop');
    await pass(MINUTE);
    expect(plan()).toMatch(/\*Fixed\*$/);
    expect(plan()).not.toContain('stopped');
  });
});

describe('Retry hook', () => {
  it('ends as soon as the retry has failed', async () => {
    const options = {
      ...only({ web: { units: [{ failedHook: 'install', retry: 'fails' }] } }),
      config: { timing: { patienceSeconds: 300 } },
    };
    const { pass, plan } = await running('app', 'Retry hook', options);
    await pass(3 * SECOND);
    expect(plan()).toContain('Did not work');
  });

  it('is not the green button where a retry is useless, and its plan and ending repeat the cause', async () => {
    const { operator, pass, plan } = await proposed('shop', 'Retry hook');
    const report = await operator.sees('[Retry hook]');
    const buttons = report.blocks.flatMap(({ elements = [] }) => elements);
    expect(buttons.find(({ text }) => text?.text === 'Retry hook').style).toBeUndefined();
    expect(plan()).toMatch(/First:\* A retry is useless until the cause is mended\..*trust/);
    await operator.click('Confirm');
    await pass(MINUTE);
    expect(plan()).toMatch(/Did not work[^]*Mend the cause before another retry\..*trust/);
  });
});
