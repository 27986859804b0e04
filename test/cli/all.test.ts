import { expect, it } from 'vitest';
import { clientFleet, oneUnit } from '../support/client-fleet';
import { refusal, run } from '../support/program';

const troubled = { '^status -m east:dev/test ': oneUnit('error', 'hook failed: "install"') };

it('lists every model, worst first, with progress on standard error', async () => {
  const { code, stdout, stderr } = await run(['all'], clientFleet(troubled));
  expect(code).toBe(1);
  expect(stdout.match(/\w+:\w+\/\w+/g)).toEqual([
    'east:dev/test',
    'west:admin/mail',
    'east:admin/shop',
    'west:admin/shop',
    'east:admin/test',
  ]);
  expect(stdout).toMatch(/^🔴 1 of 5 models needs attention\n\n.* 1 problem\n +db: .*hook-failed.*\n/);
  expect(stderr.match(/^\[\d\/5\] \S+$/gm)).toHaveLength(5);
});

it('gives one line to a fault that many models share', async () => {
  const { stdout } = await run(
    ['all'],
    clientFleet({ '^status -m east:': oneUnit('error', 'hook failed: "install"') }),
  );
  expect(stdout.match(/install/g)).toHaveLength(1);
  expect(stdout).toMatch(/3 models · as in east:\S+, db: .*\n {3}in east:\S+, east:\S+, east:\S+\n/);
});

it('asks only the controllers that a pattern can fit', async () => {
  const { env, calls } = clientFleet(troubled);
  const { code, stdout } = await run(['all', 'west:s*', '--format', 'json'], { env });
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    {
      schemaVersion: 1,
      verdict: 'partial',
      models: [{ name: 'west:admin/shop', verdict: 'partial', findings: [] }],
      unread: [],
    },
  ]);
  expect(calls().join()).not.toContain('east');
});

it('reports the rest when a controller and a model cannot be read, and exits with 2', async () => {
  const answers = {
    '^models -c west ': { error: 'cannot connect' },
    '^status -m east:admin/shop ': { error: 'model is migrating' },
  };
  const { code, stdout, stderr } = await run(['all'], clientFleet({ ...troubled, ...answers }));
  expect(code).toBe(2);
  expect(stdout).toMatch(/hook-failed.*east:admin\/shop · not read · .*migrating.*west · not read · .*cannot connect/s);
  expect(stderr).toMatch(/\njuju-check: Could not read east:admin\/shop and west\. .*\n$/);
});

it('refuses a pattern that fits nothing', async () => {
  expect(await run(['all', 'prod-*'], clientFleet())).toEqual(refusal(/No model fits "prod-\*"/));
});
