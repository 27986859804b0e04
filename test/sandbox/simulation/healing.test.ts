import { describe, expect, it } from 'vitest';
import { deadlockedUnit, model, staleUnit } from '../../../src/sandbox/simulation';
import { kubernetes } from '../../../src/sandbox/simulation/models/kubernetes';
import { kubernetesApi } from '../../support/kubernetes-api';
import { oneModel } from './wire';

async function start(version, made) {
  const scene = await oneModel(version, made);
  const { cluster } = scene.simulation;
  return {
    ...scene,
    deletePod: (name) =>
      kubernetesApi(cluster, cluster.writeToken)('DELETE', `/api/v1/namespaces/${made.name}/pods/${name}`),
    resolve: (tag, retry) => scene.call('Application.ResolveUnitErrors', { tags: { entities: [{ tag }] }, retry }),
    /** Each unit's workload status, with a star for the leader. */
    async units(application = 'web') {
      const { units } = (await scene.status()).applications[application];
      return Object.entries(units).map(
        ([name, unit]) => `${name}${unit.leader ? '*' : ''} ${unit['workload-status'].status}`,
      );
    },
  };
}

const web = (spec, more = {}) => model('blog', { applications: { web: spec }, ...more });

describe('a hook that is deadlocked with its pod', () => {
  it("is freed by the operator's restart, through a brief hook error", async () => {
    const { simulation, deletePod, units, advance } = await start(
      '2.8.0',
      web({ stateful: true, units: [deadlockedUnit()] }),
    );
    const [operator, workload] = ['web-operator-0', 'web-0'].map((name) => simulation.pod('blog', name).uid);

    await deletePod('web-operator-0');
    const seen = [];
    for (let second = 0; second < 4; second++, advance(1000)) seen.push(...(await units()));

    expect(seen).toEqual(['web/0* maintenance', 'web/0* maintenance', 'web/0* error', 'web/0* active']);
    expect(simulation.pod('blog', 'web-operator-0').uid).not.toBe(operator);
    expect(simulation.pod('blog', 'web-0')).toMatchObject({ uid: workload, init: { state: 'completed' } });
  });

  it.each([
    ['deleting the workload pod', 'web-0', {}],
    ['restarting an old operator that has no volume', 'web-operator-0', { operatorVolume: false }],
    ['restarting an operator that is stuck for good', 'web-operator-0', { stuck: 'for-good' }],
  ])('is not freed by %s', async (_, pod, spec) => {
    const { simulation, deletePod, heal } = await start(
      '2.8.0',
      web({ stateful: true, units: [deadlockedUnit()], ...spec }),
    );
    const { uid } = simulation.pod('blog', pod);

    await deletePod(pod);
    heal();

    expect(simulation.pod('blog', pod).uid).not.toBe(uid);
    expect(simulation.pod('blog', 'web-0').init.state).toBe('running');
  });
});

describe('a stale unit', () => {
  const stale = (more = {}) => ({ units: [staleUnit(0, { leader: true, ...more }), {}] });

  it.each([
    ['2.9.19', ['web/0* terminated', 'web/1 active']],
    ['2.9.20', ['web/1* active']],
  ])("in a %s model leaves %j after the operator's restart, whatever the controller runs", async (version, left) => {
    const { deletePod, units, heal } = await start('2.9.60', web({ ...stale(), stuck: 'until-restart' }, { version }));
    await deletePod('web-operator-0');
    heal();
    expect(await units()).toEqual(left);
  });

  it.each([
    ['2.9.60', 'passes', true, ['web/1* active']],
    ['2.9.60', 'fails', true, ['web/0* error', 'web/1 active']],
    ['2.9.60', 'fails', false, ['web/1* active']],
    ['2.9.60', 'fails', undefined, ['web/1* active']],
    ['2.9.18', 'passes', true, ['web/0* error', 'web/1 active']],
  ])('on %s whose hook %s, resolved with retry %s, leaves %j', async (version, outcome, retry, left) => {
    const { resolve, units, heal } = await start(version, web(stale({ failedHook: 'stop', retry: outcome })));
    await resolve('unit-web-0', retry);
    heal();
    expect(await units()).toEqual(left);
  });

  it('is not what scaling down removes: the healthy pod is', async () => {
    const { call, units, heal, model } = await start('2.9.18', web(stale()));

    await call('Application.ScaleApplications', {
      applications: [{ 'application-tag': 'application-web', 'scale-change': -1 }],
    });
    heal();

    expect(await units()).toEqual(['web/0* terminated', 'web/1 terminated']);
    expect(model.pods.filter(({ role }) => role === 'workload')).toEqual([]);
  });

  it("is what an old Juju makes of a Deployment's deleted pod", async () => {
    const { deletePod, units, heal, model } = await start('2.9.18', web({}));
    await deletePod(model.pods.at(-1).name);
    heal();
    expect(await units()).toEqual(['web/0* terminated', 'web/1 active']);
  });
});

describe('a failed hook', () => {
  it('can be resolved only once until the agent has acted, and then passes', async () => {
    const { resolve, units, heal } = await start('3.6.28', web({ kind: 'sidecar', units: [{ failedHook: 'start' }] }));

    expect((await resolve('unit-web-0', true)).response.results).toEqual([{}]);
    expect((await resolve('unit-web-0', true)).response.results[0].error.message).toContain('already resolved');
    heal();

    expect(await units()).toEqual(['web/0* active']);
  });
});

describe('a certificates relation', () => {
  const machines = (provider, spec = {}) =>
    model('k8s', { type: 'iaas', applications: { etcd: { units: [{ workload: ['blocked'] }] }, [provider]: spec } });

  it.each([
    ['vault', {}, 'active'],
    ['easyrsa', {}, 'active'],
    ['vault', { units: [{ workload: ['blocked', 'Unit is sealed'] }] }, 'waiting'],
    ['self-signed-certificates', {}, 'waiting'],
  ])('to %s %j leaves the requirer %s', async (provider, spec, status) => {
    const { call, units, heal } = await start('2.9.60', machines(provider, spec));

    await call('Application.AddRelation', { endpoints: ['etcd:certificates', provider] });
    expect(await units('etcd')).toEqual(['etcd/0* blocked']);
    heal();

    expect(await units('etcd')).toEqual([`etcd/0* ${status}`]);
  });

  it('cannot be added again until its removal has finished', async () => {
    const { call, heal } = await start('2.9.60', machines('vault'));
    const params = { endpoints: ['etcd:certificates', 'vault:certificates'] };
    await call('Application.AddRelation', params);
    await call('Application.DestroyRelation', params);

    expect(await call('Application.AddRelation', params)).toMatchObject({ 'error-code': 'already exists' });
    heal();
    expect((await call('Application.AddRelation', params)).error).toBeUndefined();
  });
});

it('removes a unit of a machine model with its subordinate', async () => {
  const { simulation, call, units, heal } = await start('2.7.5', kubernetes());

  await call('Application.DestroyUnit', { units: [{ 'unit-tag': 'unit-kubernetes-master-0' }] });
  heal();

  expect(await units('kubernetes-master')).toEqual(['kubernetes-master/1* maintenance']);
  expect(() => simulation.unit('kubernetes', 'flannel/0')).toThrow('no unit flannel/0');
});
