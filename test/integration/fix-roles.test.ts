import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ClusterAdministration } from '../../src/kubernetes/administration';
import { fixManifests } from '../../src/kubernetes/fix-roles';
import { createPlaceholders, deletePlaceholders } from '../../src/kubernetes/placeholder-pods';
import { rbacManifests } from '../../src/kubernetes/rbac';
import { deleteUnitPod } from '../../src/kubernetes/unit-pod-deletion';
import { isPlaceholder, placeholderSpec } from '../../src/snapshot/placeholders';
import { startKubeApiserver } from '../support/kube-apiserver';
import { call, connectCluster, kubernetesApi } from '../support/kubernetes-api';
import { scratchFolder } from '../support/scratch';

const modelNamed = (name) => ({ uuid: randomUUID(), controller: 'main', owner: 'admin', name, type: 'caas' }) as const;
const [old, full, sidecars, podspec, other] = ['old', 'full', 'sidecars', 'podspec', 'other'].map(modelNamed);
const podsOf = ({ name }) => `/api/v1/namespaces/${name}/pods`;
const [container] = placeholderSpec.containers;
let real;
let token;

const placeholder = (spec = {}, metadata = {}) => ({
  metadata: { name: randomUUID(), ...metadata },
  spec: { ...placeholderSpec, ...spec },
});
const asProxy = (method, path, body?) => kubernetesApi(real, token)(method, path, body);
const change = (model, send, ...rest) =>
  connectCluster(real, token).change(model, (...where) => send(...where, ...rest));
const namesIn = async (model) => (await real.admin('GET', podsOf(model))).items.map(({ metadata }) => metadata.name);

beforeAll(async () => {
  // With the plugin that would mount a token, as on any real cluster.
  real = await startKubeApiserver({ serviceAccounts: true });
  for (const { name, uuid } of [old, full, sidecars, podspec, other]) {
    const labels = name === 'full' ? { 'pod-security.kubernetes.io/enforce': 'restricted' } : {};
    await real.admin('POST', '/api/v1/namespaces', {
      metadata: { name, labels, annotations: { 'model.juju.is/id': uuid } },
    });
    await real.admin('POST', `/api/v1/namespaces/${name}/serviceaccounts`, { metadata: { name: 'default' } });
  }
  await real.apply([
    ...rbacManifests({ access: 'look' }),
    ...fixManifests({ operations: ['restart-operator'], namespaces: ['podspec'] }),
    ...fixManifests({ operations: ['restart-pod'], namespaces: ['sidecars'] }),
    ...fixManifests({ operations: ['create-placeholders'], namespaces: ['old', 'full'] }),
  ]);
  const tokens = '/api/v1/namespaces/juju-check/serviceaccounts/juju-check-fix/token';
  ({ token } = (await real.admin('POST', tokens, { spec: {} })).status);
  // The role and the policy each take a moment to take effect.
  const tryOut = async () =>
    (await asProxy('POST', `${podsOf(old)}?dryRun=All`, placeholder({ nodeName: 'a' }))).body.message;
  await vi.waitFor(async () => expect(await tryOut()).toContain('juju-check-placeholders'), 60_000);
});

afterAll(() => real?.close());

