// Incidents that have ended. Each is filed by its model, and again by the day that it ended.
import type { Store } from '../../ports/store';
import { DAY } from '../../text/time';
import { Records } from '../storage/records';
import { incidentKey, incidents, INCIDENTS, incidentSchema, type Incident } from './record';

export const KEPT_DAYS = 90;

const past = new Records(incidentSchema, ({ endedAt = 0 }) => endedAt + KEPT_DAYS * DAY);

const ofModel = (uuid = 'none'): string => `past-incidents#${uuid}`;
const ofDay = (at: number): string => `ended-incidents#${new Date(at).toISOString().slice(0, 10)}`;

/** One that comes back is filed again when it ends again. */
export async function archive(store: Store, incident: Incident): Promise<void> {
  const { id, model, endedAt, lasting } = incident;
  if (!lasting || endedAt === undefined) return;
  const partitions = [ofModel(model?.uuid), ofDay(endedAt)];
  await Promise.all(partitions.map((partition) => past.put(store, { partition, sort: id }, incident)));
}

export function pastIncidentsOf(store: Store, uuid: string): Promise<Incident[]> {
  return past.list(store, ofModel(uuid));
}

export async function incidentNamed(store: Store, id: string, uuid?: string): Promise<Incident | undefined> {
  const live = await incidents.get(store, incidentKey({ id }));
  return live ?? past.get(store, { partition: ofModel(uuid), sort: id });
}

/** The incidents that are open, and those that have ended since `from`. */
export async function incidentsSince(store: Store, from: number, now: number): Promise<Incident[]> {
  const first = Math.floor(from / DAY);
  const days = Array.from({ length: Math.floor(now / DAY) - first + 1 }, (_, index) => (first + index) * DAY);
  const lists = await Promise.all([
    ...days.map((day) => past.list(store, ofDay(day))),
    incidents.list(store, INCIDENTS),
  ]);
  // The last copy of each is its latest.
  const latest = new Map(lists.flat().map((incident) => [incident.id, incident]));
  return [...latest.values()].filter(({ lasting, endedAt = now }) => lasting && endedAt >= from);
}
