import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { MAX_CONTAINER_LOG_LINES } from '../../src/kubernetes/cluster';
import { PAGE_SIZE } from '../../src/kubernetes/paging';
import { deadlockedUnit, model, range } from '../../src/sandbox/simulation';
import { podEvent } from '../../src/sandbox/simulation/pods';
import type { SimModel } from '../../src/sandbox/simulation/state';
import { call, connectCluster, kubernetesApi } from '../support/kubernetes-api';

export interface ClusterUnderTest {
  readonly server: string;
  readonly ca: string;
  readonly readToken: string;
  readonly writeToken: string;
  /** Makes the model's namespace, pods, events and logs, as Juju would on a controller named `main`. */
  plant(model: SimModel): Promise<void>;
  close(): Promise<void>;
}

export const identity = ({ uuid, name, owner, type }) => ({ uuid, name, owner, type, controller: 'main' });

/** What juju-check relies on of a Kubernetes API. The simulator and the real server must both pass it. */
export function describeCluster(title: string, start: () => Promise<ClusterUnderTest>) {
  describe(title, () => {
    let far: ClusterUnderTest;
    beforeAll(async () => {
      far = await start();
    });
    afterAll(() => far?.close());

    const client = (token) => connectCluster(far, token);
    const looker = () => client(far.readToken);
    const fixer = () => client(far.writeToken);

    async function planted(spec = {}, change: (made: SimModel) => unknown = () => {}, name = `m-${randomUUID()}`) {
      const made = model(name, { applications: { web: { stateful: true } }, ...spec });
      change(made);
      await far.plant(made);
      return identity(made);
    }
    const podNamed = async (target, name) =>
      (await looker().namespace(target, call)).pods.find((pod) => pod.name === name);
    const operatorOf = (target) => podNamed(target, 'web-operator-0');

    it('gives the nodes, and the Services and claims of the namespace', async () => {
      const balancer = { application: 'web', createdAt: 0 };
      const loadBalancers = [
        { ...balancer, name: 'web-in', address: '192.0.2.7' },
        { ...balancer, name: 'web-out' },
      ];
      const target = await planted({}, (made) =>
        Object.assign(made, { loadBalancers, claims: { 'data-web-0': { phase: 'Lost' } } }),
      );

      const read = async (kind) => (await looker().underlying(target, kind, call))[kind];

      expect((await read('nodes'))[0]).toMatchObject({ name: 'node-1', cordoned: false });
      expect((await read('nodes'))[0].conditions).toContainEqual(expect.objectContaining({ type: 'Ready', met: true }));
      expect(await read('services')).toMatchObject([
        { name: 'web', type: 'ClusterIP', addresses: [] },
        { name: 'web-in', type: 'LoadBalancer', application: 'web', addresses: ['192.0.2.7'] },
        { name: 'web-out', type: 'LoadBalancer', addresses: [] },
      ]);
      expect(await read('claims')).toMatchObject([{ phase: 'Bound' }, { name: 'data-web-0', phase: 'Lost' }]);
    });

    it("gives the namespace's disruption budgets, and only its own volumes", async () => {
      const budgets = [{ name: 'web', application: 'web', minAvailable: 9 }];
      await planted({}, (made) => (made.localVolumes = true));
      const target = await planted({}, (made) => Object.assign(made, { budgets, localVolumes: true }));

      expect(await looker().underlying(target, 'budgets', call)).toEqual({
        budgets: [{ name: 'web', application: 'web', allowed: 0 }],
      });
      const { volumes } = await looker().underlying(target, 'volumes', call);
      expect(volumes).toContainEqual(
        expect.objectContaining({ claim: 'data-web-0', tiedTo: [expect.stringMatching(/^node-/)], hostPath: true }),
      );
      expect(volumes.filter(({ namespace }) => namespace !== target.name)).toEqual([]);
    });

    describe('reading a namespace', () => {
      it.each(['legacy', 'current'])('gives pods and events under %s labels', async (labels) => {
        const applications = { web: { stateful: true, units: [deadlockedUnit(), { pod: 'crash-loop' }] } };
        const target = await planted({ labels, applications }, (made) =>
          made.events.push(podEvent(made.pods.at(-1), 0, 'BackOff', 'Back-off restarting failed container')),
        );

        const { name, pods, events } = await looker().namespace(target, call);

        expect(name).toBe(target.name);
        expect(pods).toMatchObject([
          { role: 'other', ownerKind: 'ReplicaSet' },
          {
            name: 'web-0',
            role: 'workload',
            application: 'web',
            unit: 'web/0',
            phase: 'Pending',
            initContainers: [
              { name: 'juju-pod-init', state: { kind: 'running', startedAt: expect.stringMatching(/Z$/) } },
            ],
          },
          {
            name: 'web-1',
            containers: [{ restarts: 12, state: { reason: 'CrashLoopBackOff' }, lastState: { exitCode: 1 } }],
          },
          { name: 'web-operator-0', role: 'operator', application: 'web', claims: ['charm-web-operator-0'] },
        ]);
        expect(events).toMatchObject([{ object: { kind: 'Pod', name: 'web-1' }, warning: true, reason: 'BackOff' }]);
      });

      it('follows the pages of a long list, and gives each object once', async () => {
        const target = await planted({ applications: { web: { kind: 'sidecar', units: PAGE_SIZE + 5 } } });

        const { pods } = await looker().namespace(target, call);

        const units = pods.flatMap(({ unit }) => unit ?? []);
        expect(units.toSorted()).toEqual(
          range(0, PAGE_SIZE + 4)
            .map((number) => `web/${number}`)
            .toSorted(),
        );
      });

      it("finds the controller model under the controller's name", async () => {
        const target = await planted({}, undefined, 'controller');
        await expect(looker().namespace(target, call)).resolves.toMatchObject({ name: 'controller-main' });
      });

      it('says that a missing namespace is missing', async () => {
        await expect(looker().namespace(identity(model('absent')), call)).rejects.toMatchObject({
          failure: { hop: 'cluster', fault: 'not-found', problem: 'Cluster prod has no namespace absent.' },
        });
      });

      it.each(['legacy', 'current'])("gives nothing from another model's namespace under %s labels", async (labels) => {
        const own = await planted({ labels });
        const { uid } = await operatorOf(own);
        const namesake = { ...own, uuid: randomUUID() };
        const foreign = {
          failure: { fault: 'not-found', problem: expect.stringContaining('does not belong to main:admin/') },
        };

        await expect(looker().namespace(namesake, call)).rejects.toMatchObject(foreign);
        const log = { pod: 'web-0', container: 'web', previous: false };
        await expect(looker().containerLog(namesake, log, call)).rejects.toMatchObject(foreign);
        await expect(fixer().deleteOperatorPod(namesake, 'web', uid, call)).resolves.toMatchObject({
          outcome: 'moved',
        });
        expect(await operatorOf(own)).toMatchObject({ uid, deletedAt: undefined });
      });

      it('reports a wrong token without repeating it', async () => {
        const error = await client('not-the-token')
          .namespace(await planted(), call)
          .catch((thrown) => thrown);
        expect(error.failure).toMatchObject({ fault: 'unauthorized', code: '401' });
        expect(error.message).not.toContain('not-the-token');
      });
    });

    describe("reading a container's log", () => {
      const read = (target, request) =>
        looker().containerLog(target, { pod: 'web-0', container: 'web', previous: false, ...request }, call);

      it('gives the last lines, with secrets masked', async () => {
        const lines = [...range(1, 300).map((number) => `line ${number}`), 'login failed: password=hunter2-hunter2'];
        const target = await planted({}, (made) => made.pods.at(-1).containers[0].log.push(...lines));

        const tail = await read(target, {});

        expect(tail).toHaveLength(MAX_CONTAINER_LOG_LINES);
        expect(tail.slice(-2)).toEqual(['line 300', expect.stringMatching(/^login failed: password=/)]);
        expect(tail.join()).not.toContain('hunter2');
      });

      it('gives no lines for an empty log', async () => {
        await expect(read(await planted(), {})).resolves.toEqual([]);
      });

      it('gives the run before the last restart', async () => {
        const target = await planted({ applications: { web: { stateful: true, units: [{ pod: 'crash-loop' }] } } });
        await expect(read(target, { previous: true })).resolves.toEqual(['fatal: cannot open the configuration file']);
      });

      it.each([
        [{ pod: 'gone-0' }, 'pods "gone-0" not found'],
        [{ container: 'other' }, 'container other is not valid for pod web-0'],
      ])(
        "passes on Kubernetes's reason for refusing %j, and does not call the model missing",
        async (request, reason) => {
          await expect(read(await planted(), request)).rejects.toMatchObject({
            failure: { fault: 'refused', problem: expect.stringContaining(reason) },
          });
        },
      );
    });

    describe('deleting an operator pod', () => {
      it.each(['legacy', 'current'])('deletes it, and nothing else, by its UID under %s labels', async (labels) => {
        const target = await planted({ labels });
        const { uid } = await operatorOf(target);

        await expect(fixer().deleteOperatorPod(target, 'web', uid, call)).resolves.toEqual({ outcome: 'done' });

        const { pods } = await looker().namespace(target, call);
        expect(pods.filter(({ deletedAt }) => deletedAt).map(({ name }) => name)).toEqual(['web-operator-0']);
        await expect(fixer().deleteOperatorPod(target, 'web', uid, call)).resolves.toEqual({
          outcome: 'moved',
          reason: 'Pod web-operator-0 is already being deleted.',
        });
      });

      it('leaves a pod with another UID alone', async () => {
        const target = await planted();
        await expect(fixer().deleteOperatorPod(target, 'web', randomUUID(), call)).resolves.toMatchObject({
          outcome: 'moved',
        });
        expect((await operatorOf(target)).deletedAt).toBeUndefined();
      });

      it('says so when the application has no operator', async () => {
        await expect(fixer().deleteOperatorPod(await planted(), 'api', randomUUID(), call)).resolves.toEqual({
          outcome: 'moved',
          reason: 'api has no operator pod now.',
        });
      });

      it("leaves a workload pod alone, though it has an operator's name", async () => {
        const target = await planted({ applications: { 'web-operator': { kind: 'sidecar' } } });
        const { uid } = await operatorOf(target);

        await expect(fixer().deleteOperatorPod(target, 'web', uid, call)).resolves.toEqual({
          outcome: 'refused',
          reason: 'Pod web-operator-0 is not labelled as the Juju operator of web.',
        });
        expect((await operatorOf(target)).deletedAt).toBeUndefined();
      });

      it('is refused to the role that only looks', async () => {
        const target = await planted();
        const { uid } = await operatorOf(target);

        await expect(looker().deleteOperatorPod(target, 'web', uid, call)).resolves.toMatchObject({
          outcome: 'refused',
          reason: expect.stringContaining('Cluster prod does not allow us to'),
        });
        expect((await operatorOf(target)).deletedAt).toBeUndefined();
      });
    });

    it.each([undefined, 'some-model'])('knows what each role may do in namespace %s', async (namespace) => {
      const denied = async (cluster) =>
        (await cluster.permissions(namespace))
          .filter(({ allowed }) => !allowed)
          .map(({ verb, resource }) => `${verb} ${resource}`);

      expect(await denied(looker())).toEqual(['get pods', 'delete pods', 'get secrets']);
      expect(await denied(fixer())).toEqual(['get secrets']);
    });

    describe('the API itself', () => {
      const wrongUid = { preconditions: { uid: randomUUID() } };

      it.each([
        ['a deletion with a wrong UID', 'writeToken', 'DELETE', '/pods/web-operator-0', wrongUid, 409, 'Conflict'],
        ['a deletion of a missing pod', 'writeToken', 'DELETE', '/pods/gone-0', wrongUid, 404, 'NotFound'],
        ['a deletion by the role that looks', 'readToken', 'DELETE', '/pods/web-operator-0', {}, 403, 'Forbidden'],
        ['a deletion of every pod', 'writeToken', 'DELETE', '/pods', {}, 403, 'Forbidden'],
        ['a read of secrets', 'writeToken', 'GET', '/secrets', undefined, 403, 'Forbidden'],
        ['an unknown token', 'none', 'GET', '/pods', undefined, 401, 'Unauthorized'],
      ])('refuses %s', async (_, token, method, path, body, code, reason) => {
        const target = await planted();

        const reply = await kubernetesApi(far, far[token])(method, `/api/v1/namespaces/${target.name}${path}`, body);

        expect(reply).toMatchObject({ status: code, body: { kind: 'Status', code, reason } });
        expect((await operatorOf(target)).deletedAt).toBeUndefined();
      });

      it('lists no pods, and no error, for a namespace that does not exist', async () => {
        const reply = await kubernetesApi(far, far.readToken)('GET', '/api/v1/namespaces/absent/pods');
        expect(reply).toMatchObject({ status: 200, body: { kind: 'PodList', items: [] } });
      });

      it('leaves the token out of a last page that is full', async () => {
        const path = `/api/v1/namespaces/${(await planted()).name}/pods?limit=`;
        const api = kubernetesApi(far, far.readToken);

        const first = await api('GET', `${path}2`);
        const last = await api('GET', `${path}1&continue=${first.body.metadata.continue}`);

        expect(first.body.items).toHaveLength(2);
        expect(last.body.items).toMatchObject([{ metadata: { name: 'web-operator-0' } }]);
        expect(last.body.metadata.continue).toBeUndefined();
      });
    });
  });
}
