import { describe, expect, it } from 'vitest';
import { diagnoseProxy } from '../../../src/proxy/client';
import { model } from '../../../src/sandbox/simulation/index';
import { call, failureOf, simulate, startRig } from '../../support/proxy';

async function fleet(options = {}) {
  const simulation = await simulate();
  const { server, ca, readToken } = simulation.cluster;
  const clusters = [{ name: 'k8s', server, ca, token: async () => readToken }];
  return { simulation, ...(await startRig({ controllers: simulation.controllers, clusters, ...options })) };
}

const names = ({ models }) => models.map(({ name }) => name);
const initLog = { pod: 'prometheus-0', container: 'juju-pod-init', previous: false };

describe('reading through the proxy', () => {
  it("gives every model of every controller, and Juju's side of each", async () => {
    const { simulation, models } = await fleet();
    const catalogue = await models.list(call);
    expect(catalogue).toEqual({ models: simulation.models.map(({ name }) => simulation.identity(name)), failures: [] });
    for (const each of catalogue.models) expect((await models.status(each, call)).model.name).toBe(each.name);

    const kubernetes = simulation.identity('kubernetes');
    const { charm } = simulation.model('kubernetes').applications.find(({ name }) => name === 'vault');
    const targets = [
      { application: 'vault', charmUrl: charm },
      { application: 'gone', charmUrl: 'cs:absent-1' },
    ];
    expect(await models.evidence(kubernetes, 'charms', targets, call)).toMatchObject({
      charms: [['vault', { subordinate: false }]],
      gap: expect.stringContaining('not found'),
    });
    expect(await models.unitLog(kubernetes, 'kubernetes-worker/0', call)).toEqual([
      expect.stringContaining('kubelet is not running'),
    ]);
    expect((await models.statusHistory(kubernetes, 'etcd/0', call)).states).toContainEqual(
      expect.objectContaining({ message: 'running install hook' }),
    );
  });

  it('gives the pods and logs of a private cluster', async () => {
    const { simulation, cluster } = await fleet();
    const lma = simulation.identity('lma');
    expect((await cluster.namespace(lma, call)).pods.map(({ name }) => name)).toContain('prometheus-operator-0');
    expect(await cluster.containerLog(lma, initLog, call)).toContainEqual(expect.stringContaining('caas-unit-init'));
  });

  it('says not-found when it has no cluster for the model', async () => {
    const { simulation, cluster } = await fleet({ clusters: [] });
    expect(await failureOf(cluster.namespace(simulation.identity('lma'), call))).toMatchObject({ fault: 'not-found' });
  });

  it('serves nothing of a model outside its allow-list, whatever the caller names it', async () => {
    const { simulation, models, cluster } = await fleet({ models: ['web:blog', 'cos'] });
    expect(names(await models.list(call))).toEqual(['blog', 'cos']);
    const disguised = { ...simulation.identity('prod-blog'), name: 'blog' };
    const reads = [
      models.status(disguised, call),
      models.evidence(disguised, 'secrets', [{}], call),
      models.unitLog(disguised, 'a/0', call),
      models.statusHistory(disguised, 'a/0', call),
      cluster.namespace(disguised, call),
      cluster.containerLog(disguised, initLog, call),
    ];
    for (const failure of await Promise.all(reads.map(failureOf))) {
      expect(failure).toMatchObject({ hop: 'proxy', fault: 'not-found' });
    }
    expect(simulation.controller('web').calls).not.toHaveProperty(['Client.FullStatus']);
    expect(simulation.cluster.calls).toEqual({});
  });

  it('serves logs only where its configuration allows', async () => {
    const { simulation, models, cluster } = await fleet({ logs: ['kubernetes'] });
    const lma = simulation.identity('lma');
    expect((await failureOf(models.unitLog(lma, 'prometheus/0', call))).fault).toBe('forbidden');
    expect((await failureOf(cluster.containerLog(lma, initLog, call))).fault).toBe('forbidden');
    expect(await models.unitLog(simulation.identity('kubernetes'), 'kubernetes-worker/0', call)).toHaveLength(1);
  });

  it('keeps its list briefly, yet finds a new model when asked afresh, by UUID or later', async () => {
    let now = Date.now();
    const { simulation, models, send, tokens } = await fleet({ clock: { now: () => now } });
    const listed = async (body = '{}') => names((await send('POST', '/v1/models', tokens.read, body)).body);
    const add = (name) => simulation.controller('web').models.push(model(name));
    await listed();

    add('first');
    expect(await listed()).not.toContain('first');
    expect(await listed('{"fresh":true}')).toContain('first');
    add('second');
    expect((await models.status(simulation.identity('second'), call)).model.name).toBe('second');
    add('third');
    now += 60_000;
    expect(await listed()).toContain('third');
  });

  it('reports each controller and cluster to either token', async () => {
    const { simulation, address } = await fleet({ models: ['blog'], writes: { 'retry-hook': ['*'], 'skip-hook': [] } });
    await simulation.controller('microk8s').stop();
    const diagnostics = await diagnoseProxy(address, call, 'write');
    expect(diagnostics).toMatchObject({ token: 'write', writes: ['retry-hook'] });
    expect(Date.parse(diagnostics.certificateExpiresAt)).toBeGreaterThan(Date.now());
    expect(diagnostics.controllers).toEqual(
      expect.arrayContaining([
        { name: 'microk8s', failure: expect.objectContaining({ fault: 'unreachable' }) },
        { name: 'web', version: '2.9.60', models: { shown: 2, served: 1 } },
      ]),
    );
    expect(diagnostics.clusters[0].permissions).toContainEqual({ verb: 'delete', resource: 'pods', allowed: false });

    simulation.cluster.readToken = 'rotated';
    expect(await diagnoseProxy(address, call)).toMatchObject({
      token: 'read',
      clusters: [{ name: 'k8s', failure: { fault: 'unauthorized' } }],
    });
  });
});
