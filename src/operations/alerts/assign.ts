import { compareSeverity } from '../../diagnosis/finding';
import { groupBy, type Group } from '../../snapshot/collections';
import type { Incident } from '../incidents/record';
import type { Alert } from './record';
import { alertViewOf, type AlertView } from './view';

/** More new findings than this in one round are a storm. */
const MAX_SEPARATE_ALERTS = 5;

/** Keeps an alert within one stored item. */
const MAX_MEMBERS = 3000;

export type Destination = Pick<Alert, 'channel' | 'owner'>;

export interface Assignment {
  readonly alert: Alert;
  readonly members: Incident[];
}

function newAlert(
  destination: Destination,
  others: readonly Alert[],
  kind: AlertView['kind'],
  members: Group<Incident>,
): Assignment {
  const [{ outage, alarm, ...first }] = members;
  // A storm keeps its id when its first incident leaves it.
  let { id } = first;
  while (others.some((alert) => alert.id === id)) id += '+';
  const view = alertViewOf(kind, members, [], alarm.since);
  return { alert: { ...destination, id, outage, view, members: [], models: [], raised: false }, members };
}

/**
 * Gives each of a destination's alerts its incidents. Those that are worth an alert and have none join one or get a new
 * one, and the new ones come first, the worst at their head. An alert that `mustWait` keeps its incidents, and is left out.
 */
export function assign(
  destination: Destination,
  incidents: readonly Incident[],
  alerts: readonly Alert[],
  mustWait: (alert: Alert) => boolean = () => false,
): Assignment[] {
  const untaken = new Map(incidents.map((incident) => [incident.id, incident]));
  const known = alerts.map((alert) => ({
    alert,
    members: alert.members.flatMap(({ incident }) => untaken.get(incident) ?? []),
  }));
  for (const { id } of known.flatMap(({ members }) => members)) untaken.delete(id);
  const untold = [...untaken.values()]
    .filter(({ state, lasting }) => state === 'open' && lasting)
    .sort((a, b) => compareSeverity(a.alarm.severity, b.alarm.severity));

  const ready = known.filter(({ alert }) => !mustWait(alert));
  const fresh: Assignment[] = [];
  for (const [outage, all] of groupBy(untold, (incident) => incident.outage)) {
    if (outage === undefined && all.length <= MAX_SEPARATE_ALERTS) {
      fresh.push(...all.map((incident) => newAlert(destination, alerts, 'finding', [incident])));
      continue;
    }
    const kind = outage === undefined ? 'storm' : 'outage';
    // The rest wait for the next round.
    const members: Group<Incident> = [all[0], ...all.slice(1, MAX_MEMBERS)];
    const host = ready.find(
      ({ alert }) =>
        alert.view.kind === kind &&
        alert.view.state === 'open' &&
        alert.outage === outage &&
        // Whoever took on the earlier storm has not taken on this one.
        (kind === 'outage' || !alert.acknowledged) &&
        alert.members.length + members.length <= MAX_MEMBERS,
    );
    if (host) host.members.push(...members);
    else fresh.push(newAlert(destination, alerts, kind, members));
  }
  return [...fresh, ...ready];
}
