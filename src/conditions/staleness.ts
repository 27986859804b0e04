import { kindOf, type ApplicationKind } from '../snapshot/applications';
import type { Pod } from '../snapshot/cluster';
import { readPodMessage } from '../snapshot/pod-messages';
import { hasAllPods, podOf, unitOf, workloadPods } from '../snapshot/pods';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { hasFailedHook, isLeaving, runningHook } from '../snapshot/units';
import { MINUTE } from '../text/time';
import { canRetry, failuresOf, type Failure } from './hook-resolution';
import { hasOldOperator, operatorVersion, restartOf } from './operator';

/** Nothing is written for a younger stale unit, whatever the thresholds say, because the proxy knows only this. */
export const MIN_STALE_MINUTES = 10;

/** What keeps a stale unit in the model, the most telling first. */
export const holds = [
  'old-operator',
  'stuck-operator',
  'failed-hook',
  'teardown-running',
  'sidecar-teardown',
  'unknown-teardown',
  'pod-ended',
  'pod-lingers',
  'pod-expected',
  'machine-teardown',
] as const;

export type Hold = (typeof holds)[number];

export interface StaleUnit {
  readonly unit: Unit;
  readonly hold: Hold;
  /** It has been so for at least this many milliseconds, where the input tells. */
  readonly age?: number;
}

export function youngest(ages: readonly (number | undefined)[]): number | undefined {
  return ages.reduce((least, age) => (age === undefined ? least : Math.min(age, least ?? age)), undefined);
}

/** What the units of one application are judged against. */
interface Surroundings {
  readonly snapshot: Snapshot;
  readonly application: Application;
  readonly kind: ApplicationKind;
  readonly pods: readonly Pod[];
  readonly allPodsTied: boolean;
  readonly newestPodAge?: number;
  readonly least: number;
}

/** Whether the pod list shows that a unit's pod has gone, though its status does not say so. */
function hasLostPod({ snapshot, pods, allPodsTied }: Surroundings, unit: Unit): boolean {
  if (!hasAllPods(snapshot) || podOf(snapshot, unit) || unit.agent.value === 'allocating') return false;
  if (isLeaving(unit)) return unit.providerId !== undefined || allPodsTied;
  // Wanted units with no pods at all are a fault of the scale, or a list that was filtered.
  if (pods.length === 0) return false;
  return unit.providerId !== undefined || (unit.address !== undefined && allPodsTied);
}

/** A Deployment replaces a pod that was evicted, but keeps it. Juju keeps its unit, in error, for as long. */
function hasEndedPod({ snapshot, application, kind }: Surroundings, unit: Unit): boolean {
  if (kind === 'machine' || kind === 'sidecar' || unit.workload.value !== 'error') return false;
  const pod = podOf(snapshot, unit);
  if (pod) return pod.phase === 'Failed' && pod.ownerKind !== 'StatefulSet' && pod.deletedAt === undefined;
  const isSurplus = application.units.length > (application.scale ?? Infinity);
  // A table and the rows of kubectl have nothing that ties a unit to its pod.
  const mayHavePod = !hasAllPods(snapshot) || unit.providerId === undefined;
  return mayHavePod && isSurplus && readPodMessage(snapshot, unit.workload.message).hasEnded;
}

/** `undefined` for a unit that is not stale. */
function lasted(around: Surroundings, unit: Unit): { age?: number } | undefined {
  const { snapshot, kind, least } = around;
  if (unit.workload.value === 'terminated') {
    const age = ageOf(snapshot, unit.workload.since);
    const pod = podOf(snapshot, unit);
    if (pod && pod.deletedAt === undefined && !isLeaving(unit)) return undefined;
    return (age === undefined ? kind !== 'machine' : age >= least) ? { age } : undefined;
  }
  if (hasEndedPod(around, unit)) {
    const age = ageOf(snapshot, unit.workload.since);
    return (age ?? least) >= least ? { age } : undefined;
  }
  if (kind === 'machine' || !hasLostPod(around, unit)) return undefined;
  // Nothing dates the loss of a pod, so everything that could have come with it must be old.
  const age = youngest([ageOf(snapshot, unit.workload.since), ageOf(snapshot, unit.agent.since), around.newestPodAge]);
  return age !== undefined && age >= least ? { age } : undefined;
}

