import { describe, expect, it } from 'vitest';
import { readModelMessage, taskRunningIn } from '../../src/snapshot/juju-messages';
import { readPodMessage } from '../../src/snapshot/pod-messages';
import type { Snapshot } from '../../src/snapshot/snapshot';

describe('a message about a pod', () => {
  it.each([
    [
      'crash loop backoff: back-off 5m0s restarting failed container=api pod=web-0_shop(3be0a1c2)',
      { isCrash: true, isOfJujuInit: false, container: 'api', pod: 'web-0' },
    ],
    ['back-off 40s restarting failed container=charm-init...', { isCrash: true, isOfJujuInit: true, pod: undefined }],
    ['back-off 40s restarting failed container=charm-init-db pod=db-0_shop', { isOfJujuInit: false }],
    ['back-off 40s restarting failed container=prome...', { isCrash: true, container: undefined }],
    ['ErrImagePull: 429 Too Many Requests', { cannotPull: true, pullFailure: 'rate-limit' }],
    [
      '0/3 nodes are available: 1 node(s) were unschedulable, 2 node(s) had taint {node.kubernetes.io/disk-pressure}',
      { hasNoNode: true, schedulingObstacle: 'taint', nodeTroubles: ['disk', 'cordoned'] },
    ],
    ['Pod ephemeral local storage usage exceeds the total limit', { isEviction: true, shortage: 'own-limit' }],
    ['The node was low on resource: memory. Container db exceeds its request', { shortage: 'memory' }],
    ['Waiting for the database', { isCrash: false, cannotPull: false, hasNoNode: false, isEviction: false }],
  ])('reads %s', (message, meaning) => {
    expect(readPodMessage({} as Snapshot, message)).toMatchObject(meaning);
  });
});

describe("Juju's own messages", () => {
  it.each([
    ['busy', 'migrating: importing', { migration: { isAborted: false, hasFailed: false }, isUpgrading: false }],
    ['available', 'migrating: aborted, removing model', { migration: { isAborted: true, hasFailed: true } }],
    ['destroying', 'attempt 31 to destroy model failed (will retry)', { destruction: { attempts: 31 } }],
    ['', 'suspended since cloud credential is not valid', { isSuspended: true }],
    ['available', '', { isSuspended: false, migration: undefined, destruction: undefined }],
  ])('reads a model that is %s with "%s"', (value, message, meaning) => {
    expect(readModelMessage({ value, message })).toMatchObject(meaning);
  });

  it.each([
    ['running action create-backup', { action: 'create-backup' }],
    ['running action juju-exec', {}],
    ['running install hook', undefined],
  ])('reads an agent that is %s', (message, task) => {
    expect(taskRunningIn({ value: 'executing', message })).toEqual(task);
  });
});
