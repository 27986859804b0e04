import type { ClusterEvent, Pod } from './cluster';
import { compareText, groupBy } from './collections';
import { perSnapshot, type Snapshot } from './snapshot';

const warningsByObject = perSnapshot(({ namespace }) => {
  const warnings = (namespace?.events ?? []).filter(({ warning }) => warning);
  warnings.sort((a, b) => compareText(b.lastAt ?? '', a.lastAt ?? ''));
  return groupBy(warnings, ({ object }) => `${object.kind} ${object.name}`);
});

/** Newest first. */
export function warningsAbout(snapshot: Snapshot, kind: string, name: string): readonly ClusterEvent[] {
  return warningsByObject(snapshot).get(`${kind} ${name}`) ?? [];
}

/** A StatefulSet reuses a pod's name, so the events of its forerunners are told apart by UID. */
export function podWarnings(snapshot: Snapshot, { name, uid }: Pod): ClusterEvent[] {
  return warningsAbout(snapshot, 'Pod', name).filter(({ object }) => (object.uid ?? uid) === uid);
}

/** The Service that a message calls by its name in the cluster, as one about a webhook does. */
export function serviceNamedIn(message: string): { name: string; namespace: string } | undefined {
  const [, name, namespace] = /\/\/([a-z\d-]{1,63})\.([a-z\d-]{1,63})\.svc\b/.exec(message) ?? [];
  return name === undefined || namespace === undefined ? undefined : { name, namespace };
}
