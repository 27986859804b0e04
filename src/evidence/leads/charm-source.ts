// A status message, to the line of the deployed charm that sets it. That is evidence, and never by itself the cause.
import type { Lookup } from '../../diagnosis/finding';
import type { MessageSource } from '../../snapshot/charm-source';
import { linksOf } from '../../snapshot/links';
import type { Snapshot } from '../../snapshot/snapshot';
import { listOf, quoted } from '../../text/wording';
import { isTelling } from '../candidates';
import type { Lead } from '../lead';

const QUOTED = 120;

/** How the options and endpoints that the line's condition tests stand now, where that is known. */
function statesOf(snapshot: Snapshot, { application, options, endpoints }: MessageSource): string[] {
  const sources = { user: 'which a person has set', default: 'which is at its default', unset: 'which is not set' };
  const related = new Set(linksOf(snapshot, application).map(({ own }) => own.name));
  const peers = snapshot.charms?.get(application)?.endpoints.filter(({ role }) => role === 'peer');
  const isKnown = (name: string): boolean =>
    snapshot.status.relations !== undefined && peers?.every((peer) => peer.name !== name) === true;
  return [
    ...(snapshot.options?.get(application) ?? [])
      .filter(({ name }) => options.includes(name))
      .map(({ name, source }) => `the option ${name}, ${sources[source]}`),
    ...endpoints
      .filter(isKnown)
      .map((name) => `the endpoint ${name}, which is ${related.has(name) ? '' : 'not '}related`),
  ];
}

export const charmSource: Lead = ({ snapshot, application: { name }, unit: { workload }, telling }) => {
  const { value, message } = workload;
  if (!['blocked', 'waiting'].includes(value) || message === '' || (telling && isTelling(telling))) return undefined;
  const lookups: Lookup[] = [{ kind: 'charm-source', application: name, message }];
  const [line, other] =
    snapshot.messageSources?.filter((each) => each.application === name && each.message === message) ?? [];
  // Of several lines with the same words, nothing tells which one ran.
  if (!line || other) return { lookups };
  if (line.options.length > 0) lookups.push({ kind: 'options', application: name });
  if (line.endpoints.length > 0) lookups.push({ kind: 'charms' });
  const where = `${line.file} line ${line.line}${line.function === undefined ? '' : `, in ${line.function}`}`;
  const fact = `The charm of ${name} has that message at ${where}${line.condition === undefined ? '' : `, under ${quoted(line.condition, QUOTED)}`}`;
  const states = statesOf(snapshot, line);
  return {
    trail: [{ subject: name, fact, source: 'charm' }],
    says: states.length === 0 ? undefined : `The charm says so after testing ${listOf(states)}.`,
    lookups,
  };
};
