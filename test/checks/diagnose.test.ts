import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { checks } from '../../src/checks/index';
import { compareSeverity, isAlarm } from '../../src/diagnosis/finding';
import { defaultThresholds } from '../../src/diagnosis/thresholds';
import { arbitrarySnapshot } from '../support/arbitrary-snapshot';
import { problemsIn } from '../support/check-table';
import { application, pod, relation, snapshot, solo, state, unit } from '../support/snapshots';
import { blocked, inError, inHook, waiting } from '../support/troubles';

const timed = { agent: state('idle', '', 5) };
const skipped = (model) =>
  diagnose(model)
    .notChecked.map(({ check }) => check)
    .sort();
const needing = (need) =>
  checks
    .filter(({ needs }) => (typeof needs === 'function' ? needs(snapshot()) : needs).includes(need))
    .map(({ id }) => id)
    .sort();
const podChecks = needing('pods');

describe('diagnose', () => {
  it('has nothing to say of a healthy model that was read in full', () => {
    expect(diagnose(snapshot([solo('web/0', timed, { scale: 1 })], { pods: [pod('web-0')] }))).toEqual({
      verdict: 'healthy',
      lookups: [],
      firstSeen: {},
      findings: [],
      notChecked: [],
      unsettled: [],
    });
  });

  it('puts the worst first, then causes before the rest, however the input is ordered', () => {
    const applications = [
      solo('a/0', waiting('Restoring')),
      solo('b/0', blocked('Database required')),
      solo('c/0', blocked('Bad disk')),
      solo('d/0', waiting('Waiting for c')),
      solo('e/0', inError('hook failed: "start"')),
    ];
    const [forwards, backwards] = [applications, applications.toReversed()].map((each) =>
      diagnose(snapshot(each, { relations: [relation('c:x', 'd:x')] })),
    );
    expect(forwards.findings.map((finding) => finding.applications.join())).toEqual(['e', 'c', 'b', 'a']);
    expect(backwards).toEqual(forwards);
  });

  it('lists every unit, sorted as plain strings', () => {
    const units = ['web/82', 'web/9', 'web/100'].map((name) => unit(name, blocked('Bad disk')));
    expect(diagnose(snapshot([application('web', units)])).findings[0].units).toEqual(['web/100', 'web/82', 'web/9']);
  });

  it('takes other thresholds', () => {
    const model = snapshot([solo('db/0', inHook('install', 10))]);
    expect(diagnose(model).findings).toEqual([]);
    expect(diagnose(model, { ...defaultThresholds, hungHookMinutes: 5 }).findings).toMatchObject([
      { check: 'hook-hung' },
    ]);
  });

  it('makes one finding of a chain of 15,000 waiting applications', () => {
    const names = Array.from({ length: 15_000 }, (_, number) => `app${number}`);
    const applications = names.map((name, at) =>
      solo(`${name}/0`, at === names.length - 1 ? blocked('Bad disk') : waiting(`Waiting for app${at + 1}`)),
    );
    const relations = names.slice(1).map((name, at) => relation(`${name}:out`, `app${at}:in`));
    expect(diagnose(snapshot(applications, { relations })).findings.map(({ effects }) => effects.length)).toEqual([
      14_999,
    ]);
  });
});

describe('what was not checked', () => {
  it.each([
    ['nothing about pods on a machine model', snapshot([solo('db/0', timed)]), []],
    [
      'nothing about machines on Kubernetes',
      snapshot([solo('web/0', timed)], { pods: [pod('web-0')], machines: undefined }),
      [],
    ],
    ['nothing for an empty model', snapshot([], { type: 'caas', now: undefined, relations: undefined }), []],
    ['the pod checks without pods', snapshot([solo('web/0', timed)], { type: 'caas' }), podChecks],
    [
      'the scale when the pods were filtered',
      snapshot([solo('web/0', timed, { scale: 1 })], { pods: [pod('db-0')] }),
      ['scale-mismatch'],
    ],
    ['machines when the paste has none', snapshot([solo('db/0', timed)], { machines: undefined }), ['machine-down']],
    [
      'relations when the paste has none',
      snapshot([solo('etcd/0', timed)], { relations: undefined }),
      ['missing-certificates-relation', 'missing-relation', 'relation-broken'],
    ],
    [
      'the state of relations when the format has none',
      snapshot([solo('db/0', timed)], { relations: [relation('db:a', 'web:a')] }),
      ['relation-broken'],
    ],
    ['what needs times when there are none', snapshot([solo('db/0')]), needing('times')],
    [
      'what needs units when the paste has none',
      snapshot([application('db')], { unitsOmitted: true }),
      [...needing('units'), ...needing('times')].sort(),
    ],
  ])('names %s', (_, model, expected) => {
    expect(skipped(model)).toEqual(expected);
  });

  it('holds the released checks to what they need', () => {
    expect(podChecks).toEqual(expect.arrayContaining(['crash-loop', 'stale-terminated-units', 'stuck-init']));
    expect(needing('times')).toEqual(expect.arrayContaining(['agent-not-started', 'hook-hung']));
    expect(needing('units')).toEqual(expect.arrayContaining(['agent-lost', 'hook-failed', 'workload-status']));
  });

  it("gives the cluster's failure as the reason", () => {
    const { notChecked } = diagnose(
      snapshot([solo('web/0', timed)], { type: 'caas', clusterFailure: 'It timed out.' }),
    );
    expect(notChecked.map(({ reason }) => reason)).toEqual(podChecks.map(() => 'It timed out.'));
  });
});

describe('any snapshot', () => {
  const holds = (check) => fc.assert(fc.property(arbitrarySnapshot, check), { seed: 20_240_601, numRuns: 200 });

  it('gives the same well-formed diagnosis every time', () => {
    holds((model) => {
      const diagnosis = diagnose(model);
      expect(diagnose({ ...model })).toEqual(diagnosis);
      const severities = diagnosis.findings.map(({ severity }) => severity);
      expect(severities).toEqual(severities.toSorted(compareSeverity));
      for (const { applications, units } of diagnosis.findings.flatMap((each) => [each, ...each.effects])) {
        expect([applications, units]).toEqual([applications, units].map((names) => [...new Set(names)].sort()));
      }
    });
  });

  it('gives each finding an identity of its own, and is green only with none', () => {
    holds((model) => {
      const { findings, verdict } = diagnose(model);
      expect(new Set(findings.map(({ id }) => id)).size).toBe(findings.length);
      if (findings.length > 0) expect(verdict).toBe(findings.some(isAlarm) ? 'problems' : 'unsettled');
    });
  });

  // These are dropped where a more exact check has read the same thing.
  const mayRepeat = ['workload-status', 'long-wait', 'missing-relation', 'operator-down'];

  it('loses no alarm of a specific check in folding', () => {
    holds((model) => {
      const problems = problemsIn(diagnose(model).findings);
      for (const { id, find } of checks.filter(({ id }) => !mayRepeat.includes(id))) {
        const alarming = [...find(model, defaultThresholds)].filter(isAlarm);
        if (alarming.length > 0) expect(problems.map(({ check }) => check)).toContain(id);
      }
    });
  });
});
