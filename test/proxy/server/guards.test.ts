// What the proxy itself refuses, whatever a bot asks of it.
import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { model, range, staleUnit } from '../../../src/sandbox/simulation';
import { edge } from '../../../src/sandbox/simulation/models/edge';
import { ingest } from '../../../src/sandbox/simulation/models/ingest';
import { search } from '../../../src/sandbox/simulation/models/search';
import { streams } from '../../../src/sandbox/simulation/models/streams';
import { MINUTE } from '../../../src/text/time';
import { operations } from '../../../src/writes/write';
import { call, failureOf, simulate, startRig } from '../../support/proxy';

const status = (value, message = '', since = -60 * MINUTE) => ({ value, message, since });

async function proxyOn(version, options = {}) {
  const simulation = await simulate({ healMs: 0, controllers: [{ name: 'east', version, models: [] }] });
  const { server, ca, writeToken } = simulation.cluster;
  const rig = await startRig({
    controllers: simulation.controllers,
    clusters: [{ name: 'k8s', server, ca, token: async () => writeToken }],
    writes: Object.fromEntries(operations.map((operation) => [operation, ['*']])),
    actions: ['resume-upgrade', 'pre-upgrade-check'],
    limits: { listCacheMs: 0, lostAgentMs: 0 },
    ...options,
  });
  /** Sends a write to a model that is the only one there, and says which calls reached the far ends. */
  async function send(made, write, plan = randomUUID()) {
    simulation.controller('east').models = [made];
    simulation.writes.length = 0;
    const result = await rig.writer.write(simulation.identity(made.name), write, { plan, people: [] }, call);
    return { ...result, calls: simulation.writes.map((each) => each.call) };
  }
  /** Each case changes a model on which the write would be sent, or the write, and gives the words of the refusal. */
  async function expectRefusals(make, writeFor, cases) {
    for (const [words, change] of cases) {
      const made = make();
      const write = writeFor(made);
      change({ made, write, application: made.applications[0], units: made.applications[0].units });
      expect(await send(made, write), words).toMatchObject({ reason: expect.stringContaining(words), calls: [] });
    }
  }
  return { ...rig, simulation, send, expectRefusals };
}

