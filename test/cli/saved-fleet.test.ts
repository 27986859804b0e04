import { expect, it } from 'vitest';
import { refusal, run } from '../support/program';
import { folderOf } from '../support/scratch';
import { fixture } from '../support/statuses';

const files = {
  'shop/status.yaml': fixture('status/machines.yaml'),
  'shop/log':
    'unit-db-1: 10:00:00 ERROR unit.db/1.juju-log no disk\nunit-db-0: 10:00:00 INFO unit.db/0.juju-log fine\n',
  'depot.txt': fixture('kubectl/status.txt'),
};

const ask = (line) => run([...line.split(' '), '--from', folderOf(files), '--format', 'json']);
const answer = async (line) => JSON.parse((await ask(line)).stdout);

it.each(['shop', 'east:admin/shop'])('shows a unit of %s with its finding', async (name) => {
  expect(await answer(`show ${name} db/1`)).toMatchObject({ name: 'db/1', findings: [{ check: 'hook-failed' }] });
});

it("gives a unit's errors, and says where the files hold no log of it", async () => {
  expect(await answer('logs shop db/1')).toMatchObject({ errors: [{ message: 'no disk' }] });
  expect(await answer('logs shop db/0')).not.toHaveProperty('gap');
  expect(await answer('logs depot api/0')).toMatchObject({ errors: [], gap: expect.stringContaining('debug-log') });
});

it('counts changes back from the time of the files, which a table lacks', async () => {
  const { changes } = await answer('changes shop 30d');
  expect(changes.map(({ subject }) => subject)).toContain('db/1');
  expect(await ask('changes depot')).toEqual(refusal(/table has no dates/));
});

it('finds an application among the models', async () => {
  expect((await answer('find api')).placements).toMatchObject([{ model: expect.stringMatching(/depot$/) }]);
});

it('refuses a model that the files do not hold', async () => {
  expect(await ask('show shpo db')).toEqual(refusal(/no model "shpo". Did you mean east:shop/));
});
