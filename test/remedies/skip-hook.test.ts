import { describe, expect, it } from 'vitest';
import { dead, failed, withUnits } from '../support/fixable';
import { remedyFor } from '../support/remedy';

const { propose, planOn, precheck, verify } = remedyFor({ remedy: 'skip-hook', application: 'web' });
const retried = [{ unit: 'web/1', hook: 'stop' }];
const dying = withUnits([dead(1, failed('stop')), dead(2, failed('stop'))]);
const alive = withUnits([dead(1, { ...failed('stop'), life: 'alive' })]);
const plan = planOn(dying, retried);

describe('skip-hook', () => {
  it('skips only the hook whose retry failed', () => {
    expect(plan.steps).toEqual([
      {
        command: 'juju resolved -m prod --no-retry web/1',
        write: { operation: 'skip-hook', unit: 'web/1', hook: 'stop' },
      },
    ]);
  });

  it.each([
    ['a hook that was not retried', dying, []],
    ['a hook other than the retried one', withUnits([dead(1, failed('remove'))]), retried],
    ['a unit that stays', alive, retried],
    ['a unit whose life is unknown', withUnits([dead(1, { ...failed('stop'), life: undefined })]), retried],
    ['a podspec unit before 2.9.20', withUnits([dead(1, failed('stop'))], { version: '2.9.18' }), retried],
  ])('proposes nothing for %s', (_, model, tried) => {
    expect(propose(model, tried).kind).toBe('none');
  });

  it.each([
    ['go', 'nothing has changed', dying],
    ['moved', 'the unit is alive', alive],
    ['moved', 'another hook has failed', withUnits([dead(1, failed('remove'))])],
  ])('prechecks as %s when %s', (kind, _, model) => {
    expect(precheck(plan, 0, model).kind).toBe(kind);
  });

  it.each([
    ['fixed', 'the unit has gone', [], undefined],
    ['not-yet', 'the unit is still there', [dead(1)], undefined],
    ['not-yet', 'the same hook still reads as failed', [dead(1, failed('stop'))], undefined],
    ['not-yet', 'the next hook has failed', [dead(1, failed('remove'))], 'retry-hook'],
  ])('judges %s when %s', (kind, _, units, offer) => {
    const verification = verify(plan, withUnits(units), retried);
    expect([verification.kind, verification.offer?.remedy]).toEqual([kind, offer]);
  });
});
