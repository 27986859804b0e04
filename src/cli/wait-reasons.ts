import { isAlarm, type Finding } from '../diagnosis/finding';
import type { Unsettled } from '../diagnosis/unsettled';
import type { Examination } from '../collect/examine';
import { groupBy } from '../snapshot/collections';
import { listOf, unitRanges } from '../text/wording';
import { failing, type ReportOptions } from './options';

/** Whether an alarm is about this part. `--fail-on` then decides whether the part may stay as it is. */
function coveredBy(alarms: readonly Finding[]): (part: Unsettled) => boolean {
  const all = alarms.flatMap((alarm) => [alarm, ...alarm.effects]);
  const units = new Set(all.flatMap((each) => each.units));
  const applications = new Set(all.flatMap((each) => each.applications));
  const machines = new Set(alarms.flatMap((each) => each.machines));
  return ({ kind, name, application = '' }) =>
    kind === 'unit' ? units.has(name) : kind === 'machine' ? machines.has(name) : applications.has(application);
}

function worded(parts: readonly Unsettled[]): string[] {
  return [...groupBy(parts, ({ kind, state }) => `${kind} ${state}`).values()].map((group) => {
    const [{ kind, state }] = group;
    const names = group.map(({ name }) => name);
    const subject = kind === 'unit' ? unitRanges(names) : listOf(names);
    return `${kind === 'unit' || kind === 'application' ? '' : `${kind} `}${subject}: ${state}`;
  });
}

/** Why `--wait` goes on. Empty once the model has settled. */
export function reasonsToWait(
  { snapshot, diagnosis: { findings, unsettled } }: Examination,
  { failOn }: ReportOptions,
): string[] {
  const isCovered = coveredBy(findings.filter(isAlarm));
  const parts = unsettled.filter((part) => !(part.isStopped && isCovered(part)));
  // A wait that starts before `juju deploy` has reached the controller, or on the wrong model, must not pass.
  const isEmpty = snapshot.status.applications.every(({ units }) => units.length === 0);
  return [
    ...failing(findings, failOn).map(({ summary }) => summary),
    ...worded(parts),
    ...(isEmpty ? ['The model has no units'] : []),
  ];
}
