import { describe, expect, it } from 'vitest';
import { hookFailed } from '../../src/checks/hook-failed';
import { whyNotChecked } from '../support/check-table';
import { commandsOf, dead, failed, findWith, labelsOf, lost, running, withUnits } from '../support/fixable';
import { application, snapshot, solo, state, unit } from '../support/snapshots';

const find = (model) => findWith(hookFailed, model);

describe('hook-failed', () => {
  it('names the unit and the hook, and gives the log before the retry', () => {
    const [finding] = find(snapshot([solo('db/2', failed('install'))]));
    expect(finding).toMatchObject({
      severity: 'critical',
      summary: 'db: db/2 failed its install hook',
      evidence: ['db/2: hook failed: "install", 30 minutes ago'],
    });
    expect(commandsOf(finding)).toEqual([
      'juju debug-log -m prod --include db/2 --replay --no-tail --level WARNING',
      'juju resolved -m prod db/2',
    ]);
    expect(labelsOf(finding)).toEqual(['Retry hook']);
  });

  it('reports every unit of an application in one finding of bounded length', () => {
    const units = Array.from({ length: 200 }, (_, number) => unit(`db/${number}`, failed(`hook-${number % 7}`)));
    const [finding, ...rest] = find(snapshot([application('db', units)]));
    expect(rest).toEqual([]);
    expect(finding.summary).toBe('db: 200 failed hooks');
    expect(finding.units).toHaveLength(200);
    expect(commandsOf(finding)).toHaveLength(13);
    expect(finding.evidence.at(-1)).toMatch(/and 1\d\d more/);
  });

  it("is a warning for a dying unit, and points a podspec charm to its operator's log", () => {
    const [finding] = find(withUnits([dead(1, failed('stop'))]));
    expect(finding.severity).toBe('warning');
    expect(commandsOf(finding)).toEqual([
      'kubectl -n prod logs web-operator-0 --tail=100',
      'juju resolved -m prod web/1',
    ]);
  });

  it.each([
    ['a dying podspec unit before 2.9.20', withUnits([dead(1, failed('stop'))], { version: '2.9.18' }), /2\.9\.20/],
    [
      'a podspec unit with no pod before 2.9.20',
      withUnits([dead(1, { ...failed('stop'), life: 'alive' })], { version: '2.9.18' }),
      /2\.9\.20/,
    ],
    ['a lost agent', snapshot([solo('db/0', { ...failed('stop'), ...lost })]), /agent is lost/],
  ])('offers no retry for %s, and says why', (_, model, reason) => {
    const [finding] = find(model);
    expect(finding.impact).toMatch(reason);
    expect(labelsOf(finding)).toEqual([]);
    expect(commandsOf(finding).join()).not.toContain('resolved');
  });

  it('offers a retry for a dying unit of a machine on an old Juju', () => {
    const model = snapshot([solo('db/0', { ...failed('stop'), life: 'dying' })], { version: '2.8.0' });
    expect(labelsOf(find(model)[0])).toEqual(['Retry hook']);
  });

  it.each([
    ['a crash loop', { workload: state('error', 'crash loop backoff: back-off 5m0s') }],
    ['a running hook', running('install')],
    ["a charm's own words", { workload: state('blocked', 'hook failed: see the log') }],
  ])('stays silent for %s', (_, more) => {
    expect(find(snapshot([solo('db/0', more)]))).toEqual([]);
  });

  it('says so when a paste has no units', () => {
    expect(whyNotChecked(hookFailed, snapshot([application('db')], { unitsOmitted: true }))).toMatch(/no Unit section/);
  });
});
