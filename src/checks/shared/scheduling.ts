import type { Severity } from '../../diagnosis/finding';
import type { Thresholds } from '../../diagnosis/thresholds';
import type { Pod } from '../../snapshot/cluster';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Sign } from './pod-faults';
import { isYounger } from './progress';

/** A pod waits a little for a volume or a new node in any deploy. A wait of unknown length is an alarm, as Juju calls it blocked. */
export function pendingSeverity(snapshot: Snapshot, since: string | undefined, thresholds: Thresholds): Severity {
  return isYounger(snapshot, since, thresholds.pendingPodMinutes) ? 'info' : 'warning';
}

/** In place of the scheduler's message, which a row of `kubectl get pods` lacks. */
export const NO_REASON = 'not scheduled';

/** From the pod's condition and never from events, which stay long after the pod has found a node. */
export function refusal(snapshot: Snapshot, pod: Pod, thresholds: Thresholds): Sign | undefined {
  const condition = pod.conditions.find(({ type, met }) => type === 'PodScheduled' && !met);
  if (!condition) return undefined;
  const since = condition.since ?? pod.createdAt;
  const detail = condition.message ?? NO_REASON;
  return { since, detail, severity: pendingSeverity(snapshot, since, thresholds) };
}
