import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  KubernetesCluster,
  MAX_CONTAINER_LOG_BYTES,
  MAX_CONTAINER_LOG_LINE_CHARACTERS,
} from '../../src/kubernetes/cluster';
import { MAX_NAMESPACE_OBJECTS } from '../../src/kubernetes/paging';
import { range } from '../../src/sandbox/simulation';
import { fakeCluster, json, namespaceOfLma, simulatedCluster } from './far-ends';
import { call } from '../support/kubernetes-api';
import { scratchFolder } from '../support/scratch';

describe('reading a namespace', () => {
  it('asks for the namespace, its pods and its events side by side, and keeps the connections', async () => {
    const held = [];
    const { cluster, lma, far } = await fakeCluster((request, response) => {
      held.push(() => json(response, request.url.includes('?') ? { metadata: {}, items: [] } : namespaceOfLma()));
      if (held.length === 3) for (const reply of held.splice(0)) reply();
    });

    await expect(cluster.namespace(lma, call)).resolves.toEqual({ name: 'lma', pods: [], events: [] });
    await cluster.namespace(lma, call);

    expect(far.openConnections()).toBe(3);
  });

  it.each([
    ['annotations', 'model.juju.is/id'],
    ['annotations', 'juju.io/model'],
    ['annotations', 'juju-model'],
    ['labels', 'model.juju.is/id'],
  ])("finds the model's UUID among the %s as %s", async (place, key) => {
    const { cluster, lma } = await fakeCluster((request, response) =>
      json(response, { metadata: { name: 'lma', [place]: { [key]: lma.uuid } }, items: [] }),
    );
    await expect(cluster.namespace(lma, call)).resolves.toMatchObject({ pods: [] });
  });

  it('does not trust a namespace that Juju has not marked', async () => {
    const { cluster, lma } = await fakeCluster((_, response) =>
      json(response, { metadata: { name: 'lma' }, items: [] }),
    );
    await expect(cluster.namespace(lma, call)).rejects.toThrow('it does not belong to main:admin/lma');
  });

  it('goes on after a short or an empty page', async () => {
    const { cluster, lma, far, simulation } = await simulatedCluster();
    const sizes = [1, 0, 1, 0, 5];
    far.intercept = (name) => void (far.pageSize = name === 'ListPods' ? sizes.shift() : 500);

    const { pods } = await cluster.namespace(lma, call);

    expect(pods.map(({ name }) => name)).toEqual(
      simulation
        .model('lma')
        .pods.map(({ name }) => name)
        .toSorted(),
    );
    expect(far.calls.ListPods).toBe(5);
  });

  it('starts again when the cluster has forgotten the list', async () => {
    const { cluster, lma, far } = await simulatedCluster();
    const answers = [undefined, undefined, 410];
    far.pageSize = 1;
    far.intercept = (name) => (name === 'ListPods' ? answers.shift() : undefined);

    const { pods } = await cluster.namespace(lma, call);

    expect(pods.map(({ role }) => role)).toEqual(['other', 'workload', 'operator']);
  });

  it('gives up on a list that is forgotten every time', async () => {
    const { cluster, lma, far } = await simulatedCluster();
    far.pageSize = 1;
    far.intercept = (_, query) => (query.has('continue') ? 410 : undefined);

    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({ failure: { fault: 'busy', code: '410' } });
    expect(far.calls.ListPods).toBe(6);
  });

  it('refuses more pods than the limit', async () => {
    const items = Array(MAX_NAMESPACE_OBJECTS + 1).fill({});
    const { cluster, lma } = await fakeCluster((request, response) =>
      json(response, request.url.includes('/pods') ? { metadata: {}, items } : namespaceOfLma()),
    );
    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({
      failure: { fault: 'too-large', problem: 'Cluster prod sent over 30000 objects when asked to list pods in lma.' },
    });
  });

  it('leaves out the events if they alone cannot be read', async () => {
    const { cluster, lma, far } = await simulatedCluster();
    far.intercept = (name) => (name === 'ListEvents' ? 403 : undefined);

    const { pods, events } = await cluster.namespace(lma, call);

    expect(pods).toHaveLength(3);
    expect(events).toBeUndefined();
  });

  it('asks for the token each time, so that it can be rotated', async () => {
    const { cluster, lma, far } = await simulatedCluster({ token: async () => `${far.readToken}\n` });
    await cluster.namespace(lma, call);
    far.readToken = 'rotated';
    await expect(cluster.namespace(lma, call)).resolves.toMatchObject({ name: 'lma' });
  });
});

