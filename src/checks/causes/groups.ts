// Checks whose faults have the same consequences. Within a list, an earlier check is the likelier cause.

export const hostFaults = ['machine-down', 'node-fault'];

/** Why Juju itself misbehaves at a unit. */
export const jujuFaults = ['known-bug', 'unit-number-mismatch'];

export const storageFaults = ['storage-pending', 'storage-lost'];

/** The pod does not start, or does not stay up. */
export const podFaults = [
  'storage-pending',
  'unschedulable',
  'image-pull',
  'out-of-memory',
  'crash-loop',
  'pod-evicted',
  'pod-terminating',
];

export const initOrPodFaults = ['stuck-init', ...podFaults];

export const offerFaults = ['offer-gone', 'offer-unwell'];

export const agentFaults = ['agent-failed', 'agent-lost'];

/** Faults of the agent, or of what it runs on. Nothing that the charm logged explains them. */
export const faultsBelowCharm = [
  ...hostFaults,
  ...jujuFaults,
  ...storageFaults,
  ...agentFaults,
  ...initOrPodFaults.filter((check) => check !== 'crash-loop'),
  'agent-not-started',
  'agent-version-mismatch',
  'controller-degraded',
  'migration-stalled',
  'operator-down',
  'stale-terminated-units',
];

export const clusterOutages = ['controller-degraded', 'split-cluster', 'no-primary'];

/** What keeps a unit from getting on, whatever its charm last said. */
export const stoppages = [
  ...hostFaults,
  ...jujuFaults,
  ...initOrPodFaults,
  'hook-failed',
  'hook-hung',
  'action-hung',
  'reboot-stuck',
  ...agentFaults,
];

/** What the table calls every user's rule that raises an alarm about a status message. */
export const USER_STATUS_RULE = 'user rule';

/** These say more of a status message than the checks that report any status. */
export const statusRefiners = [
  'split-cluster',
  'no-primary',
  'refresh-stalled',
  'cluster-degraded',
  'load-balancer-pending',
  USER_STATUS_RULE,
];

/** The unit does not serve the applications that are related to it. */
export const serviceFaults = [
  ...hostFaults,
  'storage-pending',
  'unschedulable',
  'image-pull',
  'unit-number-mismatch',
  'stuck-init',
  'out-of-memory',
  'crash-loop',
  'pod-evicted',
  'pod-terminating',
  'vault-not-ready',
  'missing-certificates-relation',
  'stale-terminated-units',
  'hook-failed',
  'hook-hung',
  ...agentFaults,
  'no-primary',
  'load-balancer-pending',
  'missing-relation',
  'agent-not-started',
  'workload-status',
  'long-wait',
];
