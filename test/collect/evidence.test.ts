import { describe, expect, it, vi } from 'vitest';
import { collect, examine } from '../../src/collect/examine';
import { LookUps } from '../../src/collect/look-ups';
import { issueCertificate } from '../../src/local/certificate';
import { toReport } from '../../src/operations/reports/report';
import { HopError } from '../../src/ports/hop-error';
import { model } from '../../src/sandbox/simulation/index';
import { HOUR, MINUTE } from '../../src/text/time';
import { liveSources } from '../support/live-sources';
import { call, patiently } from '../support/proxy';

/** Plain words, which no mask could know for secrets. */
const planted = ['marmalade', 'tortoise', 'lighthouse', 'walnut', 'gooseberry', '48151623'];
const [inOption, inApplicationBag, inUnitBag, inCondition, inComment, asNumber] = planted;

const SECRET = 'cq0b1qfmp25c7fjuh0kg';
const MESSAGE = 'Cannot start on port 8080 yet';

const charmCode = `
class Web(CharmBase):
    def _reconcile(self, _):
        if self.config.get("motto") == "${inCondition}" or self.pin == ${asNumber}:  # ${inComment}
            self.unit.status = BlockedStatus(f"Cannot start on port {self.port} yet")
`;

const { cert, key } = await issueCertificate(['web.example']);

function site({ secrets = [{ id: SECRET, label: 'mail', readers: ['web'] }], log = [] } = {}) {
  const web = {
    requires: { database: 'pgsql' },
    options: ['motto', 'port', 'mail-login'],
    config: { motto: inOption, 'mail-login': `secret:${SECRET}` },
    actions: { rotate: { parameters: ['size'] } },
    code: { 'src/charm.py': charmCode },
    sends: { database: { application: { name: inApplicationBag } } },
    units: [{ workload: ['blocked', MESSAGE], since: -HOUR }, {}],
  };
  const db = {
    provides: { db: 'pgsql' },
    sends: { db: { application: { user: inApplicationBag }, unit: { word: inUnitBag, cert, key } } },
  };
  return model('site', { type: 'iaas', applications: { web, db }, relations: ['web db'], secrets, log });
}

const everything = [
  ...['web', 'db'].map((application) => ({ kind: 'options', application })),
  { kind: 'relation-data', application: 'web' },
  ...['secrets', 'charms'].map((kind) => ({ kind })),
  { kind: 'status-history', unit: 'web/0' },
  { kind: 'charm-source', application: 'web', message: MESSAGE },
];

async function lookUp(live, lookups = everything) {
  const first = await collect(live.sources, live.model, call);
  const lookUps = new LookUps(live.sources, live.model, call);
  return lookUps.round((await lookUps.ahead(['controllerCertificates']))(first), lookups);
}

/** On a busy machine the first download can miss its two seconds. */
const withSource = (read) =>
  vi.waitFor(async () => {
    const result = await read();
    expect((result.snapshot ?? result).messageSources).toHaveLength(1);
    return result;
  }, patiently);

describe.each(['3.6.28', '4.0.15'])('the further sources, on Juju %s', (version) => {
  it('give what was concluded', async () => {
    const live = await liveSources(site(), { version });
    const snapshot = await withSource(() => lookUp(live));

    expect(snapshot.unread).toBeUndefined();
    expect(snapshot.options.get('web')).toEqual([
      { name: 'motto', type: 'string', source: 'user' },
      { name: 'port', type: 'string', source: 'unset' },
      { name: 'mail-login', type: 'secret', source: 'user', secret: SECRET },
    ]);
    expect(snapshot.relationData.find(({ from }) => from.application === 'db')).toMatchObject({
      to: { application: 'web', endpoint: 'database' },
      keys: ['user'],
      units: [{ name: 'db/0', inScope: true, keys: ['word', 'cert', 'key'] }],
      certificates: [{ names: ['web.example'], authority: false }],
    });
    expect(snapshot.relationData.filter(({ from }) => from.application === 'db')).toHaveLength(1);
    expect(snapshot.secrets).toEqual([{ id: SECRET, label: 'mail', readers: ['web'] }]);
    expect(snapshot.charms.get('web').parameters).toEqual({ rotate: [{ name: 'size', required: false }] });
    expect(snapshot.histories.get('web/0').states).toContainEqual(
      expect.objectContaining({ value: 'blocked', of: 'workload' }),
    );
    expect(snapshot.controllerCertificates).toMatchObject([{ names: ['juju-apiserver'] }, { authority: true }]);
    expect(snapshot.messageSources).toMatchObject([
      {
        file: 'src/charm.py',
        line: 5,
        function: '_reconcile',
        options: ['motto'],
        condition: 'if self.config.get("motto") == "…" or self.pin == …',
      },
    ]);
  });

  it('leave every value in the proxy', async () => {
    const live = await liveSources(site(), { version });
    await withSource(() => lookUp(live));
    const target = { application: 'web', unit: 'web/0', message: MESSAGE, charmUrl: 'cs:web-7' };

    const replies = await Promise.all(
      ['options', 'relationData', 'secrets', 'charms', 'messageSources'].map((source) =>
        live.rig.send(
          'POST',
          '/v1/evidence',
          live.rig.tokens.read,
          JSON.stringify({ model: live.model, source, targets: [target] }),
        ),
      ),
    );

    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
    const sent = JSON.stringify([replies, live.rig.log()]);
    for (const secret of [...planted, key.split('\n')[1], cert.split('\n')[1]]) expect(sent).not.toContain(secret);
  });
});

