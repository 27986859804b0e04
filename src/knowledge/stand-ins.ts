import { knowledge } from 'virtual:knowledge';
import { applicationNamed } from '../snapshot/applications';
import { groupBy } from '../snapshot/collections';
import { linksOf } from '../snapshot/links';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { charmNameOf } from './families';

export const deployedByCharm = perSnapshot(({ status }) => groupBy(status.applications, charmNameOf));

/**
 * The application that a name in capitals, such as VAULT, stands for in this one's advice: itself, or the only related
 * one of those charms, or else the only one that is deployed.
 */
export function applicationCalled(snapshot: Snapshot, application: string, standIn: string): Application | undefined {
  const charms = Object.hasOwn(knowledge.standIns, standIn) ? (knowledge.standIns[standIn] ?? []) : [];
  const deployed = charms.flatMap((charm) => deployedByCharm(snapshot).get(charm) ?? []);
  const own = applicationNamed(snapshot, application);
  if (own && deployed.includes(own)) return own;
  const neighbours = new Set(linksOf(snapshot, application).map(({ other }) => other.application));
  const related = deployed.filter(({ name }) => neighbours.has(name));
  // The one that is meant may be in another model, behind an offer.
  const isElsewhere = snapshot.status.remoteApplications.some(({ name }) => neighbours.has(name));
  const [only, another] = related.length > 0 || isElsewhere ? related : deployed;
  return another ? undefined : only;
}
