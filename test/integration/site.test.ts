import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import { neededPermissions, rbacManifests } from '../../src/kubernetes/rbac';
import { model } from '../../src/sandbox/simulation/index';
import { goesTo, operations } from '../../src/writes/write';
import { startKubeApiserver } from '../support/kube-apiserver';
import { connectCluster, kubernetesApi } from '../support/kubernetes-api';
import { newHost } from '../support/new-host';

let real;

beforeAll(async () => {
  real = await startKubeApiserver({ fillsTokenSecrets: true });
});

afterAll(() => real?.close());

it('init and allow give the proxy just its rights on a real Kubernetes API server', async () => {
  const host = await newHost(['stg-web', 'stg-twin', 'prod-web'].map((name) => model(name, { applications: {} })));
  for (const { name, uuid } of host.juju.models) {
    const annotations = { 'model.juju.is/id': name === 'stg-twin' ? "another controller's model" : uuid };
    await real.admin('POST', '/api/v1/namespaces', { metadata: { name, annotations } });
  }
  const kubeconfig = structuredClone(real.kubeconfig);
  kubeconfig.clusters.push({ name: 'unchosen', cluster: { server: host.simulation.cluster.server } });
  kubeconfig.contexts.push({ name: 'unchosen', context: { cluster: 'unchosen', user: 'admin' } });
  mkdirSync(join(host.home, '.kube'));
  writeFileSync(join(host.home, '.kube/config'), JSON.stringify(kubeconfig));
  const token = () => host.read('proxy/cluster.token').trim();
  const rights = async (namespace) =>
    (await connectCluster(real, token()).permissions(namespace))
      .filter(({ allowed }) => allowed)
      .map(({ verb, resource }) => `${verb} ${resource}`);
  const looking = neededPermissions
    .filter(({ neededTo }) => neededTo !== 'fix')
    .map(({ verb, resource }) => `${verb} ${resource}`);

  const declined = host.init('--serve');
  await declined.answer('Go ahead?', 'y\r');
  await declined.answer('Which clusters', '\r');
  await declined.answer('Go ahead?', 'n\r');
  await host.answerSlack(declined);
  expect(await declined.code).toBe(1);
  await expect(real.admin('GET', '/api/v1/namespaces/juju-check')).rejects.toThrow('NotFound');

  const accepted = host.init('--context', 'real');
  await accepted.answer('Go ahead?', 'y\r');
  await host.declineUpkeep(accepted);
  expect([await accepted.code, await rights()], accepted.screen()).toEqual([0, looking]);
  expect(accepted.screen()).not.toContain(token().slice(-20));
  expect(parse(host.read('proxy/proxy.yaml')).clusters).toEqual([
    { name: 'real', server: real.server, ca: 'cluster-ca.pem', token: 'file:cluster.token' },
  ]);

  const onClusters = operations.filter((operation) => goesTo(operation) === 'cluster');
  const allowed = await host.run('allow', ...onClusters, '--model', 'stg-*', '--fixer', 'U01', '--yes');
  expect(allowed.stdout).toContain('For prod:admin/stg-twin, run the commands');
  await vi.waitFor(async () => expect(await rights('stg-web')).toContain('delete pods'), 30_000);
  expect([await rights('stg-twin'), await rights('prod-web')]).toEqual([looking, looking]);
  const pod = { metadata: { name: 'any' }, spec: { containers: [{ name: 'any', image: 'any' }] } };
  const create = () => kubernetesApi(real, token())('POST', '/api/v1/namespaces/stg-web/pods?dryRun=All', pod);
  await vi.waitFor(async () => expect((await create()).body.message).toContain('ValidatingAdmissionPolicy'), 30_000);

  // A role from an earlier version is brought up to date, and the fixing account's token stays.
  const role = rbacManifests({ access: 'look' }).find(({ kind }) => kind === 'ClusterRole');
  const rules = role.rules.filter(({ resources }) => !resources.includes('nodes'));
  await real.admin('PUT', `/apis/${role.apiVersion}/clusterroles/${role.metadata.name}`, { ...role, rules });
  await vi.waitFor(async () => expect(await rights()).not.toContain('list nodes'), 30_000);
  const fixingToken = token();
  const upgrade = host.init();
  await upgrade.answer('Go ahead?', 'y\r');
  expect([await upgrade.code, await rights(), token()]).toEqual([0, looking, fixingToken]);
  expect(host.simulation.cluster.calls).toEqual({});
}, 400_000);
