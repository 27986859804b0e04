import type { Container, Pod } from '../snapshot/cluster';
import { hasFailed, jujuInit, operatorPod, unitOf, workloadPods } from '../snapshot/pods';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { runningHook } from '../snapshot/units';
import { isAtLeast } from '../snapshot/version';
import { MINUTE } from '../text/time';
import { isRunning, operatorVersion } from './operator';

/** No operator is restarted for a younger init, whatever the thresholds say, because the proxy knows only this. */
export const MIN_INIT_MINUTES = 5;

export type InitCause =
  | 'crashing'
  | 'not-introduced'
  | 'operator-down'
  | 'exec-refused'
  | 'not-tied'
  | 'hook-deadlock'
  | 'hooks-queued'
  | 'missed-start';

/** A pod that is in Juju's own init container. */
export interface Init {
  readonly pod: Pod;
  readonly container: Container;
  readonly unit?: Unit;
  /** Milliseconds, where the input tells. */
  readonly age?: number;
  readonly cause: InitCause;
  /** The unit whose hook holds the application's hook lock. */
  readonly holder?: Unit;
}

export function hasFinished({ state }: Container): boolean {
  return state?.kind === 'terminated' && !hasFailed(state);
}

function isInitCrashing(snapshot: Snapshot, container: Container): boolean {
  const { state, lastState, restarts } = container;
  if (state?.kind === 'waiting') return state.reason === 'CrashLoopBackOff' || state.reason === 'RunContainerError';
  if (state?.kind === 'terminated') return !hasFinished(container);
  // Caught between two crashes. A node's reboot also leaves a failed last state, but not one that reads `Error`.
  return restarts >= 2 && lastState?.reason === 'Error' && (ageOf(snapshot, state?.startedAt) ?? Infinity) < MINUTE;
}

/** Up to 2.7 a worker of its own did the init, beside the hooks. */
function initWaitsForHooks(snapshot: Snapshot, application: string): boolean {
  const version = operatorVersion(snapshot, application);
  return version === undefined || isAtLeast(version, '2.8.0');
}

function lockHolder(snapshot: Snapshot, { name, units }: Application): Unit | undefined {
  if (!initWaitsForHooks(snapshot, name)) return undefined;
  return units.find((unit) => runningHook(unit) && (ageOf(snapshot, unit.agent.since) ?? Infinity) >= MINUTE);
}

function handshakeCause(snapshot: Snapshot, pod: Pod, application: string, holder: Unit | undefined): InitCause {
  const unit = unitOf(snapshot, pod);
  const operator = operatorPod(snapshot, application);
  if (!operator || !isRunning(operator) || unit?.agent.value === 'lost') return 'operator-down';
  if (unit?.agent.value === 'failed') return 'exec-refused';
  if (!unit) return 'not-tied';
  if (holder) return 'hook-deadlock';
  if (pod.unit === undefined) return 'not-tied';
  return unit.agent.value === 'executing' && initWaitsForHooks(snapshot, application) ? 'hooks-queued' : 'missed-start';
}

/** Oldest first. An init that has not started, for want of a node, a volume or its image, is another fault. */
export function initsOf(snapshot: Snapshot, application: Application): Init[] {
  const pods = workloadPods(snapshot, application.name);
  if (pods.length === 0) return [];
  const holder = lockHolder(snapshot, application);
  const inits = pods.flatMap((pod): Init[] => {
    const container = jujuInit(pod);
    if (!container || pod.deletedAt !== undefined || pod.phase === 'Failed') return [];
    const found = { pod, container, unit: unitOf(snapshot, pod) };
    if (isInitCrashing(snapshot, container)) {
      const since = pod.conditions.find(({ type, met }) => type === 'Initialized' && !met)?.since ?? pod.createdAt;
      return [{ ...found, age: ageOf(snapshot, since), cause: 'crashing' }];
    }
    if (container.state?.kind !== 'running') return [];
    const cause =
      container.name === 'charm-init' ? 'not-introduced' : handshakeCause(snapshot, pod, application.name, holder);
    return [{ ...found, age: ageOf(snapshot, container.state.startedAt), cause, holder }];
  });
  return inits.sort((a, b) => (b.age ?? 0) - (a.age ?? 0));
}

export function restartHelps({ cause }: Init): boolean {
  return cause === 'hook-deadlock' || cause === 'missed-start';
}

/** The inits that a restart of the operator would free, and that have waited long enough to justify one. */
export function initsToFree(snapshot: Snapshot, application: Application, minutes = MIN_INIT_MINUTES): Init[] {
  const least = Math.max(minutes, MIN_INIT_MINUTES) * MINUTE;
  return initsOf(snapshot, application).filter((init) => restartHelps(init) && (init.age ?? 0) >= least);
}
