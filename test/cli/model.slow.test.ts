import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { clientFleet, oneUnit } from '../support/client-fleet';
import { startFarEnds } from '../support/far-ends';
import { refusal, run } from '../support/program';
import { scratchFolder } from '../support/scratch';
import { fixture } from '../support/statuses';

const failedHook = oneUnit('error', 'hook failed: "install"');

describe('through the juju client', () => {
  it.each([
    ['model shop', {}, 'east:admin/shop'],
    ['model mail', {}, 'west:admin/mail'],
    ['model dev/test', {}, 'east:dev/test'],
    ['-m west:shop', { JUJU_MODEL: 'west:shop' }, 'west:admin/shop'],
    ['-c west', {}, 'west:admin/mail'],
    ['', {}, 'east:admin/shop'],
    ['', { JUJU_MODEL: 'shop', JUJU_CONTROLLER: 'west' }, 'west:admin/shop'],
  ])('takes "%s" with %j for %s', async (line, variables, name) => {
    const { env } = clientFleet();
    expect(await run(line.split(' ').filter(Boolean), { env: { ...env, ...variables } })).toEqual({
      code: 0,
      stdout: expect.stringContaining(` ${name} · Juju 3.6.4 · no problems found in 1 application and 1 unit`),
      stderr: '',
    });
  });

  it("asks no other controller for the current one's model", async () => {
    const { env, calls } = clientFleet();
    await run(['model', 'shop'], { env });
    expect(calls().sort()).toEqual([
      'controllers --format=json',
      'debug-log -m east:admin/shop --level=INFO --no-tail --date --utc --lines=1000',
      'models -c east --format=json',
      'status -m east:admin/shop --format=json --utc',
      'status -m east:admin/shop --format=tabular --relations',
    ]);
  });

  it.each([
    ['an older client', { '--lines=200$': 'unit-db-0: ERROR no disk, password=hunter2\n' }],
    [
      'a newer client',
      {
        '--lines=200$': { error: 'setting --no-tail and --lines not valid' },
        '--limit=200$': 'unit-db-0: ERROR no disk, password=hunter2\n',
      },
    ],
  ])("shows the end of a failed unit's log from %s, with secrets masked", async (_, logs) => {
    const { env } = clientFleet({ '^status': failedHook, ...logs });
    const { code, stdout } = await run(['model', 'shop'], { env });
    expect(code).toBe(1);
    expect(stdout).toMatch(/log of db\/0:\n +unit-db-0: ERROR no disk/);
    expect(stdout).not.toContain('hunter2');
  });

  it.each([
    ['a name that fits two models', 'test', {}, /several models: east:admin\/test and east:dev\/test/],
    ['a misspelt name', 'maill', {}, /no model "maill". Did you mean west:admin\/mail/],
    ['a name that a shell would act on', '$(id);`id`', {}, /no model "\$\(id\);`id`"/],
    ['an unknown controller', 'north:shop', {}, /knows no controller "north". It knows east, west/],
    [
      "a dead controller's model, though another has its name",
      'shop',
      { '^models -c east ': { error: 'cannot connect' } },
      /cannot connect/,
    ],
    [
      'a status that fails',
      'shop',
      { '^status': { error: 'permission denied' } },
      /"juju status .*" failed: permission denied/,
    ],
    ['a status that is garbage', 'shop', { '^status': 'segmentation fault' }, /printed something unexpected/],
  ])('refuses %s', async (_, name, answers, message) => {
    expect(await run(['model', name], clientFleet(answers))).toEqual(refusal(message));
  });

  it.skipIf(existsSync('/snap/bin/juju'))('says what to do when there is no client', async () => {
    expect(await run([])).toEqual(refusal(/no juju client on PATH.*juju-check file/));
  });
});

