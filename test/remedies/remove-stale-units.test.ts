import { describe, expect, it } from 'vitest';
import { MAX_ITEM_BYTES } from '../../src/ports/store';
import { dead, failed, livePod, operatorOf, webOperator, withUnits } from '../support/fixable';
import { remedyFor } from '../support/remedy';

const { propose, planOn, precheck, verify } = remedyFor({ remedy: 'remove-stale-units', application: 'web' });
const restarted = { pods: [livePod(), webOperator({ uid: 'new' })] };
const mixed = [dead(1), dead(2, failed('stop'))];
const plan = planOn(withUnits(mixed));
const operationsOf = ({ steps }) => steps.map(({ write }) => write.operation);

describe('remove-stale-units', () => {
  it.each([
    ['restarts a stuck operator once', [dead(1), dead(2)], ['restart-operator']],
    ['retries a failed hook without a restart', [dead(1, failed('stop'))], ['retry-hook']],
    ['restarts first when both hold units', mixed, ['restart-operator', 'retry-hook']],
  ])('%s', (_, units, operations) => {
    expect(operationsOf(planOn(withUnits(units)))).toEqual(operations);
  });

  it('warns that an operator with no volume runs the upgrade hooks', () => {
    const bare = withUnits([dead(1)], { pods: [livePod(), webOperator({ claims: [] })] });
    expect(planOn(bare).disturbs).toContain('upgrade-charm');
    expect(plan.disturbs).not.toContain('upgrade-charm');
  });

  it('leaves a recent unit and a live one out of the plan', () => {
    expect(planOn(withUnits([dead(1), dead(2, {}, 1), dead(3, { life: 'alive' })])).units).toEqual(['web/1']);
  });

  it('hands over the upgrade, controller first, before 2.9.20', () => {
    const { runbook } = propose(withUnits(mixed, { version: '2.9.18' }));
    const upgrades = runbook.steps.flatMap(({ commands }) => commands).filter((line) => line.includes('upgrade'));
    expect(upgrades).toEqual(['juju upgrade-controller', 'juju upgrade-model -m prod']);
    expect(runbook.cautions.join(' ')).toMatch(/--num-units.*restarts the pods.*same window/);
  });

  it.each([
    [
      'an operator left behind',
      withUnits([dead(1)], { pods: [livePod(), operatorOf('2.9.18')] }),
      /still runs 2\.9\.18/,
    ],
    ['an unread cluster', withUnits([dead(1)], { pods: undefined, clusterFailure: 'It is down.' }), /It is down/],
    ['a unit that is alive', withUnits([dead(1, { life: 'alive' })]), /expects their pods back/],
  ])('hands over a runbook that says why for %s', (_, model, reason) => {
    expect(propose(model)).toMatchObject({ kind: 'runbook', runbook: { reason: expect.stringMatching(reason) } });
  });

  it('proposes nothing once they have gone', () => {
    expect(propose(withUnits([])).kind).toBe('none');
  });

  it.each([
    [0, 'go', 'nothing has changed', withUnits(mixed)],
    [0, 'wait', 'the cluster cannot be read', withUnits(mixed, { pods: undefined })],
    [0, 'moved', 'the operator was replaced', withUnits(mixed, restarted)],
    [0, 'moved', 'other units are stale instead', withUnits([dead(7)])],
    [1, 'wait', 'the operator is not back', withUnits(mixed)],
    [1, 'go', 'the operator is back', withUnits(mixed, restarted)],
    [1, 'skip', 'the restart was enough', withUnits([], restarted)],
    [2, 'moved', 'there is no such step', withUnits([], restarted)],
  ])('gates step %i with %s when %s', (step, kind, _, model) => {
    expect(precheck(plan, step, model).kind).toBe(kind);
  });

  it.each([
    ['fixed', 'they have gone', withUnits([], restarted)],
    ['not-yet', 'one is left', withUnits([dead(1)], restarted)],
    ['not-yet', 'one is left with a fresh status', withUnits([dead(1, {}, 0)], restarted)],
    ['not-yet', 'the operator is not back', withUnits([], { pods: [livePod()] })],
    ['unknown', 'the cluster cannot be read', withUnits([], { pods: undefined })],
  ])('judges %s when %s', (kind, _, model) => {
    expect(verify(plan, model).kind).toBe(kind);
  });

  it('offers to skip a hook whose retry failed', () => {
    const verification = verify(plan, withUnits(mixed, restarted), [{ unit: 'web/2', hook: 'stop' }]);
    expect(verification.offer).toEqual({ remedy: 'skip-hook', application: 'web' });
  });

  it('fits 15,000 units in a stored plan, and is not fixed while an unnamed one is left', () => {
    const big = planOn(withUnits(Array.from({ length: 15_000 }, (_, number) => dead(2 * number))));
    expect(JSON.stringify(big).length).toBeLessThan(MAX_ITEM_BYTES / 10);
    expect(verify(big, withUnits([dead(29_998)], restarted)).kind).toBe('not-yet');
  });
});
