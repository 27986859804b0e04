import { expect } from 'vitest';
import { describeCheck } from '../support/check-table';
import { ago, event, snapshot, solo, unscheduledPod, waitingContainer } from '../support/snapshots';
import { blocked, webPaste, webWith } from '../support/troubles';

const UNBOUND = '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.';
const noClass = event('', 'ProvisioningFailed', 'storageclass "fast" not found', {
  object: { kind: 'PersistentVolumeClaim', name: 'data-0' },
});
const unbound = (minutes) =>
  snapshot([solo('web/0')], {
    pods: [unscheduledPod('web-0', UNBOUND, minutes, { claims: ['data-0'] })],
    events: [noClass],
  });
const mounting = (more = {}) =>
  webWith(
    waitingContainer('server', 'ContainerCreating'),
    { phase: 'Pending' },
    { events: [event('web-0', 'FailedAttachVolume', 'Multi-Attach error', more)] },
  );

describeCheck('storage-pending', {
  fires: [
    [
      "an unbound claim, with its provisioner's error",
      unbound(20),
      {
        severity: 'critical',
        cause: 'A volume claim is not bound: “storageclass "fast" not found”',
        avoid: expect.stringContaining('Deleting the claim'),
        effects: [{ check: 'unschedulable', units: ['web/0'] }],
        commands: ['kubectl -n prod describe pvc data-0', 'kubectl get storageclass'],
      },
    ],
    ['a volume that does not attach', mounting(), { cause: expect.stringContaining('Multi-Attach error') }],
    ['a paste', webPaste(blocked(UNBOUND)), { units: ['web/0'] }],
  ],
  silent: [
    ['the first seconds of a claim', unbound(0.2)],
    ['a failure that stopped an hour ago', mounting({ lastAt: ago(60) })],
    [
      'the failure of an earlier pod of the same name',
      mounting({ object: { kind: 'Pod', name: 'web-0', uid: 'earlier' } }),
    ],
    ['a pod that waits for a node', webPaste(blocked('0/1 nodes are available: 1 Too many pods.'))],
  ],
});
