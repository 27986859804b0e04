import { withEvidence } from '../../snapshot/evidence';
import type { Snapshot } from '../../snapshot/snapshot';
import type { JujuSourceName } from '../../snapshot/sources';
import { charms } from './charms';
import { controllerCertificates } from './controller-certificates';
import { histories } from './history';
import { log } from './log';
import { messageSources } from './message-sources';
import { options } from './options';
import type { SavedEvidence, SavedReader, SourceReader } from './reader';
import { relationData } from './relation-data';
import { secrets } from './secrets';

export const sourceReaders: Readonly<Record<JujuSourceName, SourceReader>> = {
  log,
  histories,
  charms,
  options,
  relationData,
  secrets,
  messageSources,
  controllerCertificates,
};

export const evidenceReaders: readonly SavedReader[] = Object.values(sourceReaders).flatMap(({ saved }) => saved ?? []);

export function withSavedEvidence(snapshot: Snapshot, saved: readonly SavedEvidence[]): Snapshot {
  const parts = saved.map(({ evidenceFor }) => evidenceFor(snapshot.status));
  const joined = <Item>(lists: (Item[] | undefined)[]): Item[] | undefined =>
    lists.some(Boolean) ? lists.flatMap((list) => list ?? []) : undefined;
  // Only a history can fail to fit its model.
  const gap = parts.find((part) => part.gap)?.gap;
  return withEvidence(gap === undefined ? snapshot : { ...snapshot, unread: { ...snapshot.unread, histories: gap } }, {
    histories: joined(parts.map((part) => part.histories)),
    options: joined(parts.map((part) => part.options)),
    relationData: joined(parts.map((part) => part.relationData)),
  });
}
