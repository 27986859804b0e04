import { describe, expect, it, vi } from 'vitest';
import { SETTLE_MS } from '../../../src/proxy/server/write-limits';
import { by, call, onWrite, patiently, simulate, startRig } from '../../support/proxy';

const everything = { 'retry-hook': ['*'], 'skip-hook': ['*'], 'restart-operator': ['*'], 'relate-certificates': ['*'] };
const retry = (unit = 'etcd/0') => ({ operation: 'retry-hook', unit, hook: 'install' }) as const;
const relate = (application, endpoint) =>
  ({
    operation: 'relate-certificates',
    requirer: { application: 'etcd', endpoint: 'certificates' },
    provider: { application, endpoint },
  }) as const;

async function fleet(options = {}) {
  const simulation = await simulate();
  const { server, ca, writeToken } = simulation.cluster;
  const clusters = [{ name: 'k8s', server, ca, token: async () => writeToken }];
  const rig = await startRig({ controllers: simulation.controllers, clusters, writes: everything, ...options });
  const write = (model, what, more = {}) =>
    rig.writer.write(simulation.identity(model), what, by, { ...call, ...more });
  const failHook = (unit = 'etcd/0') => simulation.failHook('kubernetes', unit, 'install');
  const audit = () => rig.log().filter((line) => line.audit);
  return { ...rig, simulation, far: simulation.controller('openstack'), write, failHook, audit };
}

const restart = (simulation) =>
  ({
    operation: 'restart-operator',
    application: 'prometheus',
    podUid: simulation.pod('lma', 'prometheus-operator-0').uid,
  }) as const;

