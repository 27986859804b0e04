import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Controller } from '../../src/juju/controller';
import { MAX_HISTORY } from '../../src/juju/replies';
import type { ControllerOptions, Credentials } from '../../src/juju/controller-config';
import { MAX_LOG_LINES } from '../../src/juju/debug-log';
import { issueCertificate } from '../../src/local/certificate';
import { logRecordsSchema } from '../../src/snapshot/log';
import { modelSchema, type Model } from '../../src/snapshot/model';
import { statusSchema, type Status } from '../../src/snapshot/status';
import { isAtLeast } from '../../src/snapshot/version';

export interface JujuUnderTest {
  readonly options: ControllerOptions;
  /** The models that may be changed, each as `OWNER/NAME`. */
  readonly scratch: readonly string[];
  /** An account with only read access to the scratch models. */
  readonly reader?: Credentials;
  close?(): unknown;
}

/** How many models, and how many charms and units of each, are read. The controller may be in production. */
const SAMPLE = { models: 10, charms: 5, units: 2 };

export const WRONG_PASSWORD = 'not-the-password';
export const ABSENT = 'juju-check-absent';
export const patience = { connectMs: 60_000, callMs: 60_000 };

export const nameOf = ({ owner, name }) => `${owner}/${name}`;
export const unitsOf = (status: Status) => status.applications.flatMap(({ units }) => units);
export const hasFailed = (unit) => unit.workload.message.startsWith('hook failed');

/** A client that lasts as long as the test. */
export function connect(options: ControllerOptions) {
  const controller = new Controller(options, patience);
  onTestFinished(() => controller.close());
  return controller;
}

/** What juju-check relies on when it reads a controller. It changes nothing, and assumes nothing of the models. */
export function describeJujuReads(target: () => JujuUnderTest) {
  describe('reading', () => {
    let juju: Controller;
    const sample: { model: Model; status: Status }[] = [];
    beforeAll(async () => {
      juju = new Controller(target().options, patience);
      const models = (await juju.listModels()).toSorted((a, b) => nameOf(a).localeCompare(nameOf(b), 'en'));
      if (models.length === 0) throw new Error('The account can see no model. Give it one with `juju grant`.');
      for (const model of models.slice(0, SAMPLE.models)) sample.push({ model, status: await juju.status(model) });
    });
    afterAll(() => juju?.close());

    const someUnits = () =>
      sample.flatMap(({ model, status }) =>
        unitsOf(status)
          .toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a)))
          .slice(0, SAMPLE.units)
          .map((unit) => ({ model, unit })),
      );
    const failure = (fault) => ({ failure: { hop: 'controller', fault } });

    it('logs in, answers a ping and gives its version', async () => {
      expect(await juju.ping()).toMatch(/^\d+\.\d+/);
    });

    it('is not trusted under another authority', async () => {
      const { ca } = await issueCertificate(['juju-apiserver']);
      await expect(connect({ ...target().options, ca }).ping()).rejects.toMatchObject(failure('tls'));
    });

    it('refuses a wrong password, for the API and for the log', async () => {
      const { options } = target();
      const stranger = connect({ ...options, ['user' in options ? 'password' : 'clientSecret']: WRONG_PASSWORD });

      await expect(stranger.ping()).rejects.toMatchObject(failure('unauthorized'));
      await expect(stranger.unitLog(sample[0].model, `${ABSENT}/0`)).rejects.toMatchObject(failure('unauthorized'));
    });

    it('lists models whose statuses have the same names and types', () => {
      for (const { model, status } of sample) {
        expect(modelSchema.parse(model).owner).toMatch(/^(?!user-)./);
        expect(statusSchema.parse(status).model).toMatchObject({ name: model.name, type: model.type });
        expect(status.model.version).toMatch(/^\d+\.\d+/);
        expect(status.takenAt).toBeDefined();
      }
    });

    it("gives every unit's life and agent status, and a scale only on Kubernetes", ({ skip }) => {
      skip(someUnits().length === 0, 'no model has a unit');
      for (const { model, status } of sample) {
        for (const { name, scale } of status.applications)
          expect(scale !== undefined, name).toBe(model.type === 'caas');
        for (const { name, life, agent } of unitsOf(status)) {
          expect(['alive', 'dying', 'dead'], name).toContain(life);
          expect(agent.value, name).not.toBe('');
        }
      }
    });

    it('describes charms with the endpoints that their relations use', async ({ skip }) => {
      skip(someUnits().length === 0, 'no model has a unit');
      for (const { model, status } of sample) {
        for (const { name, charmUrl } of status.applications.slice(0, SAMPLE.charms)) {
          const { endpoints } = await juju.charm(model, charmUrl);
          const used = status.relations.flatMap((relation) =>
            relation.endpoints
              .filter(({ application }) => application === name)
              .map((end) => expect.objectContaining({ name: end.name, role: end.role, interface: relation.interface })),
          );
          expect(endpoints, name).toEqual(expect.arrayContaining(used));
        }
      }
    });

    it("gives a unit's latest states, oldest first", async ({ skip }) => {
      skip(someUnits().length === 0, 'no model has a unit');
      for (const { model, unit } of someUnits()) {
        const times = (await juju.statusHistory(model, unit.name)).states.map(({ since }) => since);
        expect(times.length, unit.name).toBeLessThanOrEqual(MAX_HISTORY);
        expect(times, unit.name).toEqual(times.filter(Boolean).toSorted());
      }
    });

    it("gives a unit's last warnings and errors, and ends the stream", async ({ skip }) => {
      skip(someUnits().length === 0, 'no model has a unit');
      for (const { model, unit } of someUnits()) {
        const lines = await juju.unitLog(model, unit.name);
        expect(lines.length, unit.name).toBeLessThanOrEqual(MAX_LOG_LINES);
        expect(lines.join('\n'), unit.name).not.toMatch(/^\S+Z (TRACE|DEBUG|INFO) /m);
        const { records } = logRecordsSchema.parse(await juju.logRecords(model, unit.name));
        expect(records.length > 0, unit.name).toBe(lines.length > 0);
        for (const record of records) expect(record).toMatchObject({ unit: unit.name, time: expect.any(String) });
      }
    });

    it('says so when a charm does not exist', async () => {
      await expect(juju.charm(sample[0].model, `local:focal/${ABSENT}-1`)).rejects.toMatchObject(failure('not-found'));
    });

    it('has no log and no history for a unit that does not exist', async () => {
      expect(await juju.unitLog(sample[0].model, `${ABSENT}/0`)).toEqual([]);
      const history = () => juju.statusHistory(sample[0].model, `${ABSENT}/0`);
      // Juju 4 searches a log for the history, and does not look for the unit.
      if (isAtLeast(await juju.ping(), '4.0')) expect((await history()).states).toEqual([]);
      else await expect(history()).rejects.toMatchObject(failure('not-found'));
    });

    it('refuses the status and the log of a model that does not exist', async () => {
      const model = { ...sample[0].model, uuid: '00000000-0000-4000-8000-000000000000' };
      const refused = failure(expect.stringMatching(/^(not-found|unauthorized|forbidden)$/));

      await expect(juju.status(model)).rejects.toMatchObject(refused);
      await expect(juju.unitLog(model, `${ABSENT}/0`)).rejects.toMatchObject(refused);
    });
  });
}
