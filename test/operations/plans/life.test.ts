import { describe, expect, it } from 'vitest';
import { deadlockedUnit, staleUnit } from '../../../src/sandbox/simulation';
import { DAY, HOUR, MINUTE, SECOND, startBot } from '../../support/bot';
import { only, proposed } from '../../support/plans';
import { APPROVER, labelsOf, OPERATOR, OPS } from '../../support/slack';

describe('a plan', () => {
  it('says what it does, disturbs and is judged by, and writes nothing before Confirm', async () => {
    const { plan, message, writes, pass } = await proposed('lma', 'Restart operator');
    await pass(MINUTE);
    expect(plan()).toMatch(
      /Target:[^]*kubectl -n lma delete pod prometheus-operator-0[^]*Disturbs:[^]*Success:[^]*Proof:/,
    );
    expect(labelsOf(message)).toEqual(['Confirm', 'Cancel']);
    expect(message.onlyFor).toBeUndefined();
    expect(writes).toEqual([]);
  });

  it.each([
    ['lma', 'Restart operator', ['DeletePod']],
    ['blog', 'Remove stale units', ['DeletePod']],
    ['kubernetes', 'Relate to vault', Array(4).fill('Application.AddRelation')],
    ['kubernetes', 'Relate to easyrsa', Array(4).fill('Application.AddRelation')],
  ])('on %s, %s ends as Fixed within ten seconds', async (name, label, expected) => {
    const { operator, pass, plan, calls } = await proposed(name, label);
    await operator.click('Confirm');
    await pass(9 * SECOND);
    expect(plan()).toMatch(/\*Fixed\*$/);
    expect(calls()).toEqual(expected);
    await operator.type(name);
    expect(operator.last()).toContain('*healthy*');
  });

  it('is a runbook with no Confirm where no safe call exists', async () => {
    const { viewer, writes } = await startBot();
    await viewer.type('stg-wordpress-k8s');
    await viewer.click('How to remove stale units');
    expect(viewer.last()).toMatch(/⚠️ Do not use juju remove-unit[^]*1\. [^]*juju upgrade-model/);
    expect(labelsOf(viewer.messages().at(-1))).toEqual(['Check again']);
    expect(writes).toEqual([]);
  });

  it('waits for a second, different person where a rule says so, and mentions them', async () => {
    const { operator, approver, viewer, plan, pass, calls } = await proposed('prod-blog', 'Remove stale units');
    await operator.click('Confirm');
    expect(viewer.last()).toContain(`<@${APPROVER}>: please approve`);
    await operator.click('Approve');
    expect(operator.last()).toContain('a different person must approve');
    await viewer.click('Approve');
    await pass(50 * MINUTE);
    expect(calls()).toEqual([]);
    await approver.click('Approve');
    await pass(MINUTE);
    expect(plan()).toMatch(/\*Fixed\*$/);
    await viewer.type('history prod-blog');
    expect(viewer.last()).toMatch(
      new RegExp(`Proposed by <@${OPERATOR}>.*confirmed by <@${OPERATOR}>.*approved by <@${APPROVER}>.*Fixed`),
    );
  });

  it.each(['chat.update', 'chat.postMessage'])(
    'still calls the approver when %s meets a rate limit',
    async (method) => {
      const { operator, slack, pass } = await proposed('prod-blog', 'Remove stale units');
      slack.failNext(method, { status: 429 });
      await operator.click('Confirm');
      await pass(MINUTE);
      expect(operator.texts().filter((text) => text.includes('please approve'))).toHaveLength(1);
      expect(operator.texts().join()).not.toContain('already confirmed');
    },
  );

  it('refuses a self-approval in the channel, although the plan now has a thread', async () => {
    const { operator } = await proposed('prod-blog', 'Remove stale units');
    await operator.click('Confirm');
    await operator.click('Approve');
    expect((await operator.sees('a different person must approve')).thread).toBeUndefined();
  });

  it('is not confirmed in a channel that became shared, while Slack is slow to say so', async () => {
    const { operator, slack, pass, writes } = await proposed('blog', 'Remove stale units');
    await pass(2 * MINUTE);
    slack.workspace.channels.get(OPS).externallyShared = true;
    slack.failNext('conversations.info', { status: 429 });
    await operator.click('Confirm');
    await pass(MINUTE);
    expect(operator.last()).toContain('shared with another organisation');
    expect(writes).toEqual([]);
  });

  it('comes late, with no call for an invitation, when Slack cannot describe the channel at first', async () => {
    const { operator, slack, pass } = await startBot();
    await operator.type('lma');
    await pass(2 * MINUTE);
    slack.failNext('conversations.info', { status: 503 });
    await operator.click('Restart operator');
    await pass(MINUTE);
    expect(operator.last()).toContain('[Confirm]');
    expect(operator.texts().join()).not.toContain('Invite me');
  });

  it('runs to its end when Slack will no longer edit its message', async () => {
    const { operator, slack, live, queue } = await proposed('blog', 'Remove stale units');
    slack.failNext('chat.update', { error: 'cant_update_message' }, Infinity);
    await operator.click('Confirm');
    await live(20 * MINUTE);
    await operator.type('history');
    expect(operator.last()).toContain('Fixed');
    expect(queue.deadLetters()).toEqual([]);
  });

  it('asks for an invitation, and offers no Confirm, where the bot cannot post', async () => {
    const { operator, slack } = await startBot();
    slack.workspace.channels.get(OPS).hasBot = false;
    await operator.type('lma');
    await operator.click('Restart operator');
    expect(operator.last()).toContain('Invite me');
    expect(operator.texts().join()).not.toContain('[Confirm]');
    await operator.type('history lma');
    expect(operator.last()).toContain('No fix has been proposed');
  });

  it('is not offered for a fault that has gone', async () => {
    const { operator, simulation } = await startBot(only({ web: { units: [{ failedHook: 'install' }] } }));
    await operator.type('app');
    simulation.unit('app', 'web/0').failure = undefined;
    await operator.click('Retry hook');
    expect(operator.last()).toMatch(/^⚠️/);
  });

  it('is shown as expired by the schedule, and counts how often it was needed', async () => {
    const stuck = only({ web: { stateful: true, stuck: 'for-good', units: [deadlockedUnit()] } });
    const { operator, live, pass, plan } = await proposed('app', 'Restart operator', stuck);
    await live(20 * MINUTE);
    expect(plan()).toContain('*Expired.* Nothing was changed.');
    await operator.click('New plan');
    await operator.click('Confirm');
    await pass(DAY);
    await operator.type('app');
    await operator.click('Restart operator');
    expect(operator.last()).toContain('Needed here 1 time in the last 30 days.');
  });
});

