import { newest } from '../../input/time';
import { withSavedEvidence } from '../../juju/sources';
import type { SavedEvidence } from '../../juju/sources/reader';
import { combine } from '../../kubernetes/kubectl/combine';
import type { KubectlOutput } from '../../kubernetes/kubectl/read';
import { newestShown } from '../../kubernetes/kubectl/times';
import type { LogRecord } from '../../snapshot/log';
import { snapshotOfStatus, type Snapshot } from '../../snapshot/snapshot';
import type { Status } from '../../snapshot/status';

/** What someone saved or pasted of one model. */
export interface Saved {
  readonly status: Status;
  readonly kubectl: KubectlOutput[];
  readonly logs: LogRecord[][];
  readonly evidence?: SavedEvidence[];
}

/**
 * Judged at `given`, or else at the newest time shown. A log's times do not count, since they have no zone. Where
 * nothing has a date, kubectl's ages are as good counted back from `readAt` as from any other time.
 */
export function savedSnapshot(
  { status, kubectl, logs, evidence = [] }: Saved,
  readAt: number,
  given?: string,
): Snapshot {
  const shown = given ?? newest([status.takenAt, newestShown(kubectl)]);
  const log = logs.length > 0 ? { records: logs.flat(), quotable: true } : undefined;
  if (kubectl.length === 0) return withSavedEvidence({ ...snapshotOfStatus(status, shown), log }, evidence);
  const now = shown ?? new Date(readAt).toISOString();
  return withSavedEvidence({ ...snapshotOfStatus(status, now), ...combine(kubectl, status, now), log }, evidence);
}
