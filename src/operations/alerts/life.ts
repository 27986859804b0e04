// An alert's life: from its state and its incidents, its next state and what to say. It is pure.
import { createHash } from 'node:crypto';
import { distinct, type Group } from '../../snapshot/collections';
import { fullName } from '../../snapshot/model';
import { hasEnded, type Incident } from '../incidents/record';
import type { NoticeOf } from '../notices';
import { asTold, newsOf, type News } from './news';
import { MAX_ALERT_MODELS, type Alert } from './record';
import { alertViewOf, whomToMention, type AlertView, type MentionRule } from './view';

export interface Circumstances {
  readonly now: number;
  readonly rules: readonly MentionRule[];
  /** How long a critical alert may go unacknowledged. Absent where it has no button for that. */
  readonly raiseAfterMs?: number;
}

export interface AlertStep {
  /** To be stored once everything has been said. Absent when the alert is to be forgotten. */
  readonly next?: Alert;
  /** In order. An `alert` is its own message, to post or to edit, and the others go in its thread. */
  readonly say: readonly NoticeOf<'alert' | 'alert-news' | 'alert-raised'>[];
}

export function alertNotice({ id, view, acknowledged, channel, owner }: Alert): NoticeOf<'alert'> {
  return { kind: 'alert', id, view, acknowledgedBy: acknowledged?.by, meantFor: owner && channel };
}

/**
 * Changes with whatever is worth an edit. Ages are not, nor is forgetting an incident that has ended. An acknowledgement
 * is, so that the next round mends a message that a press and a round edited at once.
 */
function fingerprintOf(
  members: readonly Incident[],
  { rules }: Circumstances,
  { acknowledged }: Pick<Alert, 'acknowledged'>,
): string {
  const current = members.filter((incident) => !hasEnded(incident));
  const states = current.map(({ id, model, state, flappingUntil, lingering, worsenings, shifts, alarm }) =>
    [
      [id, model && fullName(model), state, flappingUntil !== undefined, lingering?.state, worsenings, shifts],
      [alarm.id, alarm.severity, alarm.units, alarm.unitNames, alarm.cause, alarm.holdsUp],
    ].join(),
  );
  const all = JSON.stringify([states.sort(), whomToMention(current, rules), acknowledged?.by]);
  return createHash('sha256').update(all).digest('hex').slice(0, 16);
}

const isCritical = ({ state, severity }: AlertView): boolean => state === 'open' && severity === 'critical';

/** Whoever took on an alert did not take on its return, nor its turning critical. */
function attentionAfter(
  alert: Alert,
  view: AlertView,
  news: News | undefined,
  now: number,
): Pick<Alert, 'acknowledged' | 'raised' | 'criticalSince'> {
  const hasReturned = view.state === 'open' && alert.view.state !== 'open';
  const hasOutgrown = isCritical(view) && alert.acknowledged?.severity === 'warning';
  const hasTurnedCritical = isCritical(view) && !isCritical(alert.view) && news !== undefined;
  const needsTaking = hasReturned || hasOutgrown;
  const since = needsTaking || !alert.message ? now : (alert.criticalSince ?? now);
  return {
    acknowledged: needsTaking ? undefined : alert.acknowledged,
    raised: alert.raised && !needsTaking && !hasTurnedCritical,
    criticalSince: isCritical(view) ? since : undefined,
  };
}

function modelsAfter({ models: earlier }: Alert, members: readonly Incident[]): Alert['models'] {
  const models = members.flatMap(({ model, alarm }) => [model ?? [], alarm.heldUpModels ?? []].flat());
  return distinct([...earlier, ...models], ({ uuid }) => uuid).slice(0, MAX_ALERT_MODELS + 1);
}

function redraw(alert: Alert, members: Group<Incident>, circumstances: Circumstances): AlertStep {
  const { now, rules } = circumstances;
  const view = alertViewOf(alert.view.kind, members, rules, now);
  if (!alert.message && view.state === 'quiet') return { say: [] };
  const news = alert.message && newsOf(alert, members, view, rules);
  const attention = attentionAfter(alert, view, news, now);
  const told = new Map(alert.members.map((member) => [member.incident, member]));
  const next = {
    ...alert,
    ...attention,
    view,
    members: members.map((incident) => asTold(incident, told.get(incident.id))),
    models: modelsAfter(alert, members),
    drawn: fingerprintOf(members, circumstances, attention),
  };
  return { next, say: [alertNotice(next), ...(news ? [{ kind: 'alert-news', news } as const] : [])] };
}

function raiseIfUnheeded(alert: Alert, { now, raiseAfterMs = Infinity }: Circumstances): AlertStep {
  const { criticalSince, raised, acknowledged, view } = alert;
  if (criticalSince === undefined || raised || acknowledged) return { next: alert, say: [] };
  const waited = now - criticalSince;
  // It was noted under a clock that was fast.
  if (waited < 0) return { next: { ...alert, criticalSince: now }, say: [] };
  if (waited < raiseAfterMs) return { next: alert, say: [] };
  return { next: { ...alert, raised: true }, say: [{ kind: 'alert-raised', view, waited }] };
}

/**
 * One step, after which another may be due. `members` are those of the alert's incidents that its channel still
 * watches, and any that join it. With nothing to do, `next` is the same object.
 */
export function nextStep(alert: Alert, [first, ...rest]: readonly Incident[], circumstances: Circumstances): AlertStep {
  if (!first) {
    const view = { ...alert.view, state: 'unwatched' } as const;
    return { say: alert.message && !hasEnded(alert.view) ? [alertNotice({ ...alert, view })] : [] };
  }
  const members: Group<Incident> = [first, ...rest];
  const isDrawn = alert.message && alert.drawn === fingerprintOf(members, circumstances, alert);
  return isDrawn ? raiseIfUnheeded(alert, circumstances) : redraw(alert, members, circumstances);
}

/** After a press of Acknowledge. The first person keeps it, and an alert that is not open takes nobody. */
export function acknowledgedBy(alert: Alert, user: string): Alert | undefined {
  const { view, acknowledged = { by: user, severity: view.severity } } = alert;
  return view.state === 'open' ? { ...alert, acknowledged } : undefined;
}
