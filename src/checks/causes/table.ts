// Which fault explains which. Under each effect are its possible causes, likeliest first, and where each must be.
import type { CauseRow, CauseTable } from '../../diagnosis/causes';
import * as is from './conditions';
import {
  agentFaults,
  clusterOutages,
  hostFaults,
  initOrPodFaults,
  jujuFaults,
  podFaults,
  serviceFaults,
  statusRefiners,
  stoppages,
  storageFaults,
} from './groups';
import { holderOfMachineLock } from './machine-lock';
import { bugInMigration, clusterOnMachine } from './model-wide';
import { holderOfRelation, offerAtEitherEnd, offerNamed, suspectInLog, supplierAwaited } from './relations';
import * as says from './status-conditions';

const onHost: CauseRow = { cause: hostFaults, scope: 'same' };

/** A podspec application's operator, whose pod fault names no unit. */
const operatorFaults: CauseRow[] = [
  { cause: podFaults, scope: 'application-itself', when: is.operatorSuspect },
  { cause: ['operator-down'], scope: 'application-itself' },
];

/** For the checks that report any status in the charm's own words. */
const causesOfStatus: CauseRow[] = [
  { repeats: true, cause: ['vault-not-ready', 'missing-relation', ...statusRefiners], scope: 'same' },
  {
    repeats: true,
    cause: statusRefiners,
    scope: 'application',
    when: says.aboutWholeCluster,
  },
  { repeats: true, cause: ['stale-terminated-units'], scope: 'same', when: is.unit },
  { repeats: true, cause: ['agent-not-started'], scope: 'nearby', when: says.waiting },
  { repeats: true, cause: initOrPodFaults, scope: 'nearby', when: says.podFault },
  { repeats: true, cause: ['hook-failed'], scope: 'nearby', when: says.hookFailed },
  { repeats: true, cause: ['missing-certificates-relation'], scope: 'application', when: says.noCertificateProvider },
  { cause: storageFaults, scope: 'nearby', when: says.mayFollowStorage },
  { cause: stoppages, scope: 'nearby', when: says.mayBeOutOfDate },
  { cause: ['known-bug'], scope: 'same', when: says.mayFollowBug },
  { cause: ['removal-stuck'], scope: 'nearby', when: says.passing },
  { cause: podFaults, scope: 'application-itself', when: is.all(says.passing, is.operatorSuspect) },
  { cause: ['operator-down'], scope: 'application-itself', when: says.passing },
  { cause: initOrPodFaults, scope: 'nearby', when: says.mayFollowPod },
  { cause: ['missing-certificates-relation'], scope: 'application', when: says.mayFollowCertificates },
  {
    cause: [...stoppages, 'stale-terminated-units', 'agent-not-started'],
    scope: 'application',
    when: says.mayFollowPeers,
  },
  {
    cause: ['refresh-stalled', ...clusterOutages, 'missing-relation', 'load-balancer-pending'],
    scope: 'application',
    when: says.mayFollowApplication,
  },
  { cause: ['refresh-stalled'], scope: 'application', when: says.mayFollowRefresh },
  { follow: suspectInLog },
  { follow: holderOfMachineLock, when: says.passing },
  { follow: supplierAwaited },
];