describe("the placeholders' role and policy, on a real API server", () => {
  it('admit a placeholder, which has no token, label or node, and let it be deleted at once', async () => {
    const names = [randomUUID(), randomUUID()];
    expect(await change(old, createPlaceholders, names)).toEqual({ outcome: 'done' });
    const { metadata, spec } = await real.admin('GET', `${podsOf(old)}/${names[0]}`);
    expect([metadata.labels, spec.volumes, spec.nodeName]).toEqual([undefined, undefined, undefined]);
    const { pods } = await connectCluster(real, token).namespace(old, call);
    expect(pods.filter(isPlaceholder)).toHaveLength(2);
    expect(await change(old, createPlaceholders, names)).toMatchObject({ outcome: 'moved' });

    expect(await change(old, deletePlaceholders, names)).toEqual({ outcome: 'done' });
    expect(await namesIn(old)).not.toContain(names[0]);
  });

  it.each([
    ['an ordinary pod', { metadata: { name: 'shell' }, spec: { containers: [{ name: 'sh', image: 'busybox' }] } }],
    ['another name', placeholder({}, { name: 'web-0' })],
    ['a label', placeholder({}, { labels: { 'app.kubernetes.io/name': 'web' } })],
    ["one of Juju's annotations", placeholder({}, { annotations: { 'unit.juju.is/id': 'web/1' } })],
    ['a finalizer', placeholder({}, { finalizers: ['example.com/keep'] })],
    ['the default scheduler', placeholder({ schedulerName: undefined })],
    ['a node', placeholder({ nodeName: 'node-1' })],
    ['a token', placeholder({ automountServiceAccountToken: undefined })],
    ['a volume', placeholder({ volumes: [{ name: 'root', hostPath: { path: '/' } }] })],
    ["the node's network", placeholder({ hostNetwork: true })],
    ['another image', placeholder({ containers: [{ ...container, image: 'busybox' }] })],
    ['a command', placeholder({ containers: [{ ...container, command: ['sh'] }] })],
    ['a second container', placeholder({ containers: [container, { ...container, name: 'more' }] })],
    ['an init container', placeholder({ initContainers: [{ name: 'init', image: 'busybox' }] })],
  ])('refuse %s', async (_, pod) => {
    const { status, body } = await asProxy('POST', podsOf(old), pod);
    expect({ status, message: body.message }).toEqual({
      status: 422,
      message: expect.stringContaining('a pod that juju-check creates must'),
    });
  });

  it('admit a placeholder whose pull policy AlwaysPullImages has changed', async () => {
    const pod = placeholder({ containers: [{ ...container, imagePullPolicy: 'Always' }] });
    expect((await asProxy('POST', `${podsOf(old)}?dryRun=All`, pod)).status).toBe(201);
  });

  it('give no right in another namespace, and no way to schedule or change a placeholder', async () => {
    expect(await change(other, createPlaceholders, [randomUUID()])).toMatchObject({
      outcome: 'refused',
      reason: expect.stringContaining('does not allow us to create pod'),
    });
    const pod = placeholder();
    const path = `${podsOf(old)}/${pod.metadata.name}`;
    expect((await asProxy('POST', podsOf(old), pod)).status).toBe(201);
    expect(
      (await asProxy('POST', `${path}/binding`, { metadata: pod.metadata, target: { name: 'node-1' } })).status,
    ).toBe(403);
    expect((await asProxy('PATCH', path, { metadata: { labels: { a: 'b' } } })).status).toBe(403);
  });

  it("keep the account from deleting someone else's pod, which the proxy passes over by itself", async () => {
    const name = randomUUID();
    await real.admin('POST', podsOf(old), {
      metadata: { name },
      spec: { containers: [{ name: 'web', image: 'web' }] },
    });
    expect(await change(old, deletePlaceholders, [name])).toEqual({ outcome: 'done' });
    expect((await asProxy('DELETE', `${podsOf(old)}/${name}`)).body.message).toContain('deletes only placeholders');
    expect(await namesIn(old)).toContain(name);
  });

  it('pass the restricted Pod Security level, and stop at a quota with its reason', async () => {
    const quota = '/api/v1/namespaces/full/resourcequotas';
    const hard = { pods: '2' };
    await real.admin('POST', quota, { metadata: { name: 'pods' }, spec: { hard } });
    await real.admin('PATCH', `${quota}/pods/status`, { status: { hard, used: { pods: '0' } } });
    const tryOut = async (pod) => (await asProxy('POST', `${podsOf(full)}?dryRun=All`, pod)).body;
    await vi.waitFor(async () => expect(await tryOut(placeholder())).toMatchObject({ kind: 'Pod' }), 30_000);
    expect((await tryOut(placeholder({ securityContext: {} }))).message).toContain('violates PodSecurity');

    expect(
      await change(
        full,
        createPlaceholders,
        Array.from({ length: 4 }, () => randomUUID()),
      ),
    ).toEqual({
      outcome: 'refused',
      reason: expect.stringContaining('exceeded quota'),
      partly: true,
    });
    expect(await namesIn(full)).toHaveLength(2);
  });
});

