import { compareSeverity } from '../../diagnosis/finding';
import { hasEnded, type Incident } from '../incidents/record';
import type { People } from '../settings';
import type { Fault } from '../surveys/shared-faults';
import type { Alert, AlertMember } from './record';
import { faultsAmong, whomToMention, type AlertView, type MentionRule } from './view';

/** `resumed` is no longer quiet, and `changed` has another cause or unit. */
const kinds = ['joined', 'worse', 'back', 'resumed', 'changed', 'cleared', 'vanished'] as const;

export type NewsKind = (typeof kinds)[number];

/** What an alert's thread is told, since an edit tells nobody. */
export interface News {
  readonly items: readonly { readonly change: NewsKind; readonly faults: readonly Fault[] }[];
  readonly view: AlertView;
  readonly mention: People;
}

function changeSince(
  told: AlertMember | undefined,
  { state, worsenings, shifts, alarm }: Incident,
): NewsKind | undefined {
  if (!told) return 'joined';
  if (state === 'cleared' || state === 'vanished') return told.open ? state : undefined;
  if (state !== 'open') return undefined;
  if (!told.open) return 'back';
  if (worsenings > told.worsenings) return 'worse';
  if (told.quiet) return 'resumed';
  if (alarm.severity === 'critical' && !told.critical) return 'worse';
  return shifts > told.shifts ? 'changed' : undefined;
}

/** A quiet incident keeps what was last said of it, so that what happened meanwhile is told when it speaks again. */
export function asTold(incident: Incident, earlier?: AlertMember): AlertMember {
  const { id, state, worsenings, shifts, alarm } = incident;
  const quiet = state === 'quiet';
  if (quiet && earlier) return { ...earlier, quiet, critical: false };
  const critical = state === 'open' && (alarm.severity === 'critical' || earlier?.critical === true);
  return { incident: id, open: !hasEnded(incident), quiet, critical, worsenings, shifts };
}

/** An outage is one fault, however many models come and go from it. */
function outageChange(before: AlertView, now: AlertView): NewsKind | undefined {
  if (hasEnded(now)) return hasEnded(before) ? undefined : 'cleared';
  if (now.state !== 'open') return undefined;
  if (before.state !== 'open') return hasEnded(before) ? 'back' : 'resumed';
  return compareSeverity(now.severity, before.severity) < 0 ? 'worse' : undefined;
}

export function newsOf(
  alert: Alert,
  members: readonly Incident[],
  view: AlertView,
  rules: readonly MentionRule[],
): News | undefined {
  if (view.kind === 'outage') {
    const change = outageChange(alert.view, view);
    return change && { items: [{ change, faults: [] }], view, mention: view.mention };
  }
  const told = new Map(alert.members.map((member) => [member.incident, member]));
  const changeOf = (incident: Incident): NewsKind | undefined => changeSince(told.get(incident.id), incident);
  const items = kinds.flatMap((change) => {
    const faults = faultsAmong(members.filter((incident) => changeOf(incident) === change));
    return faults.length > 0 ? [{ change, faults }] : [];
  });
  // Those who were called to it already know that it is as bad as it is.
  const calling = members.filter((each) => each.state === 'open' && (changeOf(each) ?? 'changed') !== 'changed');
  return items.length > 0 ? { items, view, mention: whomToMention(calling, rules) } : undefined;
}
