import { describe, expect, it, onTestFinished } from 'vitest';
import { diagnose } from '../../../src/checks/diagnose';
import { Controller } from '../../../src/juju/controller';
import { HOUR } from '../../../src/sandbox/simulation';
import { call, connectCluster } from '../../support/kubernetes-api';
import { simulate } from './wire';

/** One of the sandbox's models, seen through the real clients and checks. */
async function open(name) {
  const { simulation, clock, ...time } = await simulate();
  const model = simulation.identity(name);
  const { addresses, ca, user, password } = simulation.controller(model.controller);
  const juju = new Controller({ name: model.controller, addresses, ca, user, password });
  onTestFinished(() => juju.close());
  const cluster = connectCluster(simulation.cluster, simulation.cluster.writeToken);
  async function findings() {
    const status = await juju.status(model);
    const namespace = model.type === 'caas' ? await cluster.namespace(model, call) : undefined;
    return diagnose({ now: new Date(clock.now()).toISOString(), model, status, namespace }).findings;
  }
  const restartOperator = (application) =>
    cluster.deleteOperatorPod(model, application, simulation.pod(name, `${application}-operator-0`).uid, call);
  return { simulation, model, juju, cluster, findings, restartOperator, ...time };
}

describe("the sandbox's models", () => {
  it.each([
    ['lma', ['stuck-init critical']],
    ['kubernetes', ['missing-certificates-relation critical']],
    ['stg-wordpress-k8s', ['stale-terminated-units critical', 'hook-failed critical']],
    ['blog', ['stale-terminated-units warning']],
    ['prod-blog', ['stale-terminated-units warning']],
    ['cos', []],
  ])('show in %s exactly %j', async (name, expected) => {
    const { findings } = await open(name);
    expect((await findings()).map(({ check, severity }) => `${check} ${severity}`)).toEqual(expected);
  });

  it.each([
    ['lma', 'prometheus'],
    ['blog', 'wordpress'],
    ['prod-blog', 'wordpress'],
  ])('are healthy in %s once the operator of %s has restarted', async (name, application) => {
    const { findings, restartOperator, heal } = await open(name);

    await expect(restartOperator(application)).resolves.toEqual({ outcome: 'done' });
    heal();

    expect(await findings()).toEqual([]);
  });

  it.each(['vault:certificates', 'easyrsa:client'])(
    'are healthy in kubernetes once related to %s',
    async (provider) => {
      const { juju, model, findings, heal } = await open('kubernetes');

      for (const application of ['etcd', 'kubeapi-load-balancer', 'kubernetes-master', 'kubernetes-worker']) {
        await expect(juju.addRelation(model, [`${application}:certificates`, provider])).resolves.toEqual({
          outcome: 'done',
        });
      }
      heal();

      expect(await findings()).toEqual([]);
    },
  );

  it('keep 62 dead units and 3 failed hooks in stg-wordpress-k8s, whatever is tried', async () => {
    const { juju, model, findings, restartOperator, advance } = await open('stg-wordpress-k8s');

    await restartOperator('wordpress');
    await juju.resolveUnit(model, 'wordpress/148', { retry: true });
    advance(HOUR);

    expect(await findings()).toMatchObject([
      {
        summary: 'wordpress: 62 dead units, and one of them (wordpress/110) holds leadership',
        impact: expect.stringContaining('2 of 2 pods are ready'),
      },
      { units: ['wordpress/138', 'wordpress/147', 'wordpress/148'] },
    ]);
  });

  it("have a password in a failed unit's log, which both clients mask", async () => {
    const { simulation, juju, cluster, model } = await open('stg-wordpress-k8s');
    const [, password] = /password=(\S+)/.exec(
      simulation
        .model(model.name)
        .log.map(({ message }) => message)
        .join('\n'),
    );
    const operator = { pod: 'wordpress-operator-0', container: 'juju-operator', previous: false };

    for (const lines of [
      await juju.unitLog(model, 'wordpress/148'),
      await cluster.containerLog(model, operator, call),
    ]) {
      expect(lines.join('\n')).toContain('OperationalError');
      expect(lines.join('\n')).not.toContain(password);
    }
  });
});