describe('--wait', () => {
  const installing = oneUnit('maintenance', '', { current: 'executing', message: 'running install hook' });

  it('outlasts hooks, a lull between them and a controller that restarts', async () => {
    const looks = [installing, oneUnit(), { error: 'connection is shut down' }, oneUnit()];
    const { env, calls } = clientFleet({ '^status': looks });
    const { code, stdout, stderr } = await run(['model', 'shop', '--wait', '2m', '--format', 'json'], { env });
    expect([code, JSON.parse(stdout).unsettled]).toEqual([0, []]);
    expect(stderr).toMatch(/^Waiting: .*running install hook.*\nWaiting: .*connection is shut down.*\n$/);
    expect(calls().filter((call) => /^status .*json/.test(call))).toHaveLength(5);
  });

  it.each([
    ['a hook still runs', installing, /\nNot settled after 1 second\n {2}db\/0: running install hook\n$/],
    ['a hook has failed', failedHook, /\nNot settled after 1 second\n {2}db: .*hook/],
  ])('fails and says why when %s', async (_, status, reason) => {
    const { code, stdout } = await run(['model', 'shop', '--wait', '1s'], clientFleet({ '^status': status }));
    expect([code, stdout]).toEqual([1, expect.stringMatching(reason)]);
  });
});

describe('with simulated far ends', () => {
  let ends;
  beforeAll(async () => void (ends = await startFarEnds()));
  afterAll(() => ends.close());

  function kubernetesFleet() {
    const { uuid } = ends.simulation.identity('lma');
    const models = { models: [{ name: 'admin/lma', 'model-uuid': uuid, 'model-type': 'caas' }] };
    return clientFleet({
      '^models -c east ': models,
      '^status': fixture('kubectl/status.json').replaceAll('wiki', 'prometheus'),
    });
  }

  function kubeconfig(current) {
    const { server, ca, readToken } = ends.simulation.cluster;
    const path = join(scratchFolder(), 'config');
    const config = {
      clusters: [
        { name: 'k8s', cluster: { server, 'certificate-authority-data': Buffer.from(ca).toString('base64') } },
      ],
      users: Object.entries({ good: readToken, stale: 'expired' }).map(([name, token]) => ({ name, user: { token } })),
      contexts: ['stale', 'good'].map((name) => ({ name, context: { cluster: 'k8s', user: name } })),
      'current-context': current,
    };
    writeFileSync(path, stringify(config));
    return path;
  }

  it.each(['good', 'stale'])("finds the model's pods when the current context is %s", async (current) => {
    const { code, stdout } = await run(['model', 'lma'], {
      env: { ...kubernetesFleet().env, KUBECONFIG: kubeconfig(current) },
    });
    expect([code, stdout]).toEqual([1, expect.stringContaining('kubectl -n lma delete pod prometheus-operator-0')]);
  });

  it('reports what Juju alone shows when there is no kubeconfig, and says so', async () => {
    const { stdout } = await run(['model', 'lma'], kubernetesFleet());
    expect(stdout).toMatch(/^.*Not fully checked.*There is no kubeconfig/s);
  });

  it('reads through the proxy of a configuration, with its thresholds, and writes nothing', async () => {
    const variable = (name) => name.replace('-', '_');
    const secrets = Object.fromEntries(Object.entries(ends.secrets).map(([name, value]) => [variable(name), value]));
    const thresholds = { stuckInitCriticalMinutes: 600 };
    const env = {
      ...secrets,
      JUJU_CHECK_CONFIG: ends.writeConfig(scratchFolder(), (name) => `env:${variable(name)}`, { thresholds }),
    };
    const { code, stdout } = await run(['model', 'lma', '--format', 'json'], { env });
    expect([code, JSON.parse(stdout).findings[0]]).toMatchObject([1, { check: 'stuck-init', severity: 'warning' }]);

    const { models } = JSON.parse((await run(['all', '--format', 'json'], { env })).stdout);
    expect(models.map(({ model }) => model.name)).toHaveLength(ends.simulation.models.length);
    expect(models.at(-1).model.name).toBe('cos');
    expect(ends.simulation.writes).toEqual([]);
  });
});
