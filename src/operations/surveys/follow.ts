// What has become of the alarms of an earlier look. A finding that is gone is not yet a fault that is over.
import { changeOf, compare, indexBySameFinding, type Movement } from '../../diagnosis/change';
import type { Alarm, FoundInModel } from './alarms';
import { overlap } from './unwell';

export interface Followed<Earlier, Later> {
  /** Here and in `open`, an alarm may be snoozed. */
  readonly fresh: Later[];
  /** The same finding, or another that has taken over its units. */
  readonly open: { readonly alarm: Later; readonly earlier: Earlier; readonly change: Movement }[];
  /** No longer found, but its units are not well. There is no `state` while they are only busy. */
  readonly lingering: { readonly earlier: Earlier; readonly state?: string }[];
  /** Ignored, part of another alarm, or no more than a remark. */
  readonly hidden: Earlier[];
  /** Not found, by a look that lacked one of their sources. */
  readonly unseen: Earlier[];
  readonly gone: Earlier[];
}

export function follow<Earlier extends Alarm, Later extends Alarm>(
  remembered: readonly Earlier[],
  look: Omit<FoundInModel, 'alarms' | 'snoozed'> & Record<'alarms' | 'snoozed', readonly Later[]>,
): Followed<Earlier, Later> {
  const { open, unseen, ...changes } = compare(remembered, { ...look, alarms: [...look.alarms, ...look.snoozed] });
  const followed: Followed<Earlier, Later> = { ...changes, open, unseen, lingering: [], hidden: [], gone: [] };
  const remarksLike = indexBySameFinding(look.remarks);
  const folded = new Set(changes.hidden);
  for (const earlier of [...changes.gone, ...changes.hidden]) {
    const index = followed.fresh.findIndex((alarm) => overlap(earlier, alarm));
    const [successor] = index < 0 ? [] : followed.fresh.splice(index, 1);
    const unwell = look.unwell.filter((units) => overlap(earlier, units));
    if (successor) open.push({ alarm: successor, earlier, change: changeOf(earlier, successor) });
    else if (folded.has(earlier) || unwell.some(({ kind }) => kind === 'explained')) followed.hidden.push(earlier);
    else if (unwell.length > 0) followed.lingering.push({ earlier, state: unwell.find(({ state }) => state)?.state });
    else followed[remarksLike(earlier).length > 0 ? 'hidden' : 'gone'].push(earlier);
  }
  return followed;
}

/** Whether it has a cause or a unit that the earlier alarm had not, though it may be no worse. */
export function hasShifted(earlier: Alarm, alarm: Alarm): boolean {
  const known = earlier.unitNames;
  if (known === undefined) return earlier.units !== undefined && earlier.check !== alarm.check;
  return earlier.check !== alarm.check || (alarm.unitNames ?? []).some((unit) => !known.includes(unit));
}