export const causes: CauseTable = {
  'action-hung': [onHost],
  'agent-failed': [
    { cause: [...jujuFaults, 'stale-terminated-units', 'stuck-init', 'agent-version-mismatch'], scope: 'same' },
    { cause: [...podFaults, 'workload-status'], scope: 'same', when: is.unitInError },
    { cause: ['migration-stalled'], scope: 'model' },
  ],
  'agent-lost': [
    { cause: [...hostFaults, ...jujuFaults, 'stale-terminated-units', 'removal-stuck'], scope: 'same' },
    ...operatorFaults,
    { cause: initOrPodFaults, scope: 'same', when: is.agentDownWithPod },
    { cause: ['scale-mismatch'], scope: 'application-itself', when: is.all(is.agentDownWithPod, is.podMissing) },
    { cause: [...clusterOutages, 'agent-version-mismatch'], scope: 'same' },
    { cause: ['migration-stalled', 'controller-degraded'], scope: 'model' },
  ],
  'agent-not-started': [
    { cause: [...hostFaults, ...jujuFaults, 'stale-terminated-units', 'removal-stuck'], scope: 'same' },
    { cause: [...initOrPodFaults, 'storage-lost', 'scale-mismatch'], scope: 'same' },
    ...operatorFaults,
    // Juju may not have tied the faulty pod to this unit yet, and a StatefulSet holds later pods back for it.
    { cause: initOrPodFaults, scope: 'application', when: is.unitWithoutPod },
    { follow: holderOfMachineLock },
    { cause: ['credential-suspended', 'migration-stalled'], scope: 'model' },
    { cause: ['scale-mismatch'], scope: 'application-itself', when: is.podMissing },
  ],
  'agent-version-mismatch': [{ cause: [...jujuFaults, ...hostFaults, ...initOrPodFaults], scope: 'same' }],
  'cluster-degraded': [
    { cause: [...storageFaults, ...stoppages], scope: 'same' },
    {
      cause: [...stoppages, 'agent-not-started', 'vault-not-ready'],
      scope: 'application',
      when: says.mayBeAboutCluster,
    },
    { cause: ['refresh-stalled', 'missing-certificates-relation', ...clusterOutages], scope: 'application' },
  ],
  'crash-loop': [{ cause: ['stuck-init', 'out-of-memory', ...hostFaults], scope: 'same' }],
  'hook-failed': [{ cause: [...jujuFaults, ...initOrPodFaults, 'hook-hung'], scope: 'same' }, { follow: suspectInLog }],
  'hook-hung': [
    // A podspec charm's hook runs in the operator, where it can wait for any of the application's pods.
    { cause: initOrPodFaults, scope: 'application', when: is.underOperator },
    { cause: [...hostFaults, ...initOrPodFaults], scope: 'same', when: is.not(is.underOperator) },
  ],
  'image-pull': [onHost],
  'long-wait': causesOfStatus,
  'machine-down': [
    // Late in a migration, every agent talks to the target controller.
    { cause: ['migration-stalled'], scope: 'model', when: is.everyMachine },
    { follow: clusterOnMachine },
  ],
  'migration-stalled': [{ follow: bugInMigration }],
  'missing-relation': [
    { repeats: true, cause: ['vault-not-ready'], scope: 'same' },
    {
      repeats: true,
      cause: ['missing-certificates-relation'],
      scope: 'application',
      when: says.onlyCertificatesMissing,
    },
    { follow: offerNamed },
  ],
  'no-primary': [
    {
      cause: [
        ...hostFaults,
        ...storageFaults,
        ...initOrPodFaults,
        'hook-failed',
        'agent-not-started',
        'vault-not-ready',
      ],
      scope: 'application',
      when: is.not(is.namingMachines),
    },
  ],
  'operator-down': [
    { repeats: true, cause: podFaults, scope: 'same' },
    { cause: hostFaults, scope: 'application' },
  ],
  'pod-evicted': [
    { cause: hostFaults, scope: 'application' },
    { cause: ['stale-terminated-units'], scope: 'same' },
  ],
  'pod-terminating': [{ cause: [...hostFaults, 'stale-terminated-units'], scope: 'same' }],
  'recurring-failure': [{ follow: suspectInLog }],
  'reboot-stuck': [onHost, { follow: holderOfMachineLock }],
  'recurring-events': [
    {
      repeats: true,
      cause: [...initOrPodFaults, ...storageFaults, 'operator-down', 'scale-mismatch', 'load-balancer-pending'],
      scope: 'application',
    },
    { cause: serviceFaults, scope: 'application' },
  ],
  'refresh-stalled': [
    { cause: [...stoppages, 'vault-not-ready'], scope: 'application' },
    { follow: holderOfMachineLock },
  ],
  'relation-broken': [{ follow: offerAtEitherEnd }, { follow: holderOfRelation }],
  'removal-stuck': [
    {
      cause: [...jujuFaults, 'hook-failed', 'hook-hung', ...hostFaults, 'stale-terminated-units'],
      scope: 'same',
      when: is.unit,
    },
    { follow: holderOfMachineLock },
    { cause: ['hook-failed', ...agentFaults], scope: 'related', when: is.application },
    {
      cause: ['credential-suspended', 'hook-failed', ...hostFaults, 'removal-stuck', 'stale-terminated-units'],
      scope: 'model',
      when: is.model,
    },
  ],
  'scale-mismatch': [
    { cause: [...hostFaults, ...initOrPodFaults], scope: 'same', when: is.unit },
    // Many charms keep their pod unready to show that the workload has not started.
    { cause: [...serviceFaults, ...statusRefiners], scope: 'same', when: is.startedUnit },
    { cause: ['stale-terminated-units', 'removal-stuck'], scope: 'application', when: is.notShortOfPods },
    {
      cause: ['hook-failed', 'hook-hung', ...agentFaults],
      scope: 'application',
      when: is.all(is.notShortOfPods, is.overScale),
    },
    {
      cause: [...hostFaults, ...jujuFaults, ...initOrPodFaults, 'operator-down'],
      scope: 'application',
      when: is.application,
    },
    { cause: ['credential-suspended'], scope: 'model', when: is.application },
    // Surplus units say nothing of why wanted pods are missing.
    {
      cause: ['stale-terminated-units', 'removal-stuck'],
      scope: 'application',
      when: is.all(is.application, is.not(is.overScale)),
    },
    { cause: ['agent-not-started'], scope: 'application', when: is.notShortOfPods },
    { cause: ['workload-status'], scope: 'application', when: is.all(is.notShortOfPods, is.withUnitInError) },
  ],
  'storage-lost': [{ cause: [...hostFaults, ...podFaults], scope: 'same' }],
  'storage-pending': [onHost],
  'stuck-init': [onHost, { cause: jujuFaults, scope: 'application' }, ...operatorFaults],
  unschedulable: [
    { cause: [...storageFaults, ...hostFaults], scope: 'same' },
    { cause: ['pod-evicted'], scope: 'model', when: is.refusedForPressure },
  ],
  'workload-status': causesOfStatus,
};
