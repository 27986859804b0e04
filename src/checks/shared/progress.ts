import type { Thresholds } from '../../diagnosis/thresholds';
import { awaitedBy } from '../../knowledge/neighbours';
import { readMessage } from '../../knowledge/messages';
import type { Meaning } from '../../knowledge/schema';
import { suppliersOf } from '../../knowledge/suppliers';
import { applicationNamed } from '../../snapshot/applications';
import { episodeOf } from '../../snapshot/episodes';
import { ageOf, perSnapshot, type Snapshot } from '../../snapshot/snapshot';
import type { Unit } from '../../snapshot/status';
import { activeUnitCount, machineNamed, unitsNotActiveAndIdle, type ReportedStatus } from '../../snapshot/statuses';
import { latest } from '../../snapshot/times';
import { runningHook } from '../../snapshot/units';
import { MINUTE } from '../../text/time';

const SET_UP_HOOK = /^(install|start|upgrade-charm)$|-(relation-(created|joined)|pebble-ready|storage-attached)$/;

/** False where the time is unknown, as is `isYounger`: each check decides what an unknown age means. */
export function isOlder(snapshot: Snapshot, time: string | undefined, minutes: number): boolean {
  return (ageOf(snapshot, time) ?? -Infinity) >= minutes * MINUTE;
}

export function isYounger(snapshot: Snapshot, time: string | undefined, minutes: number): boolean {
  return (ageOf(snapshot, time) ?? Infinity) < minutes * MINUTE;
}

/** A charm runs update-status every few minutes for ever, so that hook is no sign of progress. */
function isWorking(unit: Unit): boolean {
  return unit.agent.value === 'executing' && runningHook(unit) !== 'update-status';
}

const activityOf = perSnapshot((snapshot) => {
  const starting = new Set<string>();
  const busy = new Set<string>();
  /** When each application last took a step of a deploy. */
  const steps = new Map<string, string | undefined>();
  for (const { application, unit } of unitsNotActiveAndIdle(snapshot)) {
    if (unit.agent.value === 'idle') continue;
    const isAllocating = unit.agent.value === 'allocating';
    if (isWorking(unit)) busy.add(application);
    if (isAllocating || (isWorking(unit) && unit.workload.value !== 'active')) starting.add(application);
    if (!isAllocating && !/^(install|start)$/.test(runningHook(unit) ?? '')) continue;
    const machine = isAllocating ? machineNamed(snapshot, unit.machine) : undefined;
    steps.set(application, latest([steps.get(application), unit.agent.since, machine?.instance?.since]));
  }
  return { starting, busy, steps, lastStep: latest([...steps.values()]) };
});

export function isBusy(snapshot: Snapshot, application: string): boolean {
  return activityOf(snapshot).busy.has(application);
}

export function hasStartingUnit(snapshot: Snapshot, application: string): boolean {
  return activityOf(snapshot).starting.has(application);
}

/** For an input with no times: no unit is on its way up, and none of this application's runs a hook. */
export function isAtRest(snapshot: Snapshot, application: string): boolean {
  return activityOf(snapshot).starting.size === 0 && !isBusy(snapshot, application);
}

/** Whether units have lately been installing, in this application or somewhere behind one that it waits for. */
export function awaitsDeploy(snapshot: Snapshot, reported: ReportedStatus, minutes: number): boolean {
  const { steps, lastStep } = activityOf(snapshot);
  if (!isYounger(snapshot, lastStep, minutes)) return false;
  const suppliers = suppliersOf(snapshot, reported.application).map(({ application }) => application);
  const isComing = (name: string): boolean => isYounger(snapshot, steps.get(name), minutes);
  const waitsToo = (name: string): boolean =>
    applicationNamed(snapshot, name)?.status.value === 'waiting' && activeUnitCount(snapshot, name) === 0;
  return (
    isComing(reported.application) ||
    [...awaitedBy(snapshot, reported), ...suppliers].some((name) => isComing(name) || waitsToo(name))
  );
}

/** What only a person can give does not come with a deploy. */
export function needsPerson(means: Meaning | undefined): boolean {
  return means === 'needs-person' || means === 'locked';
}

/**
 * Whether a blocked status is a step of a deploy: the unit is still being set up, or what it waits for is.
 * With no times, a model in which no hook runs has come to rest, so it is not deploying.
 */
export function isSettling(snapshot: Snapshot, reported: ReportedStatus, { settleMinutes }: Thresholds): boolean {
  const { application, unit, state } = reported;
  if (state.value !== 'blocked') return false;
  const since = episodeOf(snapshot, reported).presumedStart;
  if (isOlder(snapshot, since, settleMinutes)) return false;
  if (unit && SET_UP_HOOK.test(runningHook(unit) ?? '')) return true;
  const isNew = isYounger(snapshot, since, settleMinutes);
  const { busy, lastStep } = activityOf(snapshot);
  if (!isNew && busy.size === 0) return false;
  const mayPass = !needsPerson(readMessage(snapshot, reported).means);
  if (mayPass && (hasStartingUnit(snapshot, application) || (isNew && isYounger(snapshot, lastStep, settleMinutes))))
    return true;
  return awaitedBy(snapshot, reported).some((other) => hasStartingUnit(snapshot, other));
}
