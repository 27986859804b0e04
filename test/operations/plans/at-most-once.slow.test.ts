import { describe, expect, it } from 'vitest';
import { deadlockedUnit, model, range, staleUnit } from '../../../src/sandbox/simulation';
import { edge } from '../../../src/sandbox/simulation/models/edge';
import { ingest } from '../../../src/sandbox/simulation/models/ingest';
import { search } from '../../../src/sandbox/simulation/models/search';
import { streams } from '../../../src/sandbox/simulation/models/streams';
import { MINUTE, startBot } from '../../support/bot';
import { fleetOf, proposed } from '../../support/plans';
import { textOf } from '../../support/slack';

const twoBatches = () =>
  model('old', {
    version: '2.9.18',
    applications: { web: { units: [{}, ...range(1, 21).map((each) => staleUnit(each))] } },
  });
const noRetries = () =>
  model('app', { retriesHooks: false, applications: { web: { stateful: true, units: [deadlockedUnit()] } } });

/** Few turns, so that there are few moments to kill a worker at. */
const config = { requestsPerMinute: 1000, timing: { lookSeconds: 3, patienceSeconds: 4 } };

const isHealed = ({ applications }) =>
  applications.every(
    ({ status, units }) => !status && units.every((unit) => unit.workload.value === 'active' && !unit.hiddenFailure),
  );

describe.each([
  ['Remove stale units', twoBatches, 42],
  ['Restart operator', noRetries, 3],
  ['Restart pod', ingest, 1],
  ['Relate to zookeeper', streams, 1],
  ['Run resume-upgrade', search, 1],
  ['Retry provisioning', edge, 1],
])('%s', (label, make, allWrites) => {
  it('runs once for twenty confirms, with every job delivered twice', async () => {
    const made = make();
    const options = { ...fleetOf('3.6.28', made), config, repeat: () => true };
    const { operator, approver, message, live, plan, writes } = await proposed(made.name, label, options);
    await Promise.all(range(1, 20).map((each) => [operator, approver][each % 2].raw.click('Confirm', message)));
    await live(10 * MINUTE);
    expect(plan()).toMatch(/\*Fixed\*$/);
    expect(writes).toHaveLength(allWrites);
  });

  it('ends truthfully, repeats no write and leaves nothing behind, wherever the worker is killed', async () => {
    const bot = await startBot({ ...fleetOf('3.6.28'), config });
    const { operator, simulation, writes, slack } = bot;
    const endings = new Set();
    for (let moment = 0; moment === 0 || bot.hasKilled(); moment++) {
      const made = make();
      simulation.controller('east').models = [made];
      slack.workspace.messages = [];
      writes.length = 0;
      await operator.type(made.uuid);
      await operator.click(label);
      const { ts } = await operator.sees('[Confirm]');
      // A kill at a read leaves the same behind as one at the next change.
      bot.killAt(moment, ['put', 'delete', 'send']);
      await operator.click('Confirm');
      await bot.live(10 * MINUTE);

      const ending = /\*(Fixed|Outcome unknown|Done, but a fault remains)\.?\*/.exec(
        textOf(slack.workspace.find(ts)),
      )?.[1];
      const { barePods, actions } = simulation.model(made.name);
      expect({
        moment,
        hasEnded: ending !== undefined,
        repeats: writes.length - new Set(writes.map((write) => JSON.stringify(write))).size,
        isTrue: ending !== 'Fixed' || (isHealed(made) && writes.length === allWrites),
        left: [...barePods, ...actions.filter(({ status }) => status === 'pending')],
      }).toEqual({ moment, hasEnded: true, repeats: 0, isTrue: true, left: [] });
      endings.add(ending);
    }
    expect([...endings]).toEqual(expect.arrayContaining(['Fixed', 'Outcome unknown']));
  }, 900_000);
});

it("sends nothing again when the store loses its tail, and a finished plan's job runs once more", async () => {
  const made = model('app', { applications: { web: { units: [{ failedHook: 'install', retry: 'fails' }] } } });
  const { operator, store, queue, clock, pass, plan, writes } = await proposed(
    'app',
    'Retry hook',
    fleetOf('3.6.28', made),
  );
  await operator.click('Confirm');
  await pass(5 * MINUTE);
  expect(plan()).toContain('Did not work');

  const [{ key, value }] = await store.list(`plans#${made.uuid}`);
  const asConfirmed = { state: 'running', steps: [], turn: 0, endedAt: undefined, waitingSince: clock.now() };
  await store.put(key, { ...value, ...asConfirmed });
  await queue.send([{ type: 'advance-plan', requestId: 'again', plan: value.id, turn: 0 }]);
  await pass(MINUTE);
  expect((await store.get(key)).value).toMatchObject({ state: 'not-fixed', steps: ['done'] });
  expect(writes).toHaveLength(1);
});
