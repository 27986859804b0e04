import { describe, expect, it } from 'vitest';
import { dead, failed, lost, running, withUnits } from '../support/fixable';
import { remedyFor } from '../support/remedy';
import { application, machine, snapshot, solo, state, unit } from '../support/snapshots';

const { propose, planOn, precheck, verify } = remedyFor({ remedy: 'retry-hook', application: 'web' });
const web = (more = {}) => snapshot([solo('web/1', more)]);
const plan = planOn(web(failed('stop')));
const retried = [{ unit: 'web/1', hook: 'stop' }];

describe('retry-hook', () => {
  it('pins the unit and the hook, and wants two looks', () => {
    expect(plan).toMatchObject({
      steps: [
        { command: 'juju resolved -m prod web/1', write: { operation: 'retry-hook', unit: 'web/1', hook: 'stop' } },
      ],
      looks: 2,
    });
  });

  it.each([
    [
      '4.0.15',
      'whose machine is down',
      { machine: '0' },
      { machines: [machine('0', { agent: state('down') })] },
      'none',
    ],
    ['4.0.15', 'whose pod is missing', { providerId: 'web-1' }, { pods: [] }, 'none'],
    ['4.0.15', 'whose machine is up', { machine: '0' }, { machines: [machine('0')] }, 'plan'],
    [
      '3.6.28',
      'whose machine is down',
      { machine: '0' },
      { machines: [machine('0', { agent: state('down') })] },
      'plan',
    ],
  ])('on Juju %s, judges whether an idle agent %s is lost', (version, _, ofUnit, parts, kind) => {
    expect(propose(snapshot([solo('web/1', { ...failed('stop'), ...ofUnit })], { version, ...parts })).kind).toBe(kind);
  });

  it('names a lost agent as a cause when a retry on Juju 4 changes nothing', () => {
    const after = (version) => verify(plan, snapshot([solo('web/1', failed('stop'))], { version }), retried).next;
    expect(after('4.0.15')).toContain('the agent is lost');
    expect(after('3.6.28')).not.toContain('lost');
  });

  it('caps its steps and says what is left', () => {
    const units = Array.from({ length: 25 }, (_, number) => unit(`web/${number}`, failed('stop')));
    const big = planOn(snapshot([application('web', units)]));
    expect(big.steps).toHaveLength(10);
    expect(big.target).toContain('15 more');
  });

  it.each([
    ['a healthy unit', web()],
    ['a pod error', web({ workload: state('error', 'crash loop backoff') })],
    ['a dying podspec unit before 2.9.20', withUnits([dead(1, failed('stop'))], { version: '2.9.18' })],
  ])('proposes nothing for %s', (_, model) => {
    expect(propose(model).kind).toBe('none');
  });

  it.each([
    ['go', 'the same hook has failed again since', web(failed('stop', 0))],
    ['wait', 'Juju is retrying it', web(running('stop', 0))],
    ['wait', 'the agent is lost', web({ ...failed('stop'), ...lost })],
    ['skip', 'it has passed', web()],
    ['skip', 'the unit has gone', snapshot([application('web')])],
    ['moved', 'another hook has failed', web(failed('remove'))],
  ])('prechecks as %s when %s', (kind, _, model) => {
    expect(precheck(plan, 0, model).kind).toBe(kind);
  });

  it.each([
    ['fixed', 'it has passed', web(), undefined],
    ['fixed', 'the unit has gone', snapshot([application('web')]), undefined],
    ['fixed', 'the application has gone with it', snapshot(), undefined],
    [
      'unknown',
      'Juju could not read the application',
      snapshot([application('web', [], { charm: undefined })]),
      undefined,
    ],
    ['unknown', 'the agent is lost', web(lost), undefined],
    ['not-yet', 'the hook is still running', web(running('stop', 0)), undefined],
    ['not-yet', 'the pod now crashes', web({ workload: state('error', 'crash loop backoff') }), undefined],
    ['not-yet', 'it failed again on a unit that stays', web(failed('stop')), undefined],
    ['not-yet', 'it failed again on a dying unit', web({ ...failed('stop'), life: 'dying' }), 'skip-hook'],
    ['not-yet', 'the next hook failed on a dying unit', web({ ...failed('remove'), life: 'dying' }), 'retry-hook'],
  ])('judges %s when %s', (kind, _, model, offer) => {
    const verification = verify(plan, model, retried);
    expect([verification.kind, verification.offer?.remedy]).toEqual([kind, offer]);
  });
});
