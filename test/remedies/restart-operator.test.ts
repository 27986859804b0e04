import { describe, expect, it } from 'vitest';
import { deadlock, failed, initDone, initRunning, lost, podInInit, running, webOperator } from '../support/fixable';
import { remedyFor } from '../support/remedy';
import { application, pod, snapshot, state, unit, waitingContainer } from '../support/snapshots';

const { propose, planOn, precheck, verify } = remedyFor({ remedy: 'restart-operator', application: 'web' });
const plan = planOn(deadlock());
const freed = pod('web-0', { initContainers: [initDone()] });
const successor = webOperator({ uid: 'new' });

describe('restart-operator', () => {
  it('pins the operator pod by UID, and says which hook it will interrupt', () => {
    expect(plan.steps).toEqual([
      {
        command: 'kubectl -n prod delete pod web-operator-0',
        write: { operation: 'restart-operator', application: 'web', podUid: 'uid-web-operator-0' },
      },
    ]);
    expect(plan.disturbs).toContain('web/0 is running config-changed hook');
  });

  it.each([
    [['charm'], 2, []],
    [[], 1, ['upgrade-charm']],
    [[], 2, ['upgrade-charm', 'second restart']],
  ])('with the claims %j and %i stuck pods, warns of %j', (claims, stuck, warnings) => {
    const numbers = [0, 1].slice(0, stuck);
    const units = numbers.map((n) => unit(`web/${n}`, { providerId: `web-${n}`, ...running('config-changed') }));
    const pods = numbers.map((n) => pod(`web-${n}`, { phase: 'Pending', initContainers: [initRunning(10)] }));
    const model = snapshot([application('web', units)], {
      version: '2.9.60',
      type: 'caas',
      pods: [...pods, webOperator({ claims })],
    });
    expect(planOn(model).disturbs.match(/upgrade-charm|second restart/g) ?? []).toEqual(warnings);
  });

  it.each([
    ['a young init', deadlock({ pods: [podInInit(initRunning(4)), webOperator()] }), /No pod of web is stuck/],
    ['an old operator with no volume', deadlock({ pods: [podInInit(), webOperator({ claims: [] })] }), /no volume/],
    [
      'an operator with no owner',
      deadlock({ pods: [podInInit(), webOperator({ ownerKind: undefined })] }),
      /bring it back/,
    ],
    ['an unread cluster', deadlock({ pods: undefined, clusterFailure: 'It is down.' }), /It is down/],
    ['a removed application', snapshot(), /no longer in the model/],
  ])('proposes nothing for %s', (_, model, reason) => {
    expect(propose(model)).toEqual({ kind: 'none', reason: expect.stringMatching(reason) });
  });

  it.each([
    ['go', 'nothing has changed', deadlock()],
    ['wait', 'the cluster cannot be read', deadlock({ pods: undefined })],
    ['moved', 'the operator was replaced', deadlock({ pods: [podInInit(), successor] })],
    ['moved', 'the pod has freed itself', deadlock({ pods: [freed, webOperator()] })],
    ['moved', 'the agents are lost', deadlock({}, lost)],
  ])('prechecks as %s when %s', (kind, _, model) => {
    expect(precheck(plan, 0, model).kind).toBe(kind);
  });

  it.each([
    ['fixed', 'the pod has left init', [freed, successor], {}],
    ['unknown', 'the cluster cannot be read', undefined, {}],
    ['not-yet', 'the old operator is still there', [freed, webOperator()], {}],
    ['not-yet', 'there is no operator', [freed], {}],
    ['not-yet', 'the new operator is not ready', [freed, { ...successor, conditions: [] }], {}],
    ['not-yet', 'a new pod is in init', [podInInit(initRunning(0.1)), successor], {}],
    [
      'not-yet',
      'a new pod has not begun init',
      [podInInit(waitingContainer('juju-pod-init', 'PodInitializing')), successor],
      {},
    ],
    ['not-yet', 'the pod has vanished', [successor], {}],
    ['not-yet', 'the agent is lost', [freed, successor], lost],
  ])('judges %s when %s', (kind, _, pods, ofUnit) => {
    expect(verify(plan, deadlock({ pods }, ofUnit)).kind).toBe(kind);
  });

  it('points to a second restart while a pod stays in init', () => {
    expect(verify(plan, deadlock({ pods: [podInInit(), successor] })).next).toContain('second restart');
  });

  it.each([
    ['maintenance', undefined, 'fault-remains'],
    ['active', undefined, 'fixed'],
    ['maintenance', true, 'fixed'],
    ['active', false, 'fault-remains'],
  ])('judges a freed unit that idles in %s, where hook retries are %s, as %s', (workload, retriesHooks, kind) => {
    const model = deadlock({ pods: [freed, successor] }, { workload: state(workload) });
    expect(verify(plan, { ...model, retriesHooks }).kind).toBe(kind);
  });

  it('offers a retry of the hook that it interrupted', () => {
    expect(verify(plan, deadlock({ pods: [freed, successor] }, failed('config-changed')))).toMatchObject({
      kind: 'not-yet',
      offer: { remedy: 'retry-hook', application: 'web' },
    });
  });
});