describe('no write is sent', () => {
  const forge = (message, value) =>
    JSON.parse(JSON.stringify(message).replace(/"value":"[^"]+"/, `"value":${JSON.stringify(value)}`));

  it.each([
    [
      'for a viewer',
      async ({ viewer }) => (await viewer.click('Confirm'), viewer.last()),
      `Ask <@${OPERATOR}> or <@${APPROVER}>`,
    ],
    ...[{ team: 'T0OTHER' }, { stranger: true }].map((mark) => [
      `for a listed person who is an outsider by ${Object.keys(mark)}`,
      async ({ approver, slack }) => {
        Object.assign(slack.workspace.people.get(APPROVER), mark);
        await approver.click('Confirm');
        return approver.last();
      },
      'only people of my own Slack workspace',
    ]),
    ...['nonsense', '.', '{"plan":7}'].map((id) => [
      `for the forged id ${id}`,
      async ({ operator, message }) => (await operator.click('Confirm', forge(message, id)), operator.last()),
      'Check the model again',
    ]),
    [
      'from another channel',
      async ({ as, slack, message }) => {
        slack.workspace.channels.set('C0RANDOM', { name: 'random', hasBot: true });
        const elsewhere = as(OPERATOR, 'C0RANDOM');
        await elsewhere.click('Confirm', { ...message, channel: 'C0RANDOM' });
        return elsewhere.last();
      },
      'no such plan',
    ],
    [
      'after 15 minutes',
      async ({ operator, pass, plan }) => (await pass(15 * MINUTE), await operator.click('Confirm'), plan()),
      'Expired',
    ],
    [
      'after Cancel',
      async ({ operator, message, plan }) => (
        await operator.click('Cancel'),
        await operator.click('Confirm', message),
        plan()
      ),
      'Cancelled',
    ],
    [
      'when the pod was replaced',
      async ({ operator, simulation, plan }) => {
        simulation.replacePod('blog', 'wordpress-operator-0');
        await operator.click('Confirm');
        return plan();
      },
      /Outdated[^]*Nothing was changed[^]*\[New plan\]/,
    ],
    [
      'when the cluster cannot be read',
      async ({ operator, simulation, plan, pass }) => {
        await simulation.cluster.stop();
        await operator.click('Confirm');
        await pass(MINUTE);
        return plan();
      },
      /Failed[^]*Nothing was changed/,
    ],
  ])('%s', async (_, act, said) => {
    const bot = await proposed('blog', 'Remove stale units');
    expect(await act(bot)).toMatch(said);
    await bot.live(30 * MINUTE);
    expect(bot.writes).toEqual([]);
  });

  it('when the approval comes after an hour', async () => {
    const { operator, approver, pass, plan, writes } = await proposed('prod-blog', 'Remove stale units');
    await operator.click('Confirm');
    await pass(HOUR);
    await approver.click('Approve');
    expect(plan()).toContain('Expired');
    expect(writes).toEqual([]);
  });

  it("when the proxy's own configuration does not allow it", async () => {
    const { operator, plan, writes } = await proposed('blog', 'Remove stale units', { proxy: { writes: {} } });
    await operator.click('Confirm');
    expect(plan()).toMatch(/Failed[^]*Nothing was changed/);
    expect(writes).toEqual([]);
  });
});

describe('at once', () => {
  it('twenty confirms give one run', async () => {
    const { operator, approver, message, pass, plan, calls, slack } = await proposed('blog', 'Remove stale units');
    await Promise.all(
      Array.from({ length: 20 }, (_, index) => [operator, approver][index % 2].raw.click('Confirm', message)),
    );
    await pass(MINUTE);
    expect(slack.calls.filter(({ method }) => method === 'chat.update').length).toBeLessThan(10);
    expect(calls()).toEqual(['DeletePod']);
    expect(plan()).toMatch(/\*Fixed\*$/);
  });

  it('two people who pick different certificate authorities get one', async () => {
    const { operator, approver, message, pass, writes } = await proposed('kubernetes', 'Relate to vault');
    await approver.click('Relate to easyrsa');
    await Promise.all([operator.raw.click('Confirm', message), approver.raw.click('Confirm')]);
    await pass(MINUTE);
    expect(writes).toHaveLength(4);
    expect(new Set(writes.map(({ params }) => params.endpoints[1])).size).toBe(1);
    expect(operator.texts().filter((text) => text.includes('Outdated'))).toHaveLength(1);
  });
});

describe('a fix that does not work', () => {
  it('says so, with the next step', async () => {
    const stuck = only({ web: { stuck: 'for-good', units: [{}, staleUnit(1)] } });
    const { operator, pass, plan } = await proposed('app', 'Remove stale units', stuck);
    await operator.click('Confirm');
    await pass(MINUTE);
    expect(plan()).toMatch(/Did not work[^]*web\/1[^]*Next:/);
  });

  it('says how far it got when Juju refuses a later step', async () => {
    const { operator, pass, plan, simulation } = await proposed('kubernetes', 'Relate to vault');
    await operator.click('Confirm');
    simulation.model('kubernetes').blocked = 'change freeze';
    await pass(MINUTE);
    expect(plan()).toMatch(/\(done\)\n.*\(refused\)\n.*\(not sent\)\n.*\(not sent\)[^]*Failed.*change freeze/);
    expect(plan()).not.toContain('Nothing was changed');
  });

  it('ends as unknown, not as fixed, when the controller goes away after the write', async () => {
    const { operator, pass, plan, simulation } = await proposed('lma', 'Restart operator');
    await operator.click('Confirm');
    await simulation.controller('microk8s').stop();
    await pass(MINUTE);
    expect(plan()).toContain('Outcome unknown');
  });

  it('does not call a hook fixed that fails again after one good look', async () => {
    const failing = {
      ...only({ web: { units: [{ failedHook: 'install' }] } }),
      config: { timing: { lookSeconds: 10, patienceSeconds: 60 } },
    };
    const { operator, pass, plan, simulation } = await proposed('app', 'Retry hook', failing);
    await operator.click('Confirm');
    await pass(12 * SECOND);
    expect(plan()).toContain('Looking again to be sure');
    simulation.failHook('app', 'web/0', 'install', 'fails');
    await pass(2 * MINUTE);
    expect(plan()).toContain('Did not work');
  });

  it("offers to skip a dying unit's hook only after its retry failed, in a plan of its own", async () => {
    const held = only({ web: { units: [{}, staleUnit(1, { failedHook: 'stop', retry: 'fails' })] } });
    const { operator, pass, writes } = await proposed('app', 'Remove stale units', held);
    expect(operator.texts().join()).not.toContain('[Skip hook]');
    await operator.click('Confirm');
    await pass(MINUTE);
    await operator.click('Skip hook');
    expect(writes.map(({ params }) => params.retry)).toEqual([true]);
    await operator.click('Confirm');
    await pass(MINUTE);
    expect(writes.map(({ params }) => params.retry)).toEqual([true, false]);
    expect(operator.last()).toMatch(/\*Fixed\*$/);
  });
});
