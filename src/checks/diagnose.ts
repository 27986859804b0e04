import type { Check } from '../diagnosis/check';
import { runChecks } from '../diagnosis/engine';
import type { Diagnosis } from '../diagnosis/finding';
import { defaultThresholds, type Thresholds } from '../diagnosis/thresholds';
import { investigate } from '../evidence/investigate';
import { withHiddenFailures } from '../snapshot/failed-hooks';
import { withUserRules } from '../knowledge/messages';
import type { Snapshot } from '../snapshot/snapshot';
import { faultsBelowCharm } from './causes/groups';
import { causes } from './causes/table';
import { checks } from './index';

/** Runs every check of ours, and those made of the user's own rules. */
export function diagnose(
  snapshot: Snapshot,
  thresholds: Thresholds = defaultThresholds,
  userChecks: readonly Check[] = [],
): Diagnosis {
  const statusRules = userChecks.flatMap(({ statusRule }) => statusRule ?? []);
  return runChecks(
    [...checks, ...userChecks],
    causes,
    (seen, { check, draft }, told) =>
      investigate(seen, draft, told, faultsBelowCharm.includes(check) ? 'agent' : 'charm'),
    withHiddenFailures(withUserRules(snapshot, statusRules)),
    thresholds,
  );
}