it('lets an operator pod be deleted only in the namespaces where that is allowed', async () => {
  const deleteIn = async (model) => {
    const name = 'web-operator-0';
    const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'web-operator', uid: randomUUID() }];
    await real.admin('POST', podsOf(model), {
      metadata: { name, ownerReferences },
      spec: { containers: [{ name: 'a', image: 'a' }] },
    });
    return (await asProxy('DELETE', `${podsOf(model)}/${name}`)).status;
  };
  expect([await deleteIn(podspec), await deleteIn(other)]).toEqual([200, 403]);
});

describe('the role for restarting a pod', () => {
  it('lets a pod be deleted once its StatefulSet would bring it back as it was, and creates none', async () => {
    const sets = '/apis/apps/v1/namespaces/sidecars/statefulsets';
    const labels = { app: 'web', 'controller-revision-hash': 'web-1' };
    const spec = { containers: [{ name: 'charm', image: 'web' }] };
    const template = { metadata: { labels: { app: 'web' } }, spec };
    const set = {
      metadata: { name: 'web' },
      spec: { replicas: 2, selector: { matchLabels: { app: 'web' } }, template },
    };
    const owner = {
      apiVersion: 'apps/v1',
      kind: 'StatefulSet',
      name: 'web',
      uid: (await real.admin('POST', sets, set)).metadata.uid,
    };
    const restart = async (number, uid) => change(sidecars, deleteUnitPod, `web/${number}`, uid);
    const plant = async (name) =>
      (await real.admin('POST', podsOf(sidecars), { metadata: { name, labels, ownerReferences: [owner] }, spec }))
        .metadata.uid;
    const rollOut = (updateRevision) =>
      real.admin('PATCH', `${sets}/web/status`, {
        status: { replicas: 2, observedGeneration: 1, currentRevision: 'web-1', updateRevision },
      });
    const [wanted, surplus] = [await plant('web-1'), await plant('web-2')];

    await rollOut('web-2');
    expect((await restart(1, wanted)).reason).toContain('another revision');
    await rollOut('web-1');
    expect((await restart(2, surplus)).reason).toContain('would not return');
    expect((await restart(1, surplus)).reason).toContain('being replaced');
    expect(await restart(1, wanted)).toEqual({ outcome: 'done' });
    expect(await namesIn(sidecars)).toEqual(['web-2']);
    expect((await asProxy('POST', podsOf(sidecars), placeholder())).status).toBe(403);
  });
});

it('gives no right to create pods on a cluster without admission policies, and names the version that has them', async () => {
  const flags = {
    'disable-admission-plugins': 'ValidatingAdmissionPolicy',
    'runtime-config': 'admissionregistration.k8s.io/v1/validatingadmissionpolicies=false',
  };
  const older = await startKubeApiserver({ flags });
  onTestFinished(() => older.close());
  const path = join(scratchFolder(), 'kubeconfig');
  writeFileSync(path, JSON.stringify(older.kubeconfig));
  vi.stubEnv('KUBECONFIG', path);
  const cluster = new ClusterAdministration('real');
  onTestFinished(() => (cluster.close(), void vi.unstubAllEnvs()));

  const manifests = fixManifests({ operations: ['create-placeholders'], namespaces: ['default'] });
  await expect(cluster.apply(manifests)).rejects.toThrow('Kubernetes 1.30');
  const role = '/apis/rbac.authorization.k8s.io/v1/clusterroles/juju-check-placeholders';
  await expect(older.admin('GET', role)).rejects.toThrow('NotFound');
});
