import { describe, expect, it, onTestFinished } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { CliModels } from '../../src/juju/cli-models';
import { readStatus } from '../../src/juju/status/read';
import { isAtLeast } from '../../src/snapshot/version';
import { connect, unitsOf } from '../conformance/juju';
import { replayed } from '../conformance/juju-recording';
import { printedBy, realVersions, recordingOf } from '../support/real-juju';

const call = { requestId: 'test', lane: 'interactive' } as const;

/** The status is judged with no pods, at the time that it was taken. */
const findingsIn = (status) =>
  diagnose({ now: status.takenAt, model: { name: status.model.name }, status }).findings.map(
    ({ check, units, cause }) => ({
      check,
      units,
      cause,
    }),
  );

describe.each(realVersions)('a real Juju %s', (version) => {
  async function recordedModel(name) {
    const { options, close } = await replayed(recordingOf(version));
    onTestFinished(close);
    const juju = connect(options);
    const models = await juju.listModels();
    const model = models.find((each) => each.name === name);
    return { juju, models, model, status: await juju.status(model) };
  }
  // Juju 4 has no podspec charms, so its Kubernetes model has no operator and only one unit that is dying.
  const hasPodspec = !isAtLeast(version, '4.0');
  const client = (file) => new CliModels(async () => printedBy(version, file));

  it.each([
    ['healthy', []],
    ['empty', []],
    ['certs', [['missing-certificates-relation', 'etcd/0', 'kubernetes-master/0', 'kubernetes-worker/0']]],
    ['hooks', [['hook-failed', 'postgresql/0']]],
    [
      'stale',
      [
        ...(hasPodspec ? [['stale-terminated-units', 'wordpress/0', 'wordpress/1', 'wordpress/2']] : []),
        ['hook-failed', 'wordpress/3'],
      ],
    ],
  ])('shows the faults of %s through its API', async (name, expected) => {
    const { status } = await recordedModel(name);
    expect(findingsIn(status).map(({ check, units }) => [check, ...units])).toEqual(expected);
  });

  it('gives the scale, and the life, leadership and pod of each unit', async () => {
    const { status } = await recordedModel('stale');

    const [scale, lives, providerId] = hasPodspec
      ? [2, ['dying', 'dying', 'dying', 'dying', 'alive', 'alive'], '00000000-aaaa-4bbb-8ccc-dddddddddddd']
      : [3, ['alive', 'alive', 'alive', 'dying'], 'wordpress-0'];

    expect(status.applications).toMatchObject([{ name: 'wordpress', charm: 'wordpress-k8s', scale }]);
    expect(unitsOf(status).map(({ life }) => life)).toEqual(lives);
    expect(unitsOf(status)[0]).toMatchObject({ leader: true, providerId });
  });

  it("gives a failed hook's log and history, and nothing of another unit's", async () => {
    const { juju, model } = await recordedModel('hooks');

    const [log, history] = [await juju.unitLog(model, 'postgresql/0'), await juju.statusHistory(model, 'postgresql/0')];

    expect(log).toHaveLength(9);
    expect(log.at(-2)).toMatch(/^\S+Z ERROR unit.postgresql\/0.juju-log ValueError: invalid value/);
    expect(history.states.at(-1)).toMatchObject({ value: 'error', message: 'hook failed: "config-changed"' });
    expect(await client('history.json').statusHistory(model, 'postgresql/0', call)).toEqual(history);
  });

  it("keeps in the operator's log only what is about the unit, through the API or the client", async () => {
    const { juju, model } = await recordedModel('stale');
    const failure = [expect.stringContaining('hook "stop"')];

    expect(await juju.unitLog(model, 'wordpress/3')).toEqual(failure);
    expect(await juju.unitLog(model, 'wordpress/0')).toEqual([]);
    if (!hasPodspec) return;
    expect(await client('operator-log.txt').unitLog(model, 'wordpress/3', call)).toEqual(failure);
    expect(await client('operator-log.txt').unitLog(model, 'wordpress/0', call)).toEqual([]);
  });

  it('lists the same models through its client', async () => {
    const { models } = await recordedModel('empty');
    const listed = (await client('models.json').listOn(['recorded'])).models;

    expect(listed).toHaveLength(hasPodspec ? 6 : 7);
    expect(listed).toEqual(expect.arrayContaining(models));
  });

  it.each([
    ...['healthy', 'certs', 'hooks', 'stale'].flatMap((name) => [`${name}.json`, `${name}.txt`]),
    ...(hasPodspec ? ['healthy.yaml', 'stale.yaml', 'stale.color.txt', 'hooks.color.json', 'hooks.color.yaml'] : []),
  ])('prints %s with the units, findings and causes that its API gives', async (file) => {
    const { status: live } = await recordedModel(file.split('.')[0]);
    const printed = readStatus(printedBy(version, file));
    const states = (status) =>
      unitsOf(status).map(({ name, workload, agent, leader, machine, principal }) =>
        [name, workload.value, workload.message, agent.value, leader, machine, principal].join(),
      );

    expect(printed.model).toMatchObject({ name: live.model.name, type: live.model.type, version });
    expect(states(printed)).toEqual(states(live));
    expect(printed.relations?.length ?? 0).toBe(live.relations.length);
    expect(findingsIn(printed)).toEqual(findingsIn(live));
  });

  it("never prints a unit's life, so a dying one is not taken for alive", () => {
    const units = unitsOf(readStatus(printedBy(version, 'stale.json')));
    expect(units.map(({ life }) => life)).toEqual(Array(hasPodspec ? 6 : 4).fill(undefined));
  });
});
