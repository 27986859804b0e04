import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readFiles } from '../../src/cli/files';
import { clientFleet, oneUnit } from '../support/client-fleet';
import { startFarEnds } from '../support/far-ends';
import { refusal, run } from '../support/program';
import { folderOf, scratchFolder } from '../support/scratch';

let ends;
beforeAll(async () => void (ends = await startFarEnds()));
afterAll(() => ends.close());

function throughProxy() {
  const variable = (name) => name.replace('-', '_');
  const secrets = Object.fromEntries(Object.entries(ends.secrets).map(([name, value]) => [variable(name), value]));
  return { ...secrets, JUJU_CHECK_CONFIG: ends.writeConfig(scratchFolder(), (name) => `env:${variable(name)}`) };
}

/** Ages move on between two runs. */
const report = async (words, options) =>
  JSON.parse(
    (await run([...words, '--format', 'json'], options)).stdout.replace(/\d+ (?:second|minute)s?/g, 'a while'),
  );

it.each([
  ['shop', 'saved'],
  ['lma', 'saved.tar.gz'],
  ['portal', 'saved.tar.gz'],
])('gives the report on %s again from %s', async (model, output) => {
  const [env, cwd] = [throughProxy(), scratchFolder()];
  expect(await run(['collect', model, '--output', output], { env, cwd })).toMatchObject({ code: 0, stderr: '' });
  const live = await report(['model', model], { env });
  expect(live.findings).not.toEqual([]);
  expect(await report(['file', output], { cwd })).toEqual(live);
});

it('saves every model that fits a pattern', async () => {
  const cwd = scratchFolder();
  await run(['collect', '*', '--output', 'all'], { env: throughProxy(), cwd });
  const { snapshots, evidenceOnly } = await readFiles([join(cwd, 'all')], {});
  expect([snapshots.length, evidenceOnly.size]).toEqual([ends.simulation.models.length, 0]);
  expect(snapshots.flatMap(({ status }) => status.gaps ?? [])).toEqual([]);
});

it('holds no value of configuration or relation data, and no secret of a message', async () => {
  const planted = 'plain words that no mask knows';
  const relation = { endpoint: 'db', 'related-endpoint': 'db', 'application-data': { greeting: planted } };
  const { env } = clientFleet({
    '^status': oneUnit('blocked', 'Invalid config option motd, password=hunter2'),
    '^config': {
      application: 'db',
      charm: 'db',
      settings: { motd: { source: 'user', type: 'string', value: planted } },
    },
    '^show-unit': { 'db/0': { 'relation-info': [relation] } },
  });
  const cwd = scratchFolder();
  await run(['collect', 'shop', '--output', 'saved'], { env, cwd });
  expect(readdirSync(join(cwd, 'saved'))).toEqual(['east_admin_shop.json']);
  const text = readFileSync(join(cwd, 'saved/east_admin_shop.json'), 'utf8');
  expect(text).toContain('"name": "motd"');
  expect(text).not.toMatch(new RegExp(`${planted}|hunter2`));
});

it('saves the models that it can read, and names the others', async () => {
  const { env } = clientFleet({ '^status -m west:admin/mail': { error: 'permission denied' } });
  const { code, stdout, stderr } = await run(['collect', 'shop', 'mail', '--output', 'saved'], { env });
  expect([code, stdout, stderr]).toEqual([
    2,
    expect.stringMatching(/^Saved 1 model/),
    expect.stringMatching(/mail: .*denied/),
  ]);
});

it.each([
  ['taken.tar.gz', /exists already/],
  ['taken', /east_admin_shop.json exists already/],
  ['saved.zip', /takes a folder or a FILE.tar.gz/],
])('refuses to write %s', async (output, message) => {
  const cwd = folderOf({ 'taken.tar.gz': '', 'taken/east_admin_shop.json': '' });
  expect(await run(['collect', 'shop', '--output', output], { ...clientFleet(), cwd })).toEqual(refusal(message));
});

it('refuses a file of a later version', async () => {
  expect(await run(['file', '-'], { input: '{"juju-check-snapshot": 2}' })).toEqual(refusal(/later version/));
});
