import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Controller } from '../../src/juju/controller';
import { dialler } from '../../src/juju/dial';
import { sessionOpener } from '../../src/juju/session';
import { defaultJujuLimits } from '../../src/juju/controller-config';
import type { Model } from '../../src/snapshot/model';
import type { Status } from '../../src/snapshot/status';
import { ABSENT, connect, hasFailed, nameOf, patience, unitsOf, type JujuUnderTest } from './juju';

export const refused = (reason) => ({ outcome: 'refused', reason: expect.stringMatching(reason) });

const endsOf = (status: Status) =>
  status.relations.map(({ endpoints }) => endpoints.map(({ application, name }) => `${application}:${name}`));

/** A requirer with no relation, and a provider of the same interface. */
async function unrelatedPair(juju: Controller, model: Model, status: Status) {
  const endpoints = [];
  for (const { name: application, charmUrl } of status.applications) {
    const charm = await juju.charm(model, charmUrl);
    if (!charm.subordinate) endpoints.push(...charm.endpoints.map((each) => ({ ...each, application })));
  }
  const full = ({ application, name }) => `${application}:${name}`;
  const related = endsOf(status).flat();
  for (const requirer of endpoints.filter((each) => each.role === 'requirer' && !related.includes(full(each)))) {
    const provider = endpoints.find(
      (each) =>
        each.role === 'provider' && each.interface === requirer.interface && each.application !== requirer.application,
    );
    if (provider) return [full(requirer), full(provider)] as const;
  }
  return undefined;
}

/** What juju-check relies on when it writes. It adds one relation and retries failed hooks, in the scratch models only. */
export function describeJujuWrites(target: () => JujuUnderTest) {
  describe('writing to a scratch model', () => {
    let juju: Controller;
    const scratch: { model: Model; status: Status }[] = [];
    beforeAll(async () => {
      juju = new Controller(target().options, patience);
      const models = await juju.listModels();
      for (const name of target().scratch) {
        const model = models.find((each) => nameOf(each) === name);
        if (!model) throw new Error(`The account sees no model ${name}. It sees ${models.map(nameOf).join(', ')}.`);
        scratch.push({ model, status: await juju.status(model) });
      }
    });
    afterAll(() => juju?.close());

    const unitsThat = (test) =>
      scratch.flatMap(({ model, status }) => {
        const unit = unitsOf(status).find(test);
        return unit ? [{ model, unit: unit.name }] : [];
      });

    it('lets an account with read access look, and refuses its writes', async ({ skip }) => {
      const { options, reader } = target();
      skip(!reader, 'no reading account is named');
      const looker = connect({ name: options.name, addresses: options.addresses, ca: options.ca, ...reader });
      const { model } = scratch[0];

      expect((await looker.status(model)).model.name).toBe(model.name);
      expect(await looker.unitLog(model, `${ABSENT}/0`)).toEqual([]);
      expect(await looker.addRelation(model, [`${ABSENT}:a`, `${ABSENT}-too:b`])).toEqual(refused(/juju grant/));
      expect(await looker.resolveUnit(model, `${ABSENT}/0`, { retry: true })).toEqual(refused(/juju grant/));
    });

    it('refuses an application or a unit that does not exist', async () => {
      const { model } = scratch[0];
      expect(await juju.addRelation(model, [`${ABSENT}:a`, `${ABSENT}-too:b`])).toEqual(refused(/not found/));
      expect(await juju.resolveUnit(model, `${ABSENT}/0`, { retry: true })).toEqual(refused(/not found/));
    });

    it('adds a relation, shows it, and refuses to add it again', async ({ skip }) => {
      for (const { model, status } of scratch) {
        const pair = await unrelatedPair(juju, model, status);
        if (!pair) continue;

        expect(await juju.addRelation(model, pair)).toEqual({ outcome: 'done' });

        expect(endsOf(await juju.status(model))).toContainEqual(expect.arrayContaining([...pair]));
        expect(await juju.addRelation(model, pair)).toEqual(refused(/already exists/));
        return;
      }
      skip('no scratch model has two applications to relate');
    });

    it('refuses to resolve a unit that is not in error', async ({ skip }) => {
      const healthy = unitsThat(({ workload }) => workload.value === 'active');
      skip(healthy.length === 0, 'no scratch model has an active unit');
      for (const { model, unit } of healthy) {
        expect(await juju.resolveUnit(model, unit, { retry: true })).toEqual(refused(/not in (an )?error state/));
      }
    });

    it('accepts the retry of a failed hook', async ({ skip }) => {
      const failed = unitsThat(hasFailed);
      skip(failed.length === 0, 'no scratch model has a failed hook');
      for (const { model, unit } of failed) {
        expect(await juju.resolveUnit(model, unit, { retry: true })).toEqual({ outcome: 'done' });
      }
    });

    // The client has no such call. This is why: stale units need a remedy of their own.
    it('refuses to remove a named unit from a Kubernetes model, even by force', async ({ skip }) => {
      const model = scratch.find((each) => each.model.type === 'caas')?.model;
      skip(!model, 'no scratch model is on Kubernetes');
      const site = { ...target().options, limits: { ...defaultJujuLimits, ...patience } };
      const session = await sessionOpener(site, dialler(site))(`/model/${model.uuid}/api`);
      onTestFinished(() => session.connection.close());

      const removal = session.call('Application', 'DestroyUnit', {
        units: [{ 'unit-tag': `unit-${ABSENT}-0`, force: true }],
      });

      await expect(removal).rejects.toMatchObject({ failure: { code: 'not supported' } });
    });
  });
}
