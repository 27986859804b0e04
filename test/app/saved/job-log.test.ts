import { describe, expect, it } from 'vitest';
import { readPaste } from '../../../src/app/saved/paste';
import { diagnose } from '../../../src/checks/diagnose';
import { fixture } from '../../support/statuses';

const read = async (content) => (await readPaste([{ name: 'job.log', content }], 0)).snapshots;
const inActions = (text) => text.replace(/^/gm, '2026-03-02T10:00:00.1234567Z ');
const ended = (unit, hook, how) =>
  how === 'failed'
    ? `unit-${unit}: 10:00:00 ERROR juju.worker.uniter.operation hook "${hook}" (via hook dispatching script: dispatch) failed: exit status 1\n`
    : `unit-${unit}: 10:00:00 INFO juju.worker.uniter.operation ran "${hook}" hook (via hook dispatching script: dispatch)\n`;

describe("a job's log", () => {
  const table = fixture('status/machines.txt');
  const noise = 'tests/test_charm.py::test_deploy FAILED\nwaiting for active 3 units\n\n';

  it('is judged by its last status, whatever is printed between', async () => {
    const earlier = table.replace(/^(db\/1\*? +)error(.*)hook failed.*/m, '$1active$2');
    const log = [noise, earlier, '\nAssertionError\n', earlier.slice(0, 700), '\n\n', table, '\nError: exit code 1.\n'];
    expect(await read(inActions(log.join('')))).toEqual(await read(table));
  });

  it("keeps the test run's own traceback and a bundle out of the model's evidence", async () => {
    const log = ended('db-1', 'start', 'failed');
    const run = `===== FAILURES =====\nTraceback (most recent call last):\nAssertionError\napplications:\n  db: {}\n`;
    const job = `INFO     pytest_operator.plugin:plugin.py:862 Model status:\n\n${table}\n${log}${run}`;
    expect(await read(job)).toEqual(await read(`${table}\n${log}`));
  });

  it('gives each model the log that is labelled as its own', async () => {
    const labelled = (name, hook) => `==== debug-log in model: ${name}\n${ended('db-1', hook, 'failed')}`;
    const [shop] = await read(`${table}\n${labelled('other', 'install')}${labelled('east:admin/shop', 'start')}`);
    expect(shop.log.records.map(({ message }) => message)).toEqual([expect.stringContaining('"start"')]);
  });
});

describe('a log alone', () => {
  it('gets the hooks that had failed at its end, with their causes', async () => {
    const error =
      'unit-db-0: 10:00:00 ERROR unit.db/0.juju-log Uncaught exception while in charm code:\nTraceback (most recent call last):\nKeyError: 7\n';
    const log = [ended('web-0', 'start', 'failed'), ended('web-0', 'start'), error, ended('db-0', 'install', 'failed')];
    const { findings } = diagnose((await read(log.join('')))[0]);
    expect(findings.map(({ check, units, cause }) => [check, units, cause])).toEqual([
      ['hook-failed', ['db/0'], expect.stringContaining('KeyError')],
    ]);
  });

  it('gets no verdict of health, and one reason', async () => {
    const { verdict, findings, notChecked } = diagnose((await read(ended('web-0', 'start')))[0]);
    expect([verdict, findings]).toEqual(['partial', []]);
    expect([...new Set(notChecked.map(({ reason }) => reason))]).toEqual([
      expect.stringMatching(/^There is no status/),
    ]);
  });
});

describe("Jubilant's status", () => {
  const dump = `Status(
  model=ModelStatus(name='test', type='caas', controller='k8s', cloud='k8s', version='3.6.1'),
  machines={},
  apps={
    'web': AppStatus(
      charm='web',
      exposed=False,
      scale=1,
      app_status=StatusInfo(current='blocked', message="can't use x=(1,)", since='24 Feb 2025 12:03:17+13:00'),
      relations={
        'peers': [
          AppStatusRelation(related_app='web', interface='web_peers', scope='global'),
        ],
      },
      units={
        'web/0': UnitStatus(
          workload_status=StatusInfo(current='blocked', message='say "True"\\nto \\'it\\''),
          juju_status=StatusInfo(current='idle'),
          leader=True,
        ),
      },
    ),
  },
)`;
  const failure = `jubilant.WaitError: error function any_blocked returned true\n${dump}`;

  it.each([
    ['alone', dump],
    [
      'as pytest prints it',
      inActions(`status = Status(\n  model=ModelStatus(\n ...\n)\n${failure.replace(/^/gm, 'E       ')}\n\nFAILED\n`),
    ],
  ])('is read %s', async (_, text) => {
    expect((await read(text))[0].status).toMatchObject({
      model: { name: 'test', type: 'caas' },
      applications: [
        {
          status: { message: "can't use x=(1,)", since: '2025-02-23T23:03:17.000Z' },
          units: [{ leader: true, workload: { value: 'blocked', message: 'say "True"\nto \'it\'' } }],
        },
      ],
      relations: [{ interface: 'web_peers' }],
    });
  });

  it('is refused where it is cut, with the Python that saves a status', async () => {
    await expect(read(failure.slice(0, 400))).rejects.toThrow("juju.cli('status', '--format=json')");
  });
});