describe("reading a container's log", () => {
  async function tailOf(lines) {
    const { cluster, lma, simulation } = await simulatedCluster();
    simulation.pod('lma', 'prometheus-operator-0').containers[0].log = lines;
    return cluster.containerLog(
      lma,
      { pod: 'prometheus-operator-0', container: 'juju-operator', previous: false },
      call,
    );
  }

  it('cuts a long line, after masking a secret that lies across the cut', async () => {
    const start = 'x '.repeat(MAX_CONTAINER_LOG_LINE_CHARACTERS / 2 - 15);
    const [line] = await tailOf([`${start}postgres://app:correct-horse-battery@db/app ${'y '.repeat(100)}`]);

    expect(line).toHaveLength(MAX_CONTAINER_LOG_LINE_CHARACTERS);
    expect(line).not.toContain('correct');
  });

  it('masks a private key that begins above the lines that are shown', async () => {
    const key = range(1, 50).map((number) => `MIIEvQ${number}`);
    const tail = await tailOf(['-----BEGIN PRIVATE KEY-----', ...key, '-----END PRIVATE KEY-----', 'started']);

    expect(tail.at(-1)).toBe('started');
    expect(tail.join()).not.toContain('MIIEvQ');
  });

  it('says so when the size limit cuts off the end', async () => {
    await expect(tailOf(['first', 'x'.repeat(MAX_CONTAINER_LOG_BYTES), 'last'])).resolves.toEqual([
      'first',
      '(the rest of the log is too long to read)',
    ]);
  });
});

describe('a kubeconfig', () => {
  function kubeconfig(text) {
    const path = join(scratchFolder(), 'config');
    writeFileSync(path, text);
    return path;
  }

  function configFor({ server, ca }, user) {
    return JSON.stringify({
      clusters: [{ name: 'c', cluster: { server, 'certificate-authority-data': btoa(ca) } }],
      users: [
        { name: 'right', user },
        { name: 'wrong', user: { token: 'wrong' } },
      ],
      contexts: ['right', 'wrong'].map((name) => ({ name, context: { cluster: 'c', user: name } })),
      'current-context': 'right',
    });
  }

  function read(model, options) {
    const cluster = new KubernetesCluster({ name: 'prod', timeoutMs: 90_000, ...options });
    onTestFinished(() => cluster.close());
    return cluster.namespace(model, call);
  }

  it('is used with its current context, or with the one that is named', async () => {
    const { far, lma } = await simulatedCluster();
    const path = kubeconfig(configFor(far, { token: far.readToken }));

    await expect(read(lma, { kubeconfig: path })).resolves.toMatchObject({ name: 'lma' });
    await expect(read(lma, { kubeconfig: path, context: 'wrong' })).rejects.toThrow('did not accept our credentials');
    await expect(read(lma, { kubeconfig: path, context: 'other' })).rejects.toThrow(`${path} has no context other`);
  });

  it('is found where kubectl finds it', async () => {
    const { far, lma } = await simulatedCluster();
    vi.stubEnv('KUBECONFIG', kubeconfig(configFor(far, { token: far.readToken })));
    onTestFinished(() => void vi.unstubAllEnvs());

    await expect(read(lma, {})).resolves.toMatchObject({ name: 'lma' });
  });

  it('may name a login program beside it, which runs once and before the deadline', async () => {
    const { far, lma } = await simulatedCluster();
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: './login' };
    const path = kubeconfig(configFor(far, { exec }));
    const program = join(dirname(path), 'login');
    const credential = JSON.stringify({ status: { token: far.readToken } });
    const waitForPerson = 'until [ -e "$0.answered" ]; do sleep 0.05; done';
    const script = `#!/bin/sh\necho "$KUBERNETES_EXEC_INFO" >> "$0.runs"\n${waitForPerson}\necho '${credential}'\n`;
    writeFileSync(program, script, { mode: 0o700 });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());

    const namespace = read(lma, { kubeconfig: path });
    await vi.advanceTimersByTimeAsync(100_000);
    vi.useRealTimers();
    writeFileSync(`${program}.answered`, '');

    await expect(namespace).resolves.toMatchObject({ name: 'lma' });

    expect(JSON.parse(readFileSync(`${program}.runs`, 'utf8'))).toMatchObject({
      kind: 'ExecCredential',
      apiVersion: exec.apiVersion,
    });
  });

  it('is reported when its login program is not installed', async () => {
    const { far, lma } = await simulatedCluster();
    const path = kubeconfig(configFor(far, { exec: { command: join(scratchFolder(), 'absent') } }));

    await expect(read(lma, { kubeconfig: path })).rejects.toThrow('its login program could not be started');
  });

  it('is not quoted when it cannot be parsed', async () => {
    const { lma } = await simulatedCluster();
    const path = kubeconfig('users:\n  - token: "very-secret\n');

    await expect(read(lma, { kubeconfig: path })).rejects.toMatchObject({
      failure: { problem: `Cluster prod cannot be used: ${path} is missing, unreadable or not a kubeconfig.` },
    });
  });
});
