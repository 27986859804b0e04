import { expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { toTerminal } from '../../src/cli/draw-terminal';
import { wholeReport } from '../../src/operations/reports/whole-report';
import { wholeReportView } from '../../src/views/whole-report';
import { snapshot, solo, state } from '../support/snapshots';

const failed = snapshot([solo('db/0', { workload: state('error', 'hook failed: "install"', 60) })]);
const step = (fact, quote) => ({ subject: 'db/0', fact, quote, source: 'log' });

function printed(changes, notChecked = []) {
  const diagnosis = diagnose(failed);
  const findings = [{ ...diagnosis.findings[0], cause: 'It says “no disk is left”.', trail: [], ...changes }];
  const report = wholeReport({ snapshot: failed, diagnosis: { ...diagnosis, findings, notChecked } });
  return toTerminal(wholeReportView(report), (_, text) => text);
}

it.each([
  ['shown', 'Cause'],
  ['likely', 'Likely cause'],
  ['unknown', 'Cause unknown'],
])('leads with a cause that is %s as "%s"', (certainty, label) => {
  expect(printed({ certainty }).split('\n')[3]).toMatch(new RegExp(`^ {2}${label} +It says`));
});

it('gives the trail between the cause and the fix, and no quotation twice', () => {
  const trail = [
    step('db/0, charm.py line 9', '“no … is left”'),
    step('db/0', '“no disk is left”'),
    step('db/1', '“full”'),
  ];
  expect(printed({ trail })).toMatch(/ It says .*\n {2}Trail +db\/0, charm.py line 9\n +db\/1: “full”\n[^]* {2}Fix /);
});

it('names what was not checked only where it could explain an alarm', () => {
  const notChecked = [
    { check: 'crash-loop', reason: 'No pods.' },
    { check: 'agent-version-mismatch', reason: 'No versions.' },
  ];
  expect(printed({ certainty: 'unknown' }, notChecked)).toMatch(/\nNot fully checked: .*No pods\./);
  expect(printed({ certainty: 'unknown' }, notChecked)).not.toContain('No versions');
  expect(printed({ certainty: 'shown' }, notChecked)).not.toContain('Not fully checked');
});