describe('writing through the proxy', () => {
  it('retries a hook, and audits it before and after', async () => {
    const { simulation, write, failHook, audit } = await fleet();
    failHook();
    expect(await write('kubernetes', retry())).toEqual({ outcome: 'done' });
    expect(simulation.writes).toMatchObject([{ call: 'Application.ResolveUnitErrors', params: { retry: true } }]);
    const who = { ...by, requestId: call.requestId, model: 'openstack:admin/kubernetes', write: retry() };
    expect(audit()).toMatchObject([
      { ...who, msg: 'write sending' },
      { ...who, msg: 'write ended', outcome: 'done' },
    ]);
  });

  it('skips a hook only on a unit that is leaving', async () => {
    const { simulation, write, failHook } = await fleet();
    const skip = { ...retry(), operation: 'skip-hook' };
    failHook();
    expect((await write('kubernetes', skip)).outcome).toBe('moved');
    simulation.unit('kubernetes', 'etcd/0').life = 'dying';
    expect((await write('kubernetes', skip)).outcome).toBe('done');
    expect(simulation.writes).toMatchObject([{ params: { retry: false } }]);
  });

  it('restarts an operator, but not one that was replaced', async () => {
    const { simulation, write } = await fleet();
    expect((await write('lma', { ...restart(simulation), podUid: 'an-earlier-pod' })).outcome).toBe('moved');
    expect(simulation.writes).toEqual([]);
    expect(await write('lma', restart(simulation))).toEqual({ outcome: 'done' });
    expect(simulation.writes).toMatchObject([{ model: 'lma', call: 'DeletePod' }]);
  });

  it('says what to configure when it has no cluster to restart an operator in', async () => {
    const { simulation, write } = await fleet({ clusters: [] });
    expect(await write('lma', restart(simulation))).toEqual({
      outcome: 'refused',
      reason: expect.stringContaining('`clusters`'),
    });
  });

  it.each([
    ['by default', undefined],
    ['on another model', { 'retry-hook': ['cos'] }],
    ['for another operation', { 'skip-hook': ['*'] }],
  ])('allows nothing %s, and audits the attempt', async (_, writes) => {
    const { simulation, write, failHook, audit } = await fleet({ writes });
    failHook();
    expect(await write('kubernetes', retry())).toEqual({
      outcome: 'refused',
      reason: expect.stringContaining('`writes.retry-hook`'),
    });
    expect(simulation.writes).toEqual([]);
    expect(audit()).toMatchObject([{ write: retry(), failure: { fault: 'forbidden' } }]);
  });

  it.each([
    { operation: 'scale', application: 'etcd', scale: 0 },
    { ...retry(), all: true },
  ])('takes no write but its own kinds: %j', async (what) => {
    const { simulation, write, failHook, audit } = await fleet();
    failHook();
    expect((await write('kubernetes', what)).outcome).toBe('refused');
    expect(simulation.writes).toEqual([]);
    expect(audit()).toMatchObject([{ status: 400 }]);
  });

  it('gives one certificate authority to two people who pick different ones at once', async () => {
    const { simulation, far, write } = await fleet();
    far.latencyMs = 30;
    const picks = [relate('vault', 'certificates'), relate('easyrsa', 'client')];
    const results = await Promise.all(picks.map((pick) => write('kubernetes', pick)));
    expect(results.map(({ outcome }) => outcome).sort()).toEqual(['done', 'moved']);
    expect(simulation.writes).toHaveLength(1);
  });

  it('adds no relation while the outcome of the last is unknown', async () => {
    let now = Date.now();
    const { simulation, far, write } = await fleet({ clock: { now: () => now } });
    const { relations } = simulation.model('kubernetes');
    const before = [...relations];
    onWrite(simulation, () => void far.stop());
    expect((await write('kubernetes', relate('vault', 'certificates'))).outcome).toBe('unknown');
    await far.start();
    // As if Juju had not finished adding it.
    simulation.model('kubernetes').relations = before;
    expect((await write('kubernetes', relate('easyrsa', 'client'))).outcome).toBe('refused');
    expect(simulation.writes).toHaveLength(1);
    now += SETTLE_MS;
    expect((await write('kubernetes', relate('easyrsa', 'client'))).outcome).toBe('done');
  });

  it('caps the writes that it sends in an hour', async () => {
    let now = Date.now();
    const { simulation, write, failHook } = await fleet({ clock: { now: () => now }, limits: { writesPerHour: 2 } });
    expect((await write('kubernetes', retry())).outcome).toBe('moved');
    const units = ['etcd/0', 'etcd/1', 'etcd/2'];
    units.forEach((unit) => failHook(unit));
    const results = [];
    for (const unit of units) results.push(await write('kubernetes', retry(unit)));
    expect(results).toEqual([
      { outcome: 'done' },
      { outcome: 'done' },
      { outcome: 'refused', reason: expect.stringContaining('limit of 2 writes an hour'), retryAfterSeconds: 3600 },
    ]);
    expect(simulation.writes).toHaveLength(2);
    now += 3_600_000;
    expect((await write('kubernetes', retry('etcd/2'))).outcome).toBe('done');
  });

  it('sends nothing for a caller who has hung up', async () => {
    const { simulation, far, write, failHook, audit } = await fleet();
    const leaving = new AbortController();
    failHook();
    far.latencyMs = 100;
    const result = write('kubernetes', retry(), { signal: leaving.signal });
    await vi.waitFor(() => expect(far.openConnections()).toBeGreaterThan(0), patiently);
    leaving.abort();
    expect((await result).outcome).toBe('unknown');
    await vi.waitFor(() => expect(audit()).toMatchObject([{ failure: { fault: 'timeout' } }]), patiently);
    expect(simulation.writes).toEqual([]);
  });

  it('finishes a write in flight when it shuts down, and takes no other', async () => {
    const { simulation, far, proxy, write, failHook, audit } = await fleet();
    failHook();
    let closed;
    onWrite(simulation, () => {
      far.latencyMs = 2500;
      closed = proxy.close();
    });
    expect(await write('kubernetes', retry())).toEqual({ outcome: 'done' });
    expect(audit().at(-1).ms).toBeGreaterThan(0);
    await closed;
    expect((await write('kubernetes', retry())).outcome).toBe('refused');
    await vi.waitFor(() => expect(far.openConnections()).toBe(0), patiently);
  });
});
