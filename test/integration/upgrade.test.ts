import { afterAll, expect, it, onTestFinished } from 'vitest';
import { DynamoStore } from '../../src/aws/store';
import { startMoto } from '../support/aws/moto';
import { propertiesOf } from '../support/aws/service-file';
import { MINUTE, startBot } from '../support/bot';
import { buildReleased } from '../support/released';
import { scratchFolder } from '../support/scratch';
import { labelsOf } from '../support/slack';
import * as from01 from '../support/upgrade-from-0.1';
import * as from02 from '../support/upgrade-from-0.2';

const modules = ['sandbox/stack', 'sandbox/simulation/index', 'local/store', 'local/queue', 'aws/store'];
const paths = modules.map((name) => `src/${name}`);
const [first, second] = [await buildReleased('0.1', paths, afterAll), await buildReleased('0.2', paths, afterAll)];

it.each([
  ['0.1', first, from01],
  ['0.2', second, from02],
])(
  'carries on from what version %s stored on DynamoDB',
  async (_, released, { useRelease, expectToCarryOn }) => {
    const moto = await startMoto();
    onTestFinished(moto.close);
    const table = await moto.createTable(propertiesOf('Table'));
    const onTable = (Store) =>
      class extends Store {
        constructor({ clock }) {
          super({ ...moto.connection, timeoutMs: 100_000, table, clock });
        }
      };
    const directory = scratchFolder();
    const messages = await useRelease({ ...released, LocalStore: onTable(released.DynamoStore) }, directory);
    await expectToCarryOn(messages, { directory, build: { LocalStore: onTable(DynamoStore) } });
  },
  600_000,
);

it('leaves a state that version 0.2 refuses to open', async () => {
  const directory = scratchFolder();
  const { operator, queue, store, clock } = await startBot({ directory });
  await operator.type('watch cos');
  await queue.close();
  store.close();
  expect(() => new second.LocalStore({ clock, directory })).toThrow(/format 2.*upgrade juju-check/);
});

it.each([
  ['0.1', first],
  ['0.2', second],
])(
  'hides each finding of the sandbox that version %s snoozed, and calls none of them new',
  async (_, released) => {
    const directory = scratchFolder();
    const before = await startBot({ build: released, directory });
    await before.operator.type('digest now');
    await before.pass(MINUTE);
    const reports = before.operator.messages().filter((message) => labelsOf(message).includes('Snooze'));
    for (const report of reports) {
      await before.operator.click('Snooze', report);
      await before.operator.click('Until it changes');
    }
    const snoozes = await before.store.list('snoozes');
    await before.queue.close();
    before.store.close();

    const after = await startBot({ directory });
    for (const { name, uuid } of before.simulation.models) after.simulation.model(name).uuid = uuid;
    const names = before.simulation.models.map(({ name }) => name).join(' ');
    async function digest() {
      const { length } = after.operator.texts();
      await after.operator.type(`digest now ${names}`);
      await after.pass(MINUTE);
      return after.operator.texts()[length + 1];
    }
    expect(reports.length).toBeGreaterThan(3);
    expect(snoozes.length).toBeGreaterThanOrEqual(reports.length);
    expect(await digest()).toContain(`${reports.length} findings snoozed`);
    for (const { key } of await after.store.list('snoozes')) await after.store.delete(key);
    expect(await digest()).toMatch(/^(?![^]*\*(?:New|Worse|Fixed)\*)[^]*\*Still open\*/);
  },
  600_000,
);
