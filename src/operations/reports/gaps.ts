import { causes } from '../../checks/causes/table';
import { isAlarm, type NotChecked } from '../../diagnosis/finding';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Examination } from '../../collect/examine';
import { whyUnanswered, type Lookup } from '../../snapshot/sources';

/** A finding's certainty is worked out with its words, and no report shows more than these. */
const MAX_ALARMS_WEIGHED = 25;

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

/**
 * With no alarm, any check that lacked something keeps the model from being green. Beside alarms, it matters only if a
 * source failed, or if the check could have explained one of them.
 */
export function notCheckedThatMatters({ snapshot, diagnosis }: Examination): readonly NotChecked[] {
  const { findings, notChecked } = diagnosis;
  const alarms = findings.filter(isAlarm);
  if (alarms.length === 0) return notChecked;
  const unexplained = new Set(
    alarms
      .slice(0, MAX_ALARMS_WEIGHED)
      .filter(({ certainty, trail }) => certainty === 'unknown' || (certainty === 'likely' && trail.length === 0))
      .map(({ check }) => check),
  );
  const explainers = [...unexplained]
    .flatMap((check) => causes[check] ?? [])
    .flatMap((row) => ('cause' in row ? row.cause : []));
  const wanted = new Set([...unexplained, ...explainers]);
  const failures = new Set([snapshot.clusterFailure, ...Object.values(snapshot.unread ?? {})]);
  return notChecked.filter(({ check, reason }) => wanted.has(check) || failures.has(reason));
}

/** The `juju` client never reaches these, so they are named only where nothing else has told a cause. */
const isAboutCharm = ({ kind }: Lookup): boolean => kind === 'charms' || kind === 'charm-source';

/** The sources that could have told a cause that is not yet shown, and that were out of reach. */
export function unreachedSources({ snapshot, diagnosis }: Examination): string[] {
  const alarms = diagnosis.findings.filter(isAlarm).slice(0, MAX_ALARMS_WEIGHED);
  const hasFailures = snapshot.unread !== undefined;
  const lookups = alarms.flatMap(({ certainty, lookups: own }) => {
    if (certainty === 'unknown') return own;
    return certainty === 'likely' && hasFailures ? own.filter((each) => !isAboutCharm(each)) : [];
  });
  const said = new Set([snapshot.clusterFailure, ...diagnosis.notChecked.map(({ reason }) => reason)]);
  return whyUnanswered(snapshot, lookups).filter((reason) => !said.has(reason));
}
