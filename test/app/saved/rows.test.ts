import { expect, it } from 'vitest';
import { snapshotOfTexts } from '../../support/saved';
import { diagnose } from '../../../src/checks/diagnose';
import { fixture } from '../../support/statuses';

const status = fixture('kubectl/status.txt').replace(/^api\/1.*/m, 'api/1  active  idle  10.1.0.12');
const findings = (text) => diagnose(snapshotOfTexts([text], Date.parse('2024-05-02T09:30:00Z'))).findings;

it.each([
  ['1/2 CrashLoopBackOff 14', 'crash-loop'],
  ['1/2 Error 14', 'crash-loop'],
  ['1/2 OOMKilled 14', 'out-of-memory'],
  ['1/2 ImagePullBackOff 0', 'image-pull'],
  ['0/2 Init:Error 6', 'stuck-init'],
  ['0/2 Pending 0', 'unschedulable'],
  ['1/2 Running 0', 'scale-mismatch'],
])('takes a row that reads %s for %s, and makes up no name for its container', (cells, check) => {
  const pods = fixture('kubectl/get-all.txt').replace(/^pod\/api-1 .*/m, `pod/api-1 ${cells} 50m`);
  const finding = findings(status + pods).find(({ applications }) => applications.includes('api'));
  expect(finding.check).toBe(check);
  expect(JSON.stringify(finding)).not.toMatch(/ontainer [ :]|-c ''/);
});

it('does not call a pod gone that a description of another leaves out', () => {
  const lost = status.replace(/^api\/0.*/m, 'api/0*  unknown  lost  10.1.0.11');
  const described = fixture('kubectl/describe.txt').replace('CrashLoopBackOff', 'ContainerCreating');
  const { cause } = findings(lost + described).find(({ check }) => check === 'agent-lost');
  expect(cause).toContain('gone or restarting');
});

it('takes a row that reads Terminating for a held pod only once no unit is on its way up', () => {
  const lost = status.replace(/^api\/0.*/m, 'api/0*  unknown  lost  10.1.0.11');
  const pods = fixture('kubectl/get-all.txt').replace(/^pod\/api-0 .*/m, 'pod/api-0 2/2 Terminating 0 2d3h');
  const of = (text) => findings(text + pods).find(({ units }) => units.includes('api/0'));
  expect(of(lost).severity).toBe('info');
  expect(of(lost.replace(/^queue.*\n/gm, '')).check).toBe('pod-terminating');
});
