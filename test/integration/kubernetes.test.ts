import { randomUUID } from 'node:crypto';
import { createServer } from 'node:https';
import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { rbacManifests } from '../../src/kubernetes/rbac';
import { issueCertificate } from '../../src/local/certificate';
import { systemClock } from '../../src/ports/runtime';
import { model } from '../../src/sandbox/simulation';
import { eventObject, namespaceObject, namespaceOf, podObject } from '../../src/sandbox/simulation/cluster/objects';
import {
  budgetObject,
  claimObject,
  claimsOf,
  nodeObject,
  serviceObject,
  servicesOf,
  volumeObject,
  volumesOf,
} from '../../src/sandbox/simulation/cluster/underlying';
import { listenOnLoopback } from '../../src/sandbox/simulation/listener';
import { World } from '../../src/sandbox/simulation/world';
import { describeCluster, identity } from '../conformance/cluster';
import { startKubeApiserver } from '../support/kube-apiserver';
import { call, connectCluster, kubernetesApi } from '../support/kubernetes-api';

// The API server then refuses any field that Kubernetes does not know, which checks the simulator's objects too.
const STRICT = '?fieldValidation=Strict';

const world = new World(systemClock, 0);
const controller = { name: 'main', uuid: randomUUID(), version: '2.9.60' };
const planted = new Map();
let real;
let kubelet;

/** The API server fetches a log from the pod's node, so each node here is this one small server. */
async function startKubelet() {
  const server = createServer(await issueCertificate(['127.0.0.1']), (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'https://kubelet');
    const [, , namespace, pod, name] = pathname.split('/');
    const { containers } = planted.get(namespace).pods.find((each) => each.name === pod);
    const { log, lastExit } = containers.find((each) => each.name === name);
    const lines = (searchParams.get('previous') ? lastExit.log : log).slice(-Number(searchParams.get('tailLines')));
    response.writeHead(200, { 'Content-Type': 'text/plain' }).end(lines.map((line) => `${line}\n`).join(''));
  });
  const listening = await listenOnLoopback(server);
  const [address, port] = listening.address.split(':');
  const status = {
    addresses: [{ type: 'InternalIP', address }],
    daemonEndpoints: { kubeletEndpoint: { Port: Number(port) } },
  };
  for (const node of world.nodes.map((each) => nodeObject(world, each))) {
    await real.admin('POST', `/api/v1/nodes${STRICT}`, { ...node, status: { ...node.status, ...status } });
  }
  return listening;
}

async function plant(made) {
  const scene = { world, controller, model: made };
  const base = `/api/v1/namespaces/${namespaceOf(scene)}`;
  planted.set(namespaceOf(scene), made);
  await real.admin('POST', `/api/v1/namespaces${STRICT}`, namespaceObject(scene));
  const objects = [
    ...made.pods.map((pod) => ['pods', podObject(scene, pod)]),
    ...servicesOf(scene).map((service) => ['services', serviceObject(scene, service)]),
    ...claimsOf(scene).map((claim) => ['persistentvolumeclaims', claimObject(scene, claim)]),
  ];
  await pLimit(8).map(objects, async ([resource, { status, ...rest }]) => {
    await real.admin('POST', `${base}/${resource}${STRICT}`, rest);
    await real.admin('PATCH', `${base}/${resource}/${rest.metadata.name}/status${STRICT}`, { status });
  });
  const budgets = `/apis/policy/v1/namespaces/${namespaceOf(scene)}/poddisruptionbudgets`;
  for (const budget of made.budgets ?? []) await real.admin('POST', budgets + STRICT, budgetObject(scene, budget));
  for (const volume of made.localVolumes ? volumesOf({ controllers: [{ ...controller, models: [made] }] }) : []) {
    await real.admin('POST', `/api/v1/persistentvolumes${STRICT}`, volumeObject(volume));
  }
  for (const event of made.events) await real.admin('POST', `${base}/events${STRICT}`, eventObject(scene, event));
}

/** Gives a token of the account once its grant has taken effect. */
async function accountWith(options) {
  const manifests = rbacManifests(options);
  await real.apply(manifests);
  const { name, namespace } = manifests.find(({ kind }) => kind === 'ServiceAccount').metadata;
  const { token } = (
    await real.admin('POST', `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`, { spec: {} })
  ).status;
  const pods = '/api/v1/namespaces/default/pods';
  await vi.waitFor(async () => expect((await kubernetesApi(real, token)('GET', pods)).status).toBe(200), 30_000);
  return token;
}

beforeAll(async () => {
  real = await startKubeApiserver();
  kubelet = await startKubelet();
});

afterAll(async () => {
  await kubelet?.stop();
  await real?.close();
});

describeCluster('a real Kubernetes API server', async () => ({
  server: real.server,
  ca: real.ca,
  readToken: await accountWith({ access: 'look' }),
  writeToken: await accountWith({ access: 'fix' }),
  plant,
  close: async () => {},
}));

describe('what only a real API server shows', () => {
  it('reads a pod that no node has, and its log as empty', async () => {
    const made = model('unscheduled');
    await plant(made);
    const pod = { metadata: { name: 'web-0' }, spec: { containers: [{ name: 'web', image: 'example.com/web' }] } };
    await real.admin('POST', '/api/v1/namespaces/unscheduled/pods', pod);
    const cluster = connectCluster(real, await accountWith({ access: 'look' }));

    const { pods } = await cluster.namespace(identity(made), call);
    const log = await cluster.containerLog(identity(made), { pod: 'web-0', container: 'web', previous: false }, call);

    expect(pods.at(-1)).toMatchObject({ name: 'web-0', phase: 'Pending', node: undefined, conditions: [] });
    expect(log).toEqual([]);
  });
});