describe('a source that a controller is too old for', () => {
  it('is named, and costs no other', async () => {
    const { unread, options, secrets } = await lookUp(
      await liveSources(site(), { version: '2.7.5' }),
      everything.slice(0, -1),
    );
    expect(unread).toEqual({ relationData: 'Juju 2.7.5 does not give relation data.' });
    expect([options.size, secrets]).toEqual([2, []]);
  });
});

describe('a read of which the controller refuses a part', () => {
  it.each(['options', 'relationData'])('of %s gives the rest, and says what is missing', async (source) => {
    const { sources, model } = await liveSources(site());
    const targets = ['web', 'gone'].map((application) => ({ application, unit: `${application}/0` }));
    const evidence = await sources.models.evidence(model, source, targets, call);
    expect(evidence[source]).toHaveLength(1);
    expect(evidence.gap).toMatch(/did not give the .+ of gone.*not found/);
  });
});

describe("a charm's source", () => {
  it.each([
    ['the proxy', { proxy: { logs: [] } }],
    ['the bot', { mayQuoteLog: () => false }],
  ])('is not quoted where %s withholds logs', async (_, options) => {
    const live = await liveSources(site(), options);
    const { diagnosis } = await withSource(() => examine(live.sources, live.model, call));
    const [{ cause, trail }] = diagnosis.findings;
    expect(cause).toContain('the option motto, which a person has set');
    expect(trail.find(({ source }) => source === 'charm').fact).toMatch(/src\/charm.py line 5, in _reconcile$/);
  });

  it('is not waited for when it is slow, and is then fetched once for all reports', async () => {
    const live = await liveSources(site());
    const [controller] = live.simulation.controllers;
    controller.archiveMs = 2500;

    const { snapshot, diagnosis } = await examine(live.sources, live.model, call);

    expect([snapshot.messageSources, diagnosis.verdict]).toEqual([undefined, 'problems']);
    expect(snapshot.unread).toHaveProperty('messageSources');
    await withSource(() => examine(live.sources, live.model, call));
    expect(controller.calls.CharmArchive).toBe(1);
  });
});

describe("a sick unit's log", () => {
  it("comes at every level, with a well peer's and what its machine and the controller say of it", async () => {
    const line = (entity, level, message, index) => ({
      entity,
      level,
      message,
      module: 'juju.worker',
      at: index * MINUTE - HOUR,
    });
    const log = [
      ['unit-web-0', 'INFO', 'its own'],
      ['unit-web-1', 'INFO', "its peer's"],
      ['unit-db-0', 'ERROR', "a stranger's"],
      ['machine-0', 'ERROR', 'the disk is full'],
      ['machine-0', 'INFO', 'checked for updates'],
      ['controller-0', 'ERROR', 'cannot attach storage to web/0'],
      ['controller-0', 'ERROR', 'cannot attach storage to db/0'],
    ].map((each, index) => line(...each, index));

    const snapshot = await lookUp(await liveSources(site({ log })), [{ kind: 'unit-log', unit: 'web/0' }]);

    expect(snapshot.log.records.map(({ message }) => message)).toEqual([
      'its own',
      "its peer's",
      'the disk is full',
      'cannot attach storage to web/0',
    ]);
  });
});

describe('a secret that an option names', () => {
  const findingWith = async (secrets) => {
    const live = await liveSources(site({ secrets }));
    return (await examine(live.sources, live.model, call)).diagnosis.findings[0];
  };

  it('is the cause if it was removed', async () => {
    expect(await findingWith([])).toMatchObject({
      certainty: 'likely',
      cause: expect.stringContaining(`The option mail-login names secret:${SECRET}, which does not exist`),
    });
  });

  it('is the cause if it was never granted, and the grant is the first step', async () => {
    const { cause, advice } = await findingWith([{ id: SECRET, label: 'mail', readers: ['db'] }]);
    expect(cause).toContain('(mail), which is not granted to web');
    expect(advice[0].commands).toEqual([`juju grant-secret -m prod:admin/site ${SECRET} web`]);
  });

  it('is not mentioned if it can be read', async () => {
    expect(JSON.stringify(await findingWith(undefined))).not.toContain(SECRET);
  });
});

describe('a report with no cause', () => {
  it('says which source was read only in part', async () => {
    const live = await liveSources(site());
    const { models } = live.sources;
    const evidence = async (...args) => ({
      ...(await models.evidence(...args)),
      ...(args[1] === 'options' && { gap: 'Some are missing.' }),
    });
    const examination = await examine({ ...live.sources, models: { ...models, evidence } }, live.model, call);
    expect(toReport(examination, { findings: examination.diagnosis.findings }).gaps).toContain('Some are missing.');
  });

  it('says which source could not be read', async () => {
    const live = await liveSources(site());
    const { models } = live.sources;
    const failure = new HopError({
      hop: 'controller',
      fault: 'forbidden',
      problem: 'No options for you.',
      next: 'Ask.',
    });
    const evidence = (...args) => (args[1] === 'options' ? Promise.reject(failure) : models.evidence(...args));
    const examination = await examine({ ...live.sources, models: { ...models, evidence } }, live.model, call);
    expect(toReport(examination, { findings: examination.diagnosis.findings }).gaps).toContain(failure.message);
  });
});
