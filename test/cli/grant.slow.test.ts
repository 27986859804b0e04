import { expect, it } from 'vitest';
import { model } from '../../src/sandbox/simulation/index';
import { readyHost } from '../support/new-host';
import { person } from '../support/slack';

it('grants each new model once, and tells the channel once that its login has lapsed', async () => {
  const { juju, run, slack } = await readyHost();
  const add = (name) => juju.models.push(model(name, { type: 'iaas', applications: {} }));
  add('later');
  expect((await run('grant')).code).toBe(0);
  expect([...juju.access.keys()]).toEqual(['admin/shop', 'admin/stg-blog', 'admin/later']);

  juju.access.delete('admin/later');
  expect(await run('grant')).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(juju.access.has('admin/later')).toBe(false);

  add('latest');
  juju.login.hasLapsed = true;
  const lapsed = expect.stringMatching(/login has lapsed: run juju login -c prod/);
  for (let time = 0; time < 2; time++) expect(await run('grant')).toMatchObject({ code: 1, stderr: lapsed });
  expect(person(slack).texts()).toEqual([lapsed]);

  juju.login.hasLapsed = false;
  expect(await run('grant')).toMatchObject({ code: 0, stdout: expect.stringContaining('prod:admin/latest') });
});
