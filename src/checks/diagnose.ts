import type { Snapshot } from '../snapshot/snapshot';
import type { Diagnosis } from './finding';
import { checks } from './index';
import { defaultThresholds, type Thresholds } from './thresholds';

export function diagnose(snapshot: Snapshot, thresholds: Thresholds = defaultThresholds): Diagnosis {
  const findings = checks.flatMap(({ id, find }) =>
    [...find(snapshot, thresholds)].map((draft) => ({ check: id, effects: [], machines: [], lookups: [], ...draft })),
  );
  const notChecked = checks.flatMap(({ id, lacks }) => {
    const reason = lacks?.(snapshot);
    return reason === undefined ? [] : [{ check: id, reason }];
  });
  return { findings, notChecked };
}
