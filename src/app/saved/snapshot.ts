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
  /** What `collect` saved, to which the rest adds. */
  readonly collected?: Snapshot;
}

/**
 * Judged at `given`, or else at the newest time shown. A log's times do not count, since they have no zone. Where
 * nothing has a date, kubectl's ages are as good counted back from `readAt` as from any other time.
 */
export function savedSnapshot(
  { status, kubectl, logs, evidence = [], collected }: Saved,
  readAt: number,
  given?: string,
): Snapshot {
  const shown = given ?? collected?.now ?? newest([status.takenAt, newestShown(kubectl)]);
  const now = shown ?? (kubectl.length > 0 ? new Date(readAt).toISOString() : undefined);
  const records = [collected?.log?.records ?? [], ...logs].flat();
  const snapshot = {
    ...(collected ?? snapshotOfStatus(status)),
    now,
    status,
    ...(now !== undefined && kubectl.length > 0 && combine(kubectl, status, now)),
    ...(logs.length > 0 && { log: { records, quotable: true } }),
  };
  return withSavedEvidence(snapshot, evidence);
}
