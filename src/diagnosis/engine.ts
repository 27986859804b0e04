import { compareText, concatenated, groupBy } from '../snapshot/collections';
import { firstSeenAfter } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import type { ReportedStatus } from '../snapshot/statuses';
import type { CauseTable } from './causes';
import type { Check } from './check';
import { compareSeverity, type Diagnosis, type NotChecked } from './finding';
import { findingOf, identify, type Identified, type Investigate } from './findings';
import { fold, type Root } from './fold';
import { unmetNeedsIn } from './needs';
import type { Thresholds } from './thresholds';
import { historiesFor, timedStatuses } from './timing';
import { unsettledParts } from './unsettled';
import { verdictOf } from './verdict';

/** The sort is stable, so findings of equal weight stay in the order of the checks, and then of their subjects. */
function ranked(roots: readonly Root[]): Identified[] {
  const explains = ({ folded }: Identified): number => Number(folded.length > 0);
  return [...groupBy(roots, ({ check }) => check).values()]
    .flatMap((own) => identify(own).sort((a, b) => compareText(a.key, b.key)))
    .sort((a, b) => compareSeverity(a.severity, b.severity) || explains(b) - explains(a));
}

function notCheckedIn(checks: readonly Check[], snapshot: Snapshot): NotChecked[] {
  const whyUnmet = unmetNeedsIn(snapshot);
  return checks.flatMap(({ id, needs }) => {
    const reason = whyUnmet(typeof needs === 'function' ? needs(snapshot) : needs);
    return reason === undefined ? [] : [{ check: id, reason }];
  });
}

/** Runs the checks and folds effects under their causes. The same snapshot always gives the same diagnosis. */
export function runChecks(
  checks: readonly Check[],
  causes: CauseTable,
  investigate: Investigate,
  snapshot: Snapshot,
  thresholds: Thresholds,
): Diagnosis {
  const found = concatenated(
    checks.map((check) => Array.from(check.find(snapshot, thresholds), (draft) => ({ check, draft }))),
  );
  const findings = ranked(fold(causes, snapshot, found)).map((each) => findingOf(snapshot, each, investigate));
  const notChecked = notCheckedIn(checks, snapshot);
  const timed = (): ReportedStatus[] => timedStatuses(checks, snapshot, thresholds);
  return {
    verdict: verdictOf(snapshot, findings, notChecked),
    findings,
    notChecked,
    get unsettled() {
      return [...unsettledParts(snapshot)].sort((a, b) => compareText(a.name, b.name));
    },
    // A getter, since it words every finding, and nothing is looked up for a saved status.
    get lookups() {
      return [
        ...findings.flatMap((finding) => finding.lookups),
        ...checks.flatMap(({ asksFor }) => asksFor?.(snapshot) ?? []),
        ...historiesFor(snapshot, timed()),
      ];
    },
    get firstSeen() {
      return firstSeenAfter(snapshot, timed());
    },
  };
}
