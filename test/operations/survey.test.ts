import { expect, it } from 'vitest';
import { model } from '../../src/sandbox/simulation';
import { MINUTE, startBot } from '../support/bot';
import { blocked, failing, fleet, site } from '../support/fleet';

it('names a model whose findings are too many to store, and reports the others', async () => {
  const names = Array.from({ length: 2000 }, (_, index) => `${'x'.repeat(150)}${index}`);
  const applications = Object.fromEntries(names.map((name) => [name, { units: [blocked] }]));
  const { operator, pass } = await startBot(
    fleet(['east', model('huge', { type: 'iaas', applications }), site('db', failing)]),
  );
  await operator.type('all');
  await pass(MINUTE);
  expect(operator.last()).toMatch(/1 of 2 models[^]*\*db\*[^]*huge has too many findings to list\. Check it by name\./);
});
