import { expect, it } from 'vitest';
import { runChecks } from '../../src/diagnosis/engine';
import { defaultThresholds } from '../../src/diagnosis/thresholds';
import { snapshot } from '../support/snapshots';

/** A check that finds a fault in each of these applications, and notes which it has had to word. */
function diagnosed(...applications) {
  const worded = [];
  const draftOf = (name) => ({
    severity: 'warning',
    applications: [name],
    units: [],
    word() {
      worded.push(name);
      return {
        summary: `${name}: unwell`,
        impact: 'Much.',
        cause: 'Age.',
        certainty: 'likely',
        evidence: ['It says so.'],
        advice: [],
      };
    },
  });
  const check = { id: 'unwell', needs: [], find: () => applications.map(draftOf) };
  return { worded, diagnosis: runChecks([check], {}, (_, __, told) => told, snapshot([]), defaultThresholds) };
}

it('words a finding only when it is read, and then once', () => {
  const { diagnosis, worded } = diagnosed('web', 'db', 'cache');
  expect(diagnosis.verdict).toBe('problems');
  expect(diagnosis.findings.map(({ check, severity }) => `${severity} ${check}`)).toEqual(
    Array(3).fill('warning unwell'),
  );
  expect(worded).toEqual([]);
  expect(diagnosis.findings[1]).toMatchObject({ summary: 'db: unwell', cause: 'Age.' });
  expect(worded).toEqual(['db']);
});

it('gives findings that lose nothing when they are copied or printed', () => {
  const [finding] = diagnosed('db').diagnosis.findings;
  const whole = {
    id: expect.stringMatching(/^unwell-[\da-f]{12}$/),
    check: 'unwell',
    severity: 'warning',
    subjects: [{ kind: 'application', name: 'db' }],
    applications: ['db'],
    units: [],
    machines: [],
    variety: '',
    summary: 'db: unwell',
    impact: 'Much.',
    cause: 'Age.',
    certainty: 'likely',
    trail: [],
    evidence: ['It says so.'],
    effects: [],
    advice: [],
    lookups: [],
  };
  expect({ ...finding }).toEqual(whole);
  expect(JSON.parse(JSON.stringify(finding))).toEqual(whole);
});

it('orders findings of equal weight by their subjects, whatever order they were found in', () => {
  const { findings } = diagnosed('db-router', 'web', 'db').diagnosis;
  expect(findings.flatMap(({ applications }) => applications)).toEqual(['db', 'db-router', 'web']);
});
