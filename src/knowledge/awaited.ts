import { sortedNames } from '../snapshot/collections';
import { linksOf, type RelationEnd } from '../snapshot/links';
import type { Snapshot } from '../snapshot/snapshot';
import type { ReportedStatus } from '../snapshot/statuses';
import { readMessage } from './messages';
import { awaitedBy } from './neighbours';
import { idleRelationsOf, requestedRelation } from './relation-requests';

/** The relations that a status is about and that the model has: by endpoint, else by what it names, else those that give it nothing. */
export function relationsAwaited(snapshot: Snapshot, reported: ReportedStatus): RelationEnd[] {
  const ends = linksOf(snapshot, reported.application);
  if (ends.length === 0) return [];
  const said = readMessage(snapshot, reported);
  const endpoints = [said.rule?.endpoint, ...said.names.relations];
  const byEndpoint = ends.filter(({ own }) => own.name !== undefined && endpoints.includes(own.name));
  if (byEndpoint.length > 0) return byEndpoint;
  const named = awaitedBy(snapshot, reported);
  if (named.length > 0) return ends.filter(({ other }) => named.includes(other.application));
  const isUnnamed = said.speaksOf('wants-relation') && !requestedRelation(snapshot, reported);
  return isUnnamed ? idleRelationsOf(snapshot, reported.application) : [];
}

/** The applications at the far ends of those or, where relations are unknown, the ones that the status names. */
export function applicationsAwaited(snapshot: Snapshot, reported: ReportedStatus): string[] {
  if (!snapshot.status.relations) return awaitedBy(snapshot, reported);
  return sortedNames(relationsAwaited(snapshot, reported).map(({ other }) => other.application));
}
