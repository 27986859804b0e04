import type { Pod } from '../../snapshot/cluster';
import { episodeOf } from '../../snapshot/episodes';
import { isReady } from '../../snapshot/pods';
import { ageOf, type Snapshot } from '../../snapshot/snapshot';
import type { Application, State } from '../../snapshot/status';
import type { ReportedStatus } from '../../snapshot/statuses';
import { count, duration, quoted } from '../../text/wording';

/** Juju works these out when it is asked, and leaves the time of the state before them. */
export function isUndated({ value, message }: State): boolean {
  return value === 'lost' || value === 'down' || (value === 'unknown' && message.startsWith('agent lost'));
}

/** `blocked for 3 hours: “no primary”`. */
export function stateWords(snapshot: Snapshot, state: State): string {
  const age = isUndated(state) ? undefined : ageOf(snapshot, state.since);
  const lasted = age === undefined ? '' : ` for ${duration(age)}`;
  return `${state.value || 'unknown'}${lasted}${state.message && `: ${quoted(state.message, 200)}`}`;
}

/** The same for a unit's or an application's own status, which is dated by its episode. */
export function statusWords(snapshot: Snapshot, status: ReportedStatus): string {
  const { start, isMixed } = episodeOf(snapshot, status);
  return stateWords(snapshot, isMixed ? status.state : { ...status.state, since: start });
}

/** `postgresql, 14/stable, revision 553`. */
export function charmWords({ charm, channel, revision }: Pick<Application, 'charm' | 'channel' | 'revision'>): string {
  return [charm, channel, revision !== undefined && `revision ${revision}`].filter(Boolean).join(', ');
}

function podState(pod: Pod): string {
  if (pod.deletedAt !== undefined) return 'terminating';
  if (isReady(pod)) return 'ready';
  const waiting = [...pod.initContainers, ...pod.containers].find(({ state }) => state?.kind === 'waiting');
  return `not ready (${waiting?.state?.reason ?? pod.reason ?? pod.phase})`;
}

/** `db-0, ready, 2 restarts`. */
export function podWords(pod: Pod): string {
  const restarts = [...pod.initContainers, ...pod.containers].reduce((sum, each) => sum + each.restarts, 0);
  return [pod.name, podState(pod), restarts > 0 && count(restarts, 'restart')].filter(Boolean).join(', ');
}
