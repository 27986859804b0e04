// Which of the names in a message are the charm's. A word's looks do not tell an option from a product or a parameter.
import { applicationNamed } from '../snapshot/applications';
import type { Snapshot } from '../snapshot/snapshot';
import type { ReportedStatus } from '../snapshot/statuses';
import { familyOf } from './families';
import { readMessage } from './messages';

const MOST_NAMED = 4;

/** Where the charm's metadata was not read, an action that the message calls one is taken to exist. */
export function actionsNamed(snapshot: Snapshot, reported: ReportedStatus): string[] {
  const { actions, words } = readMessage(snapshot, reported).names;
  const declared = snapshot.charms?.get(reported.application)?.actions;
  const known = declared ?? Object.keys(familyOf(applicationNamed(snapshot, reported.application))?.actions ?? {});
  const byWording = actions.filter((name) => declared?.includes(name) ?? true);
  const byName = words.filter((word) => word.includes('-') && known.includes(word));
  return [...new Set([...byWording, ...byName])].slice(0, MOST_NAMED);
}

/** Only options that the charm is known to have. */
export function optionsNamed(snapshot: Snapshot, reported: ReportedStatus): string[] {
  const { application } = reported;
  const declared =
    snapshot.options?.get(application)?.map(({ name }) => name) ?? snapshot.charms?.get(application)?.options ?? [];
  // A charm that checks its options in Python often prints them with underscores.
  const bySpelling = new Map(declared.map((name) => [name.toLowerCase().replaceAll('_', '-'), name]));
  const { options } = readMessage(snapshot, reported).names;
  return options.flatMap((word) => bySpelling.get(word) ?? []).slice(0, MOST_NAMED);
}

/** The application's own endpoints, where the input gives them. */
export function endpointsOf(snapshot: Snapshot, application: string): Set<string> {
  const declared = snapshot.charms?.get(application)?.endpoints.map(({ name }) => name);
  const names = declared ?? applicationNamed(snapshot, application)?.endpoints ?? [];
  // A peer relation always exists, and "waiting for cluster" is about its members.
  return new Set(names.filter((name) => !/^(cluster|restart|upgrade)$|peer|replicas/.test(name)));
}