describe('the proxy', () => {
  it('creates a placeholder only for a unit that is stale now, under its own lost UID', async () => {
    const { send, expectRefusals } = await proxyOn('2.9.18');
    const make = () =>
      model('old', { applications: { web: { units: [{}, ...range(1, 60).map((each) => staleUnit(each))] } } });
    const lost = ({ name, providerId }) => ({ unit: name, podUid: providerId });
    const batch = ({ applications: [{ units }] }, from = 1) => ({
      operation: 'create-placeholders',
      application: 'web',
      units: units.slice(from, from + 20).map(lost),
    });
    await expectRefusals(make, batch, [
      ['web/0 is not a stale unit', ({ write, units }) => (write.units[3] = lost(units[0]))],
      ['web/1 is not a stale unit', ({ write }) => (write.units[0].podUid = randomUUID())],
      ['web/2 is not a stale unit', ({ units }) => (units[2].life = 'alive')],
      ['web/3 is not a stale unit', ({ units }) => (units[3].workload.since = -9 * MINUTE)],
      ['web/1 is not a stale unit', ({ made }) => (made.version = '2.9.20')],
      ['web/1 is not a stale unit', ({ made }) => (made.version = '2.7.5')],
      ['podUid is not valid', ({ write }) => (write.units[0].podUid = 'web-0')],
      ['units is not valid', ({ write, units }) => write.units.push(lost(units[21]))],
      ['has no cluster', ({ made }) => (made.namespace = 'foreign')],
    ]);

    const made = make();
    made.applications[0].stuck = 'for-good';
    for (const from of [1, 21])
      expect((await send(made, batch(made, from))).calls).toEqual(Array(20).fill('CreatePod'));
    expect(await send(made, batch(made, 41))).toMatchObject({
      reason: expect.stringContaining('40 placeholders'),
      calls: [],
    });
  });

  it('restarts a pod only where it would come back, and the application can spare it', async () => {
    const { send, expectRefusals, simulation } = await proxyOn('3.6.28');
    const podOf = (made) => made.pods.find(({ name }) => name === 'collector-1');
    const restart = (made) => ({ operation: 'restart-pod', unit: 'collector/1', podUid: podOf(made).uid });
    await expectRefusals(ingest, restart, [
      ['is idle', ({ units }) => (units[1].agent = status('idle'))],
      ['is executing', ({ units }) => (units[1].agent = status('executing', 'running install hook'))],
      ['5 minutes', ({ units }) => (units[1].agent.since = -MINUTE)],
      ['5 minutes', ({ made }) => (podOf(made).createdAt = -MINUTE)],
      ['would not return', ({ units }) => (units[1].life = 'dying')],
      ['would not return', ({ application }) => (application.scale = 1)],
      ['replicas: 1', ({ application }) => (application.replicas = 1)],
      ['another revision', ({ application }) => (application.updating = true)],
      ['another revision', ({ made }) => (podOf(made).containers[1].image = 'example.com/collector:next')],
      ['another revision', ({ application }) => (application.status = status('maintenance', 'Refreshing. To pause…'))],
      ['1 of its 3 units', ({ application, units }) => (application.units = [units[1]])],
      ['collector/2 is not well', ({ units }) => (units[2].workload = status('blocked'))],
      ['collector/0 is not well', ({ units }) => (units[0].agent = status('lost'))],
      ['controller', ({ made }) => (made.name = 'controller')],
      ['seal', ({ application }) => (application.charm = 'ch:amd64/jammy/vault-k8s-280')],
      ['has been replaced', ({ write }) => (write.podUid = randomUUID())],
      ['is not known', ({ made }) => (podOf(made).node = 'node-9')],
    ]);

    const made = ingest();
    const node = simulation.nodes.find(({ name }) => name === podOf(made).node);
    for (const pod of made.pods)
      if (pod !== podOf(made)) pod.node = simulation.nodes.find((each) => each !== node).name;
    const { state } = node;
    node.state = 'silent';
    expect(await send(made, restart(made))).toMatchObject({ reason: expect.stringContaining('not Ready'), calls: [] });
    node.state = state;
    const { podUid: uid } = restart(made);
    expect(await send(made, restart(made))).toEqual({ outcome: 'done', calls: ['DeletePod'] });
    expect(simulation.writes[0].params).toEqual({ name: 'collector-1', preconditions: { uid } });
  });

  it('restarts an operator a second time only after the first, once, and where hooks are not retried', async () => {
    const { send } = await proxyOn('2.9.60');
    const units = [{ agent: ['executing', 'running start hook'], pod: 'init', since: -10 * MINUTE }];
    const made = model('app', { retriesHooks: false, applications: { web: { stateful: true, units } } });
    const first = { operation: 'restart-operator', application: 'web', podUid: made.pods[1].uid };
    const second = { ...first, againFor: 'web/0' };
    expect((await send(made, second, 'plan')).calls).toEqual([]);
    expect((await send(made, first, 'plan')).calls).toEqual(['DeletePod']);
    expect((await send(made, second, 'another plan')).calls).toEqual([]);
    expect((await send(Object.assign(made, { retriesHooks: true }), second, 'plan')).calls).toEqual([]);
    expect((await send(Object.assign(made, { retriesHooks: false }), second, 'plan')).calls).toEqual(['DeletePod']);
    expect((await send(made, { ...second, againFor: 'web/1' }, 'plan')).reason).toContain('once');
  });

  it('relates only what a status asks for, to a partner that fits', async () => {
    const { send, expectRefusals } = await proxyOn('3.6.28');
    const end = (application) => ({ application, endpoint: 'zookeeper' });
    const relate = () => ({ operation: 'relate', own: end('kafka'), partner: end('zookeeper') });
    await expectRefusals(
      streams,
      relate,
      [
        ({ units }) => units.forEach((unit) => (unit.workload = status('active'))),
        ({ write }) => (write.own.endpoint = 'kafka-client'),
        ({ write }) => (write.partner.endpoint = 'juju-info'),
        ({ write }) => Object.assign(write, { own: write.partner, partner: write.own }),
        ({ made }) => (made.applications[1].endpoints[0].interface = 'other'),
        ({ made }) => (made.applications[1].status = status('maintenance', 'Upgrading. To rollback…')),
      ].map((change) => ['does not ask for', change]),
    );
    expect(await send(streams(), relate())).toEqual({ outcome: 'done', calls: ['Application.AddRelation'] });
  });

  it('runs only the action that is safe now and that it is configured for, on the unit that the rule names', async () => {
    const { send, expectRefusals, simulation } = await proxyOn('3.6.28');
    const run = () => ({ operation: 'run-action', unit: 'opensearch/0', action: 'resume-upgrade' });
    await expectRefusals(search, run, [
      ['`actions`', ({ write }) => (write.action = 'juju-exec')],
      ['`actions`', ({ write }) => (write.action = 'get-password')],
      ['Only resume-upgrade on opensearch/0', ({ write }) => (write.action = 'pre-upgrade-check')],
      ['Only resume-upgrade on opensearch/0', ({ write }) => (write.unit = 'opensearch/1')],
      ['unit is not valid', ({ write }) => (write.unit = 'opensearch/leader')],
      ['write is not valid', ({ write }) => (write.parameters = { force: true })],
      ['No action is known', ({ application }) => (application.status = undefined)],
      ['opensearch/2 is not active', ({ units }) => (units[2].workload = status('waiting'))],
      ['opensearch/1 is not active', ({ units }) => (units[1].agent = status('lost'))],
      ['has no action', ({ application }) => delete application.actions['resume-upgrade']],
    ]);
    expect((await send(search(), run())).outcome).toBe('done');
    expect(simulation.writes[0].params).toEqual({
      actions: [{ receiver: 'unit-opensearch-0', name: 'resume-upgrade', parameters: {} }],
    });
  });

  it("shows no action but a plan's own, and none of its text where logs are not served", async () => {
    const { send, writer, simulation } = await proxyOn('3.6.28', { logs: [] });
    await send(search(), { operation: 'run-action', unit: 'opensearch/0', action: 'resume-upgrade' }, 'plan');
    const read = (plan) => writer.action(simulation.identity('search'), plan, call);
    expect(await read('plan')).toEqual({ id: '2', status: 'completed', message: '', output: [] });
    expect((await failureOf(read('another plan'))).problem).toContain('knows of no action');
  });

  it.each([
    ['2.9.18', 'Client.RetryProvisioning'],
    ['3.6.28', 'MachineManager.RetryProvisioning'],
    ['4.0.15', 'MachineManager.RetryProvisioning'],
  ])('on Juju %s retries only a machine with no instance, by %s', async (version, sent) => {
    const { send, expectRefusals } = await proxyOn(version);
    const retry = () => ({ operation: 'retry-provisioning', machine: '2' });
    await expectRefusals(edge, retry, [
      ['has an instance', ({ write }) => (write.machine = '0')],
      ['has an instance', ({ made }) => (made.machines[2].instanceId = 'i-0abc')],
      ['has not failed', ({ made }) => (made.machines[2].instance = status('allocating'))],
      ['no machine 9', ({ write }) => (write.machine = '9')],
      ['machine is not valid', ({ write }) => (write.machine = '2/lxd/0')],
    ]);
    expect(await send(edge(), retry())).toEqual({ outcome: 'done', calls: [sent] });
  });
});
