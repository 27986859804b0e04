import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hookFailed } from '../../src/checks/hook-failed';
import { missingCertificatesRelation } from '../../src/checks/missing-certificates-relation';
import { staleTerminatedUnits } from '../../src/checks/stale-terminated-units';
import { stuckInit } from '../../src/checks/stuck-init';
import { defaultThresholds } from '../../src/diagnosis/thresholds';
import { remedies } from '../../src/remedies';
import { objectionTo, writeSchema } from '../../src/writes/write';
import {
  certified,
  dead,
  deadlock,
  easyrsa,
  failed,
  findWith,
  initRunning,
  kubernetes,
  livePod,
  lost,
  operatorOf,
  podInInit,
  running,
  sealedVault,
  vault,
  vaultOnEtcd,
  webOperator,
  withoutRelations,
  withUnits,
} from '../support/fixable';
import { ago, snapshot, solo } from '../support/snapshots';

const retry = { operation: 'retry-hook', unit: 'web/1', hook: 'stop' };
const skip = { ...retry, operation: 'skip-hook' };
const restart = { operation: 'restart-operator', application: 'web', podUid: 'uid-web-operator-0' };
const relate = (requirer, provider) => {
  const end = (text) => ({ application: text.split(':')[0], endpoint: text.split(':')[1] ?? 'certificates' });
  return { operation: 'relate-certificates', requirer: end(requirer), provider: end(provider) };
};
const web = (more) => snapshot([solo('web/1', more)]);
const selfSigned = solo('ca/0', {}, { charm: 'self-signed-certificates' });

describe("the proxy's preconditions", () => {
  it.each([
    ['a retry of a healthy unit', retry, web({}), /no failed hook/],
    ['a retry of a missing unit', retry, snapshot(), /no failed hook/],
    ['a retry of another hook', retry, web(failed('start')), /failed start, not stop/],
    ['a retry on an old podspec', retry, withUnits([dead(1, failed('stop'))], { version: '2.9.18' }), /2\.9\.20/],
    ['a skip on a unit that stays', skip, web({ ...failed('stop'), life: 'alive' }), /not being removed/],
    ['a restart for a healthy application', restart, withUnits([]), /no stuck init/],
    [
      'a restart for a young init',
      restart,
      deadlock({ pods: [podInInit(initRunning(4)), webOperator()] }),
      /no stuck init/,
    ],
    ['a restart for a recent dead unit', restart, withUnits([dead(1, {}, 9)]), /no stale unit/],
    ['a restart for stale units on 2.9.18', restart, withUnits([dead(1)], { version: '2.9.18' }), /no stale unit/],
    [
      'a restart that would lose the hooks',
      restart,
      deadlock({ pods: [podInInit(), webOperator({ claims: [] })] }),
      /volume/,
    ],
    ["a restart with a workload pod's UID", { ...restart, podUid: 'uid-web-0' }, deadlock(), /not the pod/],
    ["a restart of the model's operator", { ...restart, application: 'modeloperator' }, deadlock(), /no application/],
    ['a restart without the pods', restart, deadlock({ pods: undefined }), /could not be read/],
    ['another endpoint', relate('etcd:db', 'vault:etcd'), kubernetes(), /not an endpoint/],
    ['an unlisted charm', relate('keystone', 'vault'), kubernetes([vault, solo('keystone/0')]), /not an endpoint/],
    ["a provider's other endpoint", relate('etcd', 'vault:secrets'), kubernetes(), /may use/],
    ['a second provider', relate('etcd', 'vault'), kubernetes(undefined, certified('easyrsa', 'etcd')), /already/],
    ['a split cluster', relate('etcd', 'vault'), kubernetes(undefined, certified('easyrsa', 'lb')), /may use/],
    ['the wrong protocol', relate('etcd', 'ca'), kubernetes([selfSigned]), /may use/],
    ['vault for the etcd under it', relate('etcd', 'vault'), kubernetes(undefined, [vaultOnEtcd]), /may use/],
    ['a sealed vault', relate('etcd', 'vault'), kubernetes([sealedVault]), /sealed/],
    ['the wrong order', relate('workers', 'vault'), kubernetes(), /etcd must be related before/],
    ['unknown relations', relate('etcd', 'vault'), withoutRelations(kubernetes()), /could not be read/],
  ])('refuse %s', (_, write, model, reason) => {
    expect(objectionTo(write, model)).toMatch(reason);
  });
});

