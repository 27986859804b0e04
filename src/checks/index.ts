import type { Check } from '../diagnosis/check';
import { actionHung } from './action-hung';
import { agentFailed } from './agent-failed';
import { agentLost } from './agent-lost';
import { agentNotStarted } from './agent-not-started';
import { agentVersionMismatch } from './agent-version-mismatch';
import { certificateExpiry } from './certificate-expiry';
import { clusterDegraded } from './cluster-degraded';
import { controllerDegraded } from './controller-degraded';
import { crashLoop } from './crash-loop';
import { credentialSuspended } from './credential-suspended';
import { hookFailed } from './hook-failed';
import { hookHung } from './hook-hung';
import { imagePull } from './image-pull';
import { knownBug } from './known-bug';
import { loadBalancerPending } from './load-balancer-pending';
import { longWait } from './long-wait';
import { machineDown } from './machine-down';
import { migrationStalled } from './migration-stalled';
import { missingCertificatesRelation } from './missing-certificates-relation';
import { missingRelation } from './missing-relation';
import { noPrimary } from './no-primary';
import { nodeFault } from './node-fault';
import { offerGone } from './offer-gone';
import { offerUnwell } from './offer-unwell';
import { operatorDown } from './operator-down';
import { outOfMemory } from './out-of-memory';
import { podEvicted } from './pod-evicted';
import { podTerminating } from './pod-terminating';
import { recurringEvents } from './recurring-events';
import { recurringFailure } from './recurring-failure';
import { rebootStuck } from './reboot-stuck';
import { refreshStalled } from './refresh-stalled';
import { relationBroken } from './relation-broken';
import { removalStuck } from './removal-stuck';
import { scaleMismatch } from './scale-mismatch';
import { splitCluster } from './split-cluster';
import { staleTerminatedUnits } from './stale-terminated-units';
import { storageLost } from './storage-lost';
import { storagePending } from './storage-pending';
import { stuckInit } from './stuck-init';
import { unitNumberMismatch } from './unit-number-mismatch';
import { unschedulable } from './unschedulable';
import { vaultNotReady } from './vault-not-ready';
import { workloadStatus } from './workload-status';

/** From the deepest causes to the most general symptoms, which is how findings of equal weight are ordered. */
export const checks: readonly Check[] = [
  credentialSuspended,
  controllerDegraded,
  migrationStalled,
  knownBug,
  machineDown,
  nodeFault,
  storagePending,
  storageLost,
  unschedulable,
  imagePull,
  unitNumberMismatch,
  stuckInit,
  outOfMemory,
  crashLoop,
  podEvicted,
  podTerminating,
  operatorDown,
  vaultNotReady,
  missingCertificatesRelation,
  certificateExpiry,
  staleTerminatedUnits,
  hookFailed,
  hookHung,
  actionHung,
  rebootStuck,
  removalStuck,
  agentVersionMismatch,
  agentFailed,
  agentLost,
  splitCluster,
  noPrimary,
  refreshStalled,
  clusterDegraded,
  loadBalancerPending,
  offerGone,
  offerUnwell,
  relationBroken,
  missingRelation,
  agentNotStarted,
  scaleMismatch,
  workloadStatus,
  longWait,
  recurringFailure,
  recurringEvents,
];

export const checkIds = checks.map(({ id }) => id);
