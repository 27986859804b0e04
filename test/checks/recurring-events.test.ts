import { expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { describeCheck, saying } from '../support/check-table';
import { readEvents } from '../support/kubectl';
import { ago, event, pod, snapshot, solo } from '../support/snapshots';

const WEBHOOK =
  'failed calling webhook "a.example": Post "https://guard.prod.svc:443/x": x509: certificate has expired or is not yet valid';
const MOUNT = 'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found';

const model = (...events) =>
  snapshot([solo('guard/0'), solo('web/0')], { pods: [pod('guard-0'), pod('web-0')], events });
const refused = (more = {}) =>
  event('', 'FailedCreate', WEBHOOK, { object: { kind: 'Job', name: 'nightly' }, count: 17, ...more });

describeCheck('recurring-events', {
  fires: [
    [
      'a webhook that refuses, under the application that serves it',
      model(refused()),
      { severity: 'warning', applications: ['guard'], cause: saying(/admission webhook.*certificate has expired/) },
    ],
    [
      'a failure that one ready pod keeps having',
      model(event('web-0', 'FailedMount', MOUNT, { count: 40 })),
      { severity: 'warning', applications: ['web'] },
    ],
    [
      'a probe that keeps failing as a remark',
      model(event('web-0', 'Unhealthy', 'Readiness probe failed: connection refused', { count: 40 })),
      { severity: 'info' },
    ],
  ],
  silent: [
    ['a warning that has come twice', model(refused({ count: 2 }))],
    ['a warning that has stopped', model(refused({ lastAt: ago(45) }))],
    [
      'a warning of an earlier pod',
      model(event('', 'FailedMount', MOUNT, { count: 40, object: { kind: 'Pod', name: 'web-0', uid: 'old' } })),
    ],
    [
      'what every application has',
      model(...['guard-0', 'web-0'].map((name) => event(name, 'FailedMount', MOUNT, { count: 40 }))),
    ],
  ],
});

it('leaves a model healthy under a warning that healthy clusters repeat', () => {
  const forming = event('web-0', 'DNSConfigForming', 'Nameserver limits were exceeded', { count: 9000 });
  expect(diagnose(model(forming)).findings).toEqual([]);
});

it("keeps another namespace's event only where it blames a Service of the model", () => {
  const item = (namespace, message) => ({
    kind: 'Event',
    metadata: { namespace },
    involvedObject: { kind: 'Pod', name: 'web-0' },
    message,
  });
  const items = [item('prod', 'Started'), item('team', WEBHOOK), item('team', MOUNT)];
  const events = readEvents(JSON.stringify({ kind: 'List', items }), 'prod');
  expect(events.map(({ object }) => object.name)).toEqual(['web-0', 'team/web-0']);
});
