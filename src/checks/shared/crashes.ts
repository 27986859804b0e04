import type { Advice, Lookup, Severity } from '../../diagnosis/finding';
import type { Thresholds } from '../../diagnosis/thresholds';
import type { Container, ContainerState, Pod } from '../../snapshot/cluster';
import { kubectl } from '../../snapshot/commands';
import { readPodMessage } from '../../snapshot/pod-messages';
import { hasFailed, jujuInit, nameOf } from '../../snapshot/pods';
import { ageOf, type Snapshot } from '../../snapshot/snapshot';
import { MINUTE } from '../../text/time';
import { count } from '../../text/wording';
import { describePod, type PodFault } from './pod-faults';
import { isYounger } from './progress';

const RESTARTS_OF_A_LOOP = 3;

/** The kubelet forgets a container's crashes once it has run for this long. */
const STABLE_RUN_MINUTES = 10;

/** A crash of Juju's own init container is a stuck init. */
export function workloadContainers(pod: Pod): Container[] {
  return [...pod.initContainers.filter((each) => each !== jujuInit(pod)), ...pod.containers];
}

export function lastExit({ state, lastState }: Container): ContainerState | undefined {
  return [state, lastState].find((each) => each?.kind === 'terminated');
}

/** A loop is in back-off most of the time, but can be caught just after a crash or in a short run between two. */
export function isCrashing(snapshot: Snapshot, container: Container): boolean {
  const { state, restarts, ready } = container;
  if (state?.reason === 'CrashLoopBackOff') return true;
  const exit = lastExit(container);
  if (!exit || !hasFailed(exit) || restarts < RESTARTS_OF_A_LOOP) return false;
  if (state?.kind === 'terminated') return true;
  const ran = Date.parse(exit.finishedAt ?? '') - Date.parse(exit.startedAt ?? '');
  const running = ageOf(snapshot, state?.startedAt);
  // Pods that were listed after the status was taken can have started in its future, and then tell nothing.
  if (running === undefined || running < -MINUTE || !(ran < STABLE_RUN_MINUTES * MINUTE)) return false;
  // A container with no probe is ready as soon as it starts. A node's reboot ends it with the reason `Unknown`.
  return exit.reason !== 'Unknown' && running < (ready ? ran + MINUTE : STABLE_RUN_MINUTES * MINUTE);
}

/** A new pod often crashes once or twice while what it needs comes up. */
export function crashSeverity(snapshot: Snapshot, pod: Pod, container: Container, thresholds: Thresholds): Severity {
  const early = container.restarts < RESTARTS_OF_A_LOOP && isYounger(snapshot, pod.createdAt, thresholds.newPodMinutes);
  return early ? 'info' : 'warning';
}

export function exitText(container: Container): string {
  const exit = lastExit(container);
  const reason = exit?.reason === undefined ? '' : ` (${exit.reason})`;
  const last = exit?.exitCode === undefined ? '' : `, last exit code ${exit.exitCode}${reason}`;
  return `${count(container.restarts, 'restart')}${last}`;
}

/** The kubelet's back-off message names both, which is all that a paste has. */
export function crashedContainer(
  snapshot: Snapshot,
  { pod, container, detail }: PodFault,
): { pod?: string; container?: string } {
  const said = readPodMessage(snapshot, detail);
  return { pod: pod?.name ?? said.pod, container: container ? nameOf(container) : said.container };
}

export function crashLog(snapshot: Snapshot, fault: PodFault): { advice: Advice; lookups: Lookup[] } {
  const { pod, container } = crashedContainer(snapshot, fault);
  if (pod === undefined || container === undefined) {
    return { advice: describePod(snapshot, 'See which container fails, and its last exit', fault), lookups: [] };
  }
  // A container that has ended and not yet restarted is still the current one.
  const previous = fault.container?.state?.kind !== 'terminated';
  const command = kubectl(snapshot, 'logs', pod, '-c', container, ...(previous ? ['--previous'] : []));
  return {
    advice: { kind: 'read-container-log', title: 'Read the log of the last crash', commands: [command] },
    lookups: [{ kind: 'container-log', pod, container, previous }],
  };
}
