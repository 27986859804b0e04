import { expect, it } from 'vitest';
import { failed, initDone, lost } from '../support/fixable';
import { remedyFor } from '../support/remedy';
import { application, pod, snapshot, state, unit } from '../support/snapshots';

const { propose } = remedyFor({ remedy: 'restart-pod', application: 'db' });

/** Sidecar units, of which db/0 has lost its agent. */
function cluster({ size = 3, ofUnit = {}, ofApplication = {}, ofPod = {} } = {}) {
  const numbers = [...Array(size).keys()];
  const units = numbers.map((each) =>
    unit(`db/${each}`, { providerId: `db-${each}`, ...(each === 0 && { ...ofUnit, ...lost }) }),
  );
  const pods = numbers.map((each) =>
    pod(`db-${each}`, { initContainers: [initDone('charm-init')], ...(each === 0 && ofPod) }),
  );
  return snapshot([application('db', units, { scale: size, ...ofApplication })], { pods });
}

it('pins the pod by its UID', () => {
  expect(propose(cluster()).plan.steps).toEqual([
    {
      command: 'kubectl -n prod delete pod db-0',
      write: { operation: 'restart-pod', unit: 'db/0', podUid: 'uid-db-0' },
    },
  ]);
});

it.each([
  ['could skip that hook', { ofUnit: failed('install') }],
  ['another revision', { ofUnit: { upgradingFrom: 'ch:db-6' } }],
  ['lose its majority', { size: 2, ofApplication: { charm: 'zookeeper-k8s' } }],
  ['only unit', { size: 1 }],
  ['comes back sealed', { ofApplication: { charm: 'vault-k8s' } }],
  ['3 of its 4 units', { ofApplication: { scale: 4 } }],
  ['is being removed', { ofApplication: { life: 'dying', status: state('active') } }],
  ['nothing would bring it back', { ofPod: { ownerKind: undefined } }],
  ['has not started', { ofPod: { phase: 'Pending' } }],
])('has no plan, and says "%s"', (words, changes) => {
  expect(propose(cluster(changes))).toEqual({ kind: 'none', reason: expect.stringContaining(words) });
});

it('says before Confirm what is not known of the restart', () => {
  expect(propose(cluster()).plan.first).toContain('bears the loss of a unit is not known');
  expect(propose(cluster({ ofApplication: { charm: 'postgresql-k8s' } })).plan.first).toMatch(
    /may be db\/0.*get-primary/,
  );
  expect(propose(cluster({ ofApplication: { charm: 'zookeeper-k8s' } })).plan.first).toBeUndefined();
});
