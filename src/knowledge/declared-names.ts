// Which of the names in a message are the charm's. A word's looks do not tell an option from a product or a parameter.
import { applicationNamed } from '../snapshot/applications';
import { actionNamesOf } from '../snapshot/charms';
import { textOf } from '../snapshot/juju-messages';
import type { Snapshot } from '../snapshot/snapshot';
import { type ReportedStatus } from '../snapshot/statuses';
import { familyOf } from './families';
import { readMessage } from './messages';

const MOST_NAMED = 4;

/** Where the charm's metadata was not read, an action that the message calls one is taken to exist. */
export function actionsNamed(snapshot: Snapshot, reported: ReportedStatus): string[] {
  const { actions, words } = readMessage(snapshot, reported).names;
  const declared = actionNamesOf(snapshot, reported.application);
  const known = declared ?? Object.keys(familyOf(applicationNamed(snapshot, reported.application))?.actions ?? {});
  const byWording = actions.filter((name) => declared?.includes(name) ?? true);
  const byName = known.filter(
    (name) => name.includes('-') && words.includes(name) && textOf(reported.state).includes(name),
  );
  return [...new Set([...byWording, ...byName])].slice(0, MOST_NAMED);
}

/** A charm often prints the name of an option with underscores. */
export const dashed = (name: string): string => name.toLowerCase().replaceAll('_', '-');

/** Undefined where neither its configuration nor its charm's metadata was read. */
function optionsOf({ options, charms }: Snapshot, application: string): readonly string[] | undefined {
  return options?.get(application)?.map(({ name }) => name) ?? charms?.get(application)?.options;
}

/** Those of `declared` that are among the words. */
function spelledAs(declared: readonly string[], words: readonly string[]): string[] {
  const bySpelling = new Map(declared.map((name) => [dashed(name), name]));
  const found = words.flatMap((word) => bySpelling.get(word) ?? []);
  // A plain word such as `port` is in many a message by chance.
  const marked = found.filter((name) => /[_.-]/.test(name));
  return (marked.length > 0 ? marked : found).slice(0, MOST_NAMED);
}

/** Only options that the charm is known to have. */
export function optionsNamed(snapshot: Snapshot, reported: ReportedStatus): string[] {
  return spelledAs(optionsOf(snapshot, reported.application) ?? [], readMessage(snapshot, reported).names.options);
}

/** The action that has most of its parameters in the message, with those. */
export function parametersNamed(
  snapshot: Snapshot,
  reported: ReportedStatus,
): { action: string; parameters: string[] } | undefined {
  const words = readMessage(snapshot, reported).names.options.filter((word) => word.includes('-'));
  return Object.entries(snapshot.charms?.get(reported.application)?.parameters ?? {})
    .map(([action, all]) => ({
      action,
      parameters: spelledAs(
        all.map(({ name }) => name),
        words,
      ),
    }))
    .sort((a, b) => b.parameters.length - a.parameters.length)
    .find(({ parameters }) => parameters.length > 0);
}

/** The names that a message quotes as if they were options, where the charm's options were read and lack them. */
export function nonOptionsNamed(snapshot: Snapshot, reported: ReportedStatus): string[] {
  const declared = optionsOf(snapshot, reported.application)?.map(dashed);
  const endpoints = endpointsOf(snapshot, reported.application);
  const { quoted } = readMessage(snapshot, reported).names;
  return quoted
    .filter((name) => declared?.includes(dashed(name)) === false && !endpoints.has(name))
    .slice(0, MOST_NAMED);
}

/** The application's own endpoints, where the input gives them. */
export function endpointsOf(snapshot: Snapshot, application: string): Set<string> {
  const declared = snapshot.charms?.get(application)?.endpoints.map(({ name }) => name);
  const names = declared ?? applicationNamed(snapshot, application)?.endpoints ?? [];
  // A peer relation always exists, and "waiting for cluster" is about its members.
  return new Set(names.filter((name) => !/^(cluster|restart|upgrade)$|peer|replicas/.test(name)));
}
