import { describe, expect, it } from 'vitest';
import { model, range, staleUnit } from '../../../src/sandbox/simulation';
import { stagingWordpress } from '../../../src/sandbox/simulation/models/wordpress';
import { MINUTE, SECOND } from '../../support/bot';
import { fleetOf, proposed } from '../../support/plans';
import { OPERATOR } from '../../support/slack';

const NAME = 'stg-wordpress-k8s';

async function planFor(made = stagingWordpress(), options = {}) {
  const bot = await proposed(made.name, 'Remove stale units', { ...fleetOf('2.9.18', made), ...options });
  const sent = (call) => bot.writes.filter((write) => write.call === call).map(({ params }) => params);
  const state = () => bot.simulation.model(made.name);
  return { ...bot, sent, state };
}

const oldModel = (...units) => model('old', { applications: { web: { units: [{}, ...units] } } });

describe('removing stale units under an old operator', () => {
  it('clears all 62 on one Confirm, touches nothing else, and leaves no placeholder', async () => {
    const { operator, pass, plan, sent, state, calls } = await planFor();
    const [application] = state().applications;
    const lost = application.units.filter(({ life }) => life === 'dying').map(({ providerId }) => providerId);
    const pods = structuredClone(state().pods);
    expect(plan()).toMatch(/Remove 62 stale units[^]*4\. Placeholders for/);
    expect(plan()).toContain('will return until the model is upgraded');

    await operator.click('Confirm');
    await pass(SECOND);
    expect(plan()).toMatch(/20 of 62 are gone[^]*\[Stop\]/);
    expect(state().barePods).toHaveLength(20);
    const made = state().barePods.map(({ name, uid }) => ({ name, preconditions: { uid } }));
    await pass(8 * SECOND);

    expect(plan()).toMatch(/\*Fixed\*$/);
    expect(sent('CreatePod').map(({ name }) => name)).toEqual(lost);
    expect(
      sent('DeletePod')
        .map(({ name }) => name)
        .sort(),
    ).toEqual(lost.toSorted());
    expect(sent('DeletePod')).toEqual(expect.arrayContaining(made));
    expect(calls()).toHaveLength(124);
    expect(state()).toMatchObject({ barePods: [], pods });
    expect(application.units.map(({ name }) => name)).toEqual(['wordpress/138', 'wordpress/147', 'wordpress/148']);
    expect(application.scale).toBe(2);
  });

  it('ends before the next batch on Stop, which a viewer may not press, and cleans up', async () => {
    const { operator, viewer, pass, plan, sent, state } = await planFor();
    await operator.click('Confirm');
    await viewer.click('Stop');
    expect(viewer.last()).toContain('may not fix');
    await operator.click('Stop');
    expect(state().barePods).toEqual([]);
    await pass(MINUTE);
    expect(plan()).toMatch(
      new RegExp(`\\(taken back\\)\n.*\\(not sent\\)[^]*stopped by <@${OPERATOR}>[^]*\\*Stopped\\.\\*`),
    );
    expect(sent('CreatePod')).toHaveLength(20);
  });

  it("ends with a quota's reason, and deletes what it had made", async () => {
    const { operator, pass, plan, sent, state } = await planFor();
    state().podQuota = state().pods.length + 5;
    await operator.click('Confirm');
    await pass(MINUTE);
    expect(plan()).toMatch(/refused part of the way[^]*Failed.*exceeded quota/);
    expect(plan()).not.toContain('Nothing was changed');
    expect(sent('CreatePod')).toHaveLength(6);
    expect(state().barePods).toEqual([]);
  });

  it('changes nothing where the proxy has not been told to allow it', async () => {
    const { operator, plan, writes } = await planFor(oldModel(staleUnit(1)), {
      proxy: { writes: { 'restart-operator': ['*'] } },
    });
    await operator.click('Confirm');
    expect(plan()).toMatch(/Failed.*writes\.create-placeholders.*Nothing was changed/);
    expect(writes).toEqual([]);
  });

  it('goes on past a unit whose hook fails again, names it, and cleans up', async () => {
    const held = staleUnit(1, { failedHook: 'stop', retry: 'fails' });
    const { operator, pass, plan, state } = await planFor(
      oldModel(held, ...range(2, 25).map((each) => staleUnit(each))),
    );
    await operator.click('Confirm');
    await pass(MINUTE);
    expect(plan()).toMatch(/Did not work.*24 of 25 are gone.*A hook has failed on web\/1\./);
    expect(state().barePods).toEqual([]);
  });

  describe.each([
    ['before the next batch', 22],
    ['after the last batch', 3],
  ])('waiting for a slow operator %s', (_, stale) => {
    /** The operator does only what the test has it do. Patience is 6 seconds here, and so a wait is at most 18. */
    async function slowPlan() {
      const made = oldModel(...range(1, stale).map((each) => staleUnit(each)));
      made.applications[0].stuck = 'for-good';
      const bot = await planFor(made);
      const [application] = bot.state().applications;
      const run = (hook) =>
        Object.assign(application.units[1].agent, { value: 'executing', message: `running ${hook} hook` });
      await bot.operator.click('Confirm');
      return { ...bot, application, run };
    }

    it('goes on to Fixed while units run new hooks or leave', async () => {
      const { pass, plan, state, application, run } = await slowPlan();
      await pass(4 * SECOND);
      run('stop');
      await pass(4 * SECOND);
      application.units.splice(1, 1);
      await pass(5 * SECOND);
      expect(plan()).toMatch(new RegExp(`1 of ${stale} are gone[^]*\\[Stop\\]`));
      application.stuck = undefined;
      application.units.splice(1, 19);
      await pass(10 * SECOND);
      expect(plan()).toMatch(/\*Fixed\*$/);
      expect(state().barePods).toEqual([]);
    });

    it('takes a hook that is run again for no progress', async () => {
      const { pass, plan, state, application, run } = await slowPlan();
      for (let tries = 0; tries < 3; tries++) {
        run('stop');
        await pass(2 * SECOND);
        Object.assign(application.units[1].agent, { value: 'idle', message: '' });
        await pass(2 * SECOND);
      }
      expect(plan()).toContain('Did not work');
      expect(state().barePods).toEqual([]);
    });

    it('gives up at three times its patience whatever the progress, and cleans up', async () => {
      const { pass, plan, state, run } = await slowPlan();
      for (const relation of range(1, 5)) {
        expect(plan()).toContain('[Stop]');
        run(`db${relation}-relation-broken`);
        await pass(4 * SECOND);
      }
      expect(plan()).toContain('Did not work');
      expect(state().barePods).toEqual([]);
    });
  });

  it('says so when it cannot delete them, and the proxy does it later', async () => {
    const { operator, pass, plan, state, simulation, proxy } = await planFor(oldModel(staleUnit(1)));
    simulation.cluster.intercept = (call) => (call === 'DeletePod' ? 503 : undefined);
    await operator.click('Confirm');
    await pass(MINUTE);
    expect(plan()).toMatch(/a fault remains[^]*could not clean up the placeholder pods/);
    simulation.cluster.intercept = undefined;
    await pass(35 * MINUTE);
    await proxy.sweep();
    expect(state().barePods).toEqual([]);
  });

  it('leaves none when the bot never comes back, and no report blames one meanwhile', async () => {
    const made = stagingWordpress();
    made.applications[0].stuck = 'for-good';
    const { operator, queue, pass, state, proxy, writes } = await planFor(made);
    const { send } = queue;
    queue.send = async (jobs, options) =>
      writes.length > 0 && jobs[0].type === 'advance-plan' ? undefined : send(jobs, options);
    await operator.click('Confirm');
    await pass(34 * MINUTE);
    await proxy.sweep();
    expect(state().barePods).toHaveLength(20);
    await operator.type(NAME);
    expect(operator.last()).toContain('62 dead units');
    expect(operator.last()).not.toContain(state().barePods[0].name);
    await pass(MINUTE);
    await proxy.sweep();
    expect(state().barePods).toEqual([]);
  });
});
