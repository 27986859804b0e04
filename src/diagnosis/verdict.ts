import type { Snapshot } from '../snapshot/snapshot';
import { isAlarm, type Finding, type NotChecked, type Verdict } from './finding';
import { isSettled } from './unsettled';

export function verdictOf(
  snapshot: Snapshot,
  findings: readonly Finding[],
  notChecked: readonly NotChecked[],
): Verdict {
  if (findings.some(isAlarm)) return 'problems';
  if (findings.length > 0 || !isSettled(snapshot)) return 'unsettled';
  const { status, clusterFailure } = snapshot;
  const isCut = status.unitsOmitted === true || (status.gaps ?? []).length > 0;
  return isCut || notChecked.length > 0 || clusterFailure !== undefined ? 'partial' : 'healthy';
}
