import { expect, it } from 'vitest';
import { clientFleet, oneUnit } from '../support/client-fleet';
import { refusal, run } from '../support/program';

const ago = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
const traceback = (time) => `unit-db-0: 2026-03-02 ${time} ERROR unit.db/0.juju-log Uncaught exception:
Traceback (most recent call last):
  File "./src/charm.py", line 9, in install
KeyError: password=hunter2 \u001B[2J
`;

const fleet = (answers = {}) =>
  clientFleet({
    '^status -m east:admin/shop ': oneUnit('error', 'hook failed: "install"'),
    '^debug-log ': traceback('08:00:00') + traceback('08:05:00'),
    '^show-status-log ': JSON.stringify([
      { status: 'active', since: ago(300) },
      { status: 'executing', message: 'running stop hook', since: ago(20) },
      { status: 'idle', since: ago(19) },
      { status: 'error', message: 'hook failed: "install"', since: ago(10) },
    ]),
    ...answers,
  });

it('shows a unit, and exits with 0 though it has a problem', async () => {
  const { code, stdout } = await run(['show', 'shop', 'db/leader'], fleet());
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^🔴 db\/0 in east:admin\/shop\n {2}Workload +error for .*install[^]*\n {2}Findings +🔴 db: .*hook-failed\]\n$/,
  );
});

it("prints a unit's traceback whole and once, masked and inert", async () => {
  const { stdout } = await run(['logs', 'shop', 'db/0'], fleet());
  expect(stdout).toMatch(
    /08:05:00Z · ERROR .*2 times since 2026-03-02 08:00:00Z\n {2}Uncaught.*\n {2}Traceback.*\n {4}File.*\n {2}KeyError/,
  );
  expect(stdout).not.toMatch(/hunter2|[^\P{Cc}\n]/u);
});

it('lists the changes of the time that is given', async () => {
  const { stdout } = await run(['changes', 'shop', '1d', '--format', 'json'], fleet());
  expect(JSON.parse(stdout).changes.map(({ subject, what }) => `${subject} ${what}`)).toEqual([
    'db/0 active',
    'db/0 ran stop',
    'db/0 error: “hook failed: "install"”',
  ]);
  expect((await run(['changes', 'shop'], fleet())).stdout).toMatch(
    /^2 changes in east:admin\/shop in the last 2 hours\n.*Z {2}db\/0 ran stop\n/,
  );
});

it('finds an application, worst first, and exits with 2 when a controller cannot be searched', async () => {
  const { code, stdout } = await run(
    ['find', 'db', '--format', 'json'],
    fleet({ '^models -c west ': { error: 'cannot connect' } }),
  );
  expect([code, JSON.parse(stdout)]).toMatchObject([
    2,
    {
      placements: [{ model: 'east:admin/shop', application: 'db', health: 'critical' }, {}, {}],
      unread: [{ name: 'west' }],
    },
  ]);
});

it('offers the nearest name', async () => {
  expect(await run(['logs', 'shop', 'db/9'], fleet())).toEqual(refusal(/has no unit "db\/9"\. Did you mean db\/0\?/));
});
