import type { Snapshot } from '../../snapshot/snapshot';
import type { Examination } from '../../collect/examine';

/** Why a diagnosis is incomplete, beyond what its checks say. */
export function gapsOf({ snapshot, diagnosis }: Examination): string[] {
  const { status, clusterFailure } = snapshot;
  const gaps = [...(status.gaps ?? []), ...(clusterFailure === undefined ? [] : [clusterFailure])];
  return gaps.filter((gap) => !diagnosis.notChecked.some(({ reason }) => reason.includes(gap)));
}

/** Whether the input itself lacks a part, as a cut paste does. */
export function looksCut({ status }: Snapshot): boolean {
  return status.unitsOmitted === true || (status.gaps ?? []).length > 0;
}
