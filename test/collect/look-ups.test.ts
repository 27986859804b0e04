import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { collect, examine } from '../../src/collect/examine';
import { LookUps } from '../../src/collect/look-ups';
import { HopError } from '../../src/ports/hop-error';
import { model, range } from '../../src/sandbox/simulation/index';
import { HOUR } from '../../src/text/time';
import { call } from '../support/proxy';
import { liveSources } from '../support/live-sources';

const everything = [
  { kind: 'unit-log', unit: 'web/0' },
  ...['charms', 'nodes', 'services', 'claims'].map((kind) => ({ kind })),
];

function site(more = {}) {
  const web = { kind: 'sidecar', options: ['port'], actions: { reindex: {} } };
  const log = [{ entity: 'unit-web-0', at: -HOUR, level: 'ERROR', module: 'juju', message: 'password=NOTREAL-1' }];
  return Object.assign(model('site', { applications: { web }, log }), more);
}

async function lookUp(live, lookups = everything) {
  const first = await collect(live.sources, live.model, call);
  return new LookUps(live.sources, live.model, call).round(first, lookups);
}

describe('look-ups', () => {
  it('join the snapshot, at one request each', async () => {
    const live = await liveSources(site({ loadBalancers: [{ name: 'web-lb', application: 'web', createdAt: -HOUR }] }));
    live.simulation.nodes[1].state = 'silent';

    const snapshot = await lookUp(live, [...everything, ...everything]);

    expect(snapshot.unread).toBeUndefined();
    expect(snapshot.log).toMatchObject({ quotable: true, records: [{ unit: 'web/0', message: 'password=[masked]' }] });
    expect(snapshot.charms.get('web')).toMatchObject({ options: ['port'], actions: ['reindex'] });
    expect(snapshot.nodes.map(({ conditions }) => conditions.at(-1).met)).toEqual([true, undefined, true]);
    expect(snapshot.namespace).toMatchObject({
      services: [{ name: 'web' }, { name: 'web-lb', type: 'LoadBalancer', application: 'web', addresses: [] }],
      claims: [{ name: 'data-web-0', phase: 'Bound' }],
    });
    expect(live.requests()).toEqual(['charms', 'log', 'namespace', 'status', 'underlying', 'underlying', 'underlying']);
  });

  it('cost a healthy model nothing, but for the deep look', async () => {
    const live = await liveSources(site());
    expect((await examine(live.sources, live.model, call, { deep: false })).diagnosis.verdict).toBe('healthy');
    expect(live.requests()).toEqual(['namespace', 'status']);
    expect((await examine(live.sources, live.model, call)).diagnosis.verdict).toBe('healthy');
    expect(live.requests()).toEqual(['controllerCertificates', 'log', 'namespace', 'namespace', 'status', 'status']);
  });

  it('leave a model healthy where its log is withheld on purpose, and not where it fails', async () => {
    const withheld = await liveSources(site(), { proxy: { logs: [] } });
    expect((await examine(withheld.sources, withheld.model, call)).diagnosis.verdict).toBe('healthy');

    const { sources, model } = await liveSources(site());
    const failure = new HopError({ hop: 'controller', fault: 'timeout', problem: 'Too slow.', next: 'Wait.' });
    const failing = { ...sources, models: { ...sources.models, evidence: () => Promise.reject(failure) } };
    expect((await examine(failing, model, call)).diagnosis.verdict).toBe('partial');
  });

  it('have all their time after a status that was slow', async () => {
    const applications = { web: { units: [{ failedHook: 'start' }] } };
    const live = await liveSources(model('site', { type: 'iaas', applications }));
    const timeouts = [];
    const spy = vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => {
      timeouts.push(new AbortController());
      return timeouts.at(-1).signal;
    });
    onTestFinished(() => spy.mockRestore());
    const { models } = live.sources;
    const reads = [];
    const slow = {
      evidence: (...args) => (reads[reads.length] = models.evidence(...args)),
      async status(...args) {
        const status = await models.status(...args);
        await Promise.all(reads);
        for (const each of timeouts) each.abort();
        return status;
      },
    };

    const { snapshot } = await examine({ ...live.sources, models: slow }, live.model, call);

    expect([snapshot.unread, snapshot.histories?.has('web/0')]).toEqual([undefined, true]);
  });

  it('do not grow with the number of faults', async () => {
    const broken = (number) => [`app${number}`, { units: range(0, 4).map(() => ({ failedHook: `hook-${number}` })) }];
    const costOf = async (count) => {
      const applications = Object.fromEntries(range(1, count).map(broken));
      const live = await liveSources(model('site', { type: 'iaas', applications }));
      await examine(live.sources, live.model, call);
      return [live.requests(), live.simulation.controllers[0].calls.DebugLog];
    };
    const [requests, logs] = await costOf(60);
    expect(requests.filter((each) => each === 'log')).toHaveLength(2);
    expect(await costOf(120)).toEqual([requests, logs]);
  });

  it("read one unit's log of each application before a second of any", async () => {
    const names = range(1, 6).map((number) => `app${number}`);
    const log = names.map((name) => ({
      entity: `unit-${name}-0`,
      at: -HOUR,
      level: 'ERROR',
      module: 'juju',
      message: name,
    }));
    const applications = Object.fromEntries(
      names.map((name) => [name, { units: range(0, 2).map(() => ({ failedHook: 'start' })) }]),
    );
    const lookups = names.flatMap((name) =>
      range(0, 2).map((number) => ({ kind: 'unit-log', unit: `${name}/${number}` })),
    );

    const snapshot = await lookUp(await liveSources(model('site', { type: 'iaas', applications, log })), lookups);

    expect(snapshot.log.records.map(({ message }) => message).sort()).toEqual(names);
  });

  it('say why a source could not be read, and keep the others', async () => {
    const live = await liveSources(site(), { proxy: { logs: [] } });
    live.simulation.cluster.intercept = (name) => (name === 'ListNodes' ? 403 : undefined);

    const { unread, nodes, log, namespace } = await lookUp(live);

    expect(unread).toEqual({
      nodes: expect.stringContaining('does not allow us to list nodes'),
      log: expect.stringContaining('does not serve the logs'),
    });
    expect([nodes, log, namespace.services.length]).toEqual([undefined, undefined, 1]);
  });

  it('do not ask again of a cluster that has just failed', async () => {
    const live = await liveSources(site({ namespace: 'missing' }));
    const { unread, clusterFailure } = await lookUp(live, [{ kind: 'nodes' }]);
    expect(unread).toEqual({ nodes: clusterFailure });
    expect(live.requests()).not.toContain('underlying');
  });
});

describe("a live model's status", () => {
  const migration = { startedAt: -5 * HOUR, step: 'uploading charms', since: -HOUR };
  const storage = [{ id: 'data/0', status: { value: 'detached', message: '', since: -HOUR } }];

  it('has its storage, and the start of a migration', async () => {
    const live = await liveSources(site({ migration, storage }));
    const { model, ...status } = await live.sources.models.status(live.model, call);
    expect(status.storage).toMatchObject([{ id: 'data/0', status: { value: 'detached' } }]);
    expect(Date.parse(model.status.since) - Date.parse(model.migratingSince)).toBe(4 * HOUR);
  });

  it('costs no summary of the models unless it is migrating', async () => {
    const live = await liveSources(site());
    await live.sources.models.status(live.model, call);
    expect(live.simulation.controllers[0].calls).not.toHaveProperty(['ModelManager.ListModelSummaries']);
  });
});
