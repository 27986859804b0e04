import { Readable } from 'node:stream';
import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MAX_CLUSTER_REPLY_BYTES } from '../../src/kubernetes/transport';
import { issueCertificate } from '../../src/local/certificate';
import { HopError } from '../../src/ports/hop-error';
import { startRelay } from '../support/faults';
import { call, connectCluster } from '../support/kubernetes-api';
import { fakeCluster, json, namespaceOfLma, simulatedCluster } from './far-ends';

async function relayed() {
  const { simulation, far, lma } = await simulatedCluster();
  const relay = await startRelay(far.server);
  onTestFinished(relay.close);
  const cluster = connectCluster({ server: `https://${relay.address}`, ca: far.ca }, far.writeToken);
  const { uid } = simulation.pod('lma', 'prometheus-operator-0');
  const restart = (more = {}) => cluster.deleteOperatorPod(lma, 'prometheus', uid, { ...call, ...more });
  return { simulation, far, lma, relay, cluster, restart };
}

describe('a read', () => {
  it.each([
    ['refuse', 'unreachable', 'Cluster prod could not be reached (ECONNREFUSED).'],
    ['reset', 'unreachable', 'Cluster prod dropped the connection.'],
    ['garbage', 'tls', 'Cluster prod did not give a TLS connection we can trust'],
  ])('names the cluster when the network does "%s", and the next one works', async (injected, fault, problem) => {
    const { cluster, lma, relay } = await relayed();
    await cluster.namespace(lma, call);

    await relay.inject(injected);
    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({
      failure: { hop: 'cluster', fault, problem: expect.stringContaining(problem) },
    });

    await relay.heal();
    await expect(cluster.namespace(lma, call)).resolves.toMatchObject({ name: 'lma' });
  });

  it.each(['hang', 'trickle'])('gives up on a %s at its deadline, and closes its connections', async (fault) => {
    const { far, lma, relay } = await relayed();
    const cluster = connectCluster({ server: `https://${relay.address}`, ca: far.ca }, far.readToken, {
      timeoutMs: 300,
    });
    await relay.inject(fault);

    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({
      failure: { fault: 'timeout', problem: 'Cluster prod did not answer within 0.3 s.' },
    });
    await vi.waitFor(() => expect(relay.open).toBe(0), 30_000);
  });

  it("stops in mid-reply when the caller's time is up", async () => {
    const caller = new AbortController();
    const { cluster, lma, far } = await fakeCluster((_, response) =>
      response.write('{"metadata":', () => caller.abort()),
    );

    await expect(cluster.namespace(lma, { ...call, signal: caller.signal })).rejects.toMatchObject({
      failure: { fault: 'timeout', problem: 'Cluster prod did not answer in the time that was left.' },
    });
    await vi.waitFor(() => expect(far.openConnections()).toBe(0), 30_000);
  });

  it('does not wait for ever for its token', async () => {
    const { cluster, lma } = await simulatedCluster({ token: () => new Promise(() => {}), timeoutMs: 50 });
    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({ failure: { fault: 'timeout' } });
  });

  it('blames the secrets, not the cluster, when they fail', async () => {
    const error = new HopError({ hop: 'secrets', fault: 'not-found', problem: 'No such secret.', next: 'Add it.' });
    const { cluster, lma } = await simulatedCluster({ token: () => Promise.reject(error) });
    await expect(cluster.namespace(lma, call)).rejects.toBe(error);
  });

  it('blames the token, not the network, when it cannot go in a header', async () => {
    const { cluster, lma } = await simulatedCluster({ token: async () => 'two\nlines' });
    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({ failure: { fault: 'unauthorized' } });
  });

  it('is sent again when a kept connection turns out to be dead', async () => {
    const used = new WeakSet();
    const { cluster, lma } = await fakeCluster(({ socket }, response) => {
      if (used.has(socket)) return socket.destroy();
      used.add(socket);
      json(response, { ...namespaceOfLma(), items: [] });
    });
    await cluster.namespace(lma, call);
    await expect(cluster.namespace(lma, call)).resolves.toEqual({ name: 'lma', pods: [], events: [] });
  });

  it.each([
    [401, { fault: 'unauthorized', problem: 'Cluster prod did not accept our credentials.' }],
    [403, { fault: 'forbidden', problem: 'Cluster prod does not allow us to list pods in lma.' }],
    [429, { fault: 'busy', retryAfterSeconds: 1 }],
    [500, { fault: 'busy', problem: expect.stringContaining('failed to list pods in lma (HTTP 500)') }],
    [503, { fault: 'busy', next: expect.stringContaining('control plane') }],
  ])('explains HTTP %i, and the next one works', async (status, failure) => {
    const { cluster, lma, far } = await simulatedCluster();

    far.intercept = (name) => (name === 'ListPods' ? status : undefined);
    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({ failure });

    far.intercept = undefined;
    await expect(cluster.namespace(lma, call)).resolves.toMatchObject({ name: 'lma' });
  });

  it.each([
    ['a web page', (response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end('<p>the-token</p>')],
    ["another server's 404", (response) => response.writeHead(404).end('the-token')],
    ['a redirect', (response) => response.writeHead(302, { Location: '/login' }).end()],
    ['broken JSON', (response) => response.writeHead(200, { 'Content-Type': 'application/json' }).end('{"the-token')],
    ['JSON of another shape', (response) => json(response, ['the-token'])],
    ['something that is not HTTP', (response) => response.socket.end('the-token\r\n\r\n')],
    [
      'a pod that is not one',
      (response) => json(response, { ...namespaceOfLma(), items: [{ metadata: 'the-token' }] }),
    ],
  ])('calls %s a bad reply, and repeats none of it', async (_, reply) => {
    const { cluster, lma } = await fakeCluster((_, response) => reply(response));

    const error = await cluster.namespace(lma, call).catch((thrown) => thrown);

    expect(error.failure).toMatchObject({ hop: 'cluster', fault: 'bad-reply' });
    expect(inspect(error)).not.toContain('the-token');
  });

  it('stops reading a reply that has no end', async () => {
    function* endless() {
      for (const chunk = Buffer.alloc(MAX_CLUSTER_REPLY_BYTES / 32); ;) yield chunk;
    }
    const { cluster, lma } = await fakeCluster((request, response) =>
      request.url.includes('/pods') ? Readable.from(endless()).pipe(response) : json(response, namespaceOfLma()),
    );
    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({
      failure: { fault: 'too-large', problem: expect.stringContaining('a reply of over 32 MiB') },
    });
  });

  it.each([
    ['has expired', async () => ({ days: -1 }), 'has an expired certificate'],
    ['is for another host', async () => ({ hosts: ['example.com'] }), 'ERR_TLS_CERT_ALTNAME_INVALID'],
    ['is from another authority', async () => ({ ca: (await issueCertificate(['127.0.0.1'])).ca }), 'we can trust'],
  ])('sends nothing to a server whose certificate %s', async (_, options, problem) => {
    const received = [];
    const { cluster, lma } = await fakeCluster((request) => received.push(request.url), await options());

    await expect(cluster.namespace(lma, call)).rejects.toMatchObject({
      failure: { fault: 'tls', problem: expect.stringContaining(problem) },
    });
    expect(received).toEqual([]);
  });
});

describe('a deletion', () => {
  const onDelete = (far, act) => (far.intercept = (name) => (name === 'DeletePod' ? act() : undefined));

  it('is not sent when the cluster cannot be reached', async () => {
    const { simulation, relay, restart } = await relayed();
    await relay.inject('refuse');

    await expect(restart()).resolves.toMatchObject({ outcome: 'refused' });
    expect(simulation.writes).toEqual([]);
  });

  it('spares a pod that is replaced at the last moment', async () => {
    const { simulation, far, restart } = await relayed();
    onDelete(far, () => void simulation.replacePod('lma', 'prometheus-operator-0'));

    await expect(restart()).resolves.toEqual({
      outcome: 'moved',
      reason: 'Pod prometheus-operator-0 has been replaced.',
    });
    expect(simulation.pod('lma', 'prometheus-operator-0').deletedAt).toBeUndefined();
  });

  it.each([
    [404, 'moved'],
    [403, 'refused'],
    [429, 'refused'],
    [500, 'unknown'],
    [504, 'unknown'],
  ])('that gets HTTP %i is %s, and is not sent again', async (status, outcome) => {
    const { simulation, far, restart } = await relayed();
    onDelete(far, () => status);

    await expect(restart()).resolves.toMatchObject({ outcome });
    expect(simulation.writes).toHaveLength(1);
  });

  it.each(['reset', 'garbage', 'hang'])(
    'whose reply is lost to a %s is unknown, and is not sent again',
    async (fault) => {
      const { simulation, far, relay, restart } = await relayed();
      const caller = new AbortController();
      onDelete(far, () => {
        void relay.inject(fault);
        if (fault === 'hang') caller.abort();
      });

      await expect(restart({ signal: caller.signal })).resolves.toMatchObject({
        outcome: 'unknown',
        reason: expect.stringContaining('may or may not have been deleted'),
      });
      expect(simulation.writes).toHaveLength(1);
    },
  );
});