function isExpected({ name, scale, units }: Application, unit: Unit): boolean {
  if (unit.life === 'alive') return true;
  if (scale === undefined) return false;
  if (unit.providerId?.startsWith(`${name}-`) && /^\d+$/.test(unit.providerId.slice(name.length + 1))) {
    return Number(unit.providerId.slice(name.length + 1)) < scale;
  }
  return unit.life === undefined && units.length <= scale;
}

function holdOf(around: Surroundings, unit: Unit): Hold {
  const { snapshot, application, kind, least } = around;
  if (hasEndedPod(around, unit)) return 'pod-ended';
  if (kind === 'machine') return 'machine-teardown';
  const pod = podOf(snapshot, unit);
  if (pod && (kind !== 'sidecar' || pod.deletedAt !== undefined)) return 'pod-lingers';
  if (!pod && isExpected(application, unit)) return 'pod-expected';
  if (kind === 'podspec' && hasOldOperator(snapshot, application.name)) return 'old-operator';
  if (hasFailedHook(unit)) return 'failed-hook';
  if (kind === 'sidecar') return 'sidecar-teardown';
  if (kind !== 'podspec' || operatorVersion(snapshot, application.name) === undefined) return 'unknown-teardown';
  const progressing = runningHook(unit) !== undefined && (ageOf(snapshot, unit.agent.since) ?? 0) < least;
  return progressing ? 'teardown-running' : 'stuck-operator';
}

/** The units that have outlived their pods by this many minutes. With no times to go by, the `terminated` ones. */
export function staleUnitsOf(snapshot: Snapshot, application: Application, minutes: number): StaleUnit[] {
  const kind = kindOf(snapshot, application);
  if (kind === 'machine' && application.units.every(({ workload }) => workload.value !== 'terminated')) return [];
  const pods = workloadPods(snapshot, application.name);
  const around: Surroundings = {
    snapshot,
    application,
    kind,
    pods,
    allPodsTied: pods.every((pod) => pod.unit !== undefined || unitOf(snapshot, pod) !== undefined),
    newestPodAge: youngest(pods.map(({ createdAt }) => ageOf(snapshot, createdAt))),
    least: minutes * MINUTE,
  };
  const found: StaleUnit[] = [];
  for (const unit of application.units) {
    const stale = lasted(around, unit);
    if (stale) found.push({ unit, hold: holdOf(around, unit), ...stale });
  }
  return found;
}

/** The writes that would let stale units finish. There may be none. */
export interface Removal {
  readonly restart?: { readonly pod: Pod; readonly units: readonly Unit[] };
  readonly retries: readonly Failure[];
}

/** A write needs proof that a diagnosis can do without: the unit's life, the time and the list of pods. */
export function removalOf(snapshot: Snapshot, application: Application, minutes = MIN_STALE_MINUTES): Removal {
  if (snapshot.namespace?.pods === undefined) return { retries: [] };
  const proven = staleUnitsOf(snapshot, application, Math.max(minutes, MIN_STALE_MINUTES)).filter(
    ({ unit, age }) => isLeaving(unit) && age !== undefined,
  );
  const heldBy = (hold: Hold): Unit[] => proven.filter((each) => each.hold === hold).map(({ unit }) => unit);

  const failed = new Set(heldBy('failed-hook'));
  const retries = failuresOf(snapshot, application).filter((each) => failed.has(each.unit) && canRetry(each));
  const units = heldBy('stuck-operator');
  // Units leave one hook at a time, so the others may only be waiting for the one that is moving.
  if (units.length === 0 || heldBy('teardown-running').length > 0) return { retries };
  const restart = restartOf(snapshot, application.name);
  return 'pod' in restart ? { restart: { pod: restart.pod, units }, retries } : { retries };
}