const minutes = fc.constantFrom(0.5, 3, 7, 60);
const parts = (pod) =>
  fc.record({
    version: fc.constantFrom('2.8.0', '2.9.19', '2.9.20', '3.6.0'),
    pods: fc.option(
      fc.tuple(
        pod,
        fc.constantFrom(
          webOperator(),
          webOperator({ claims: [] }),
          webOperator({ createdAt: ago(1) }),
          operatorOf('2.9.18'),
        ),
      ),
      { nil: undefined },
    ),
  });
const doing = fc.constantFrom({}, failed('stop'), failed('stop', 1), running('stop', 0.1), running('stop', 30), lost);
const life = fc.constantFrom('alive', 'dying', 'dying', 'dead');

const models = fc.oneof(
  fc
    .tuple(parts(minutes.map((age) => podInInit(initRunning(age)))), doing)
    .map(([ofModel, ofUnit]) => deadlock(ofModel, ofUnit)),
  fc
    .tuple(fc.array(fc.tuple(doing, life, minutes), { maxLength: 3 }), parts(fc.constant(livePod())))
    .map(([units, ofModel]) =>
      withUnits(
        units.map(([more, life, age], number) => dead(number, { ...more, life }, age)),
        ofModel,
      ),
    ),
  fc
    .tuple(
      fc.constantFrom([easyrsa, vault], [easyrsa, sealedVault], [vault, selfSigned]),
      fc.subarray([vaultOnEtcd, ...certified('vault', 'etcd', 'lb'), ...certified('easyrsa', 'etcd', 'masters')], {
        maxLength: 2,
      }),
    )
    .map(([others, relations]) => kubernetes(others, relations)),
);

const thresholds = minutes.map((age) => ({
  ...defaultThresholds,
  stuckInitCriticalMinutes: age,
  staleUnitMinutes: age,
}));
const retried = [0, 1, 2].map((number) => ({ unit: `web/${number}`, hook: 'stop' }));
const checks = [stuckInit, staleTerminatedUnits, hookFailed, missingCertificatesRelation];

it('every button opens what its label says, and the proxy accepts every step that a precheck lets through', () => {
  const accepted = new Set();
  const property = fc.property(models, thresholds, (snapshot, thresholds) => {
    const situation = { snapshot, thresholds, retried };
    const buttons = checks
      .flatMap((check) => findWith(check, snapshot, thresholds))
      .flatMap(({ advice }) => advice.flatMap(({ button }) => button ?? []));
    for (const { label, request } of buttons) {
      const expected = label.startsWith('How to') ? 'runbook' : 'plan';
      expect(remedies[request.remedy].propose(request, situation).kind).toBe(expected);
    }

    for (const request of [...buttons.map((each) => each.request), { remedy: 'skip-hook', application: 'web' }]) {
      const remedy = remedies[request.remedy];
      const { plan } = remedy.propose(request, situation);
      if (!plan) continue;
      expect(remedy.precheck(plan, 0, situation).kind).toBe('go');
      expect(remedy.verify(plan, situation).kind).not.toBe('fixed');
      plan.steps.forEach(({ write }, step) => {
        if (remedy.precheck(plan, step, situation).kind !== 'go') return;
        expect(objectionTo(writeSchema.parse(write), snapshot)).toBeUndefined();
        accepted.add(request.remedy);
      });
    }
  });
  fc.assert(property, { seed: 1950705, numRuns: 600 });
  expect([...accepted].sort()).toEqual([
    'clear-stale-units',
    'relate-certificates',
    'remove-stale-units',
    'restart-operator',
    'retry-hook',
    'skip-hook',
  ]);
});

it.each(['vault', 'easyrsa'])('accepts each step of a plan for %s once the earlier ones are made', (provider) => {
  const request = { remedy: 'relate-certificates', application: 'etcd', provider };
  const { plan } = remedies[request.remedy].propose(request, {
    snapshot: kubernetes(),
    thresholds: defaultThresholds,
    retried,
  });
  const objections = plan.steps.map(({ write }, step) =>
    objectionTo(write, kubernetes(undefined, certified(provider, ...plan.applications.slice(0, step)))),
  );
  expect(objections).toEqual([undefined, undefined, undefined, undefined]);
});
