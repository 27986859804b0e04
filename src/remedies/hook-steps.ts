import type { RemedyRequest } from '../diagnosis/remedy-request';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { unitNamed } from '../snapshot/statuses';
import { applicationOf, busyWith, hasFailedHook, mayHideError, runningHook } from '../snapshot/units';
import { listOf } from '../text/wording';
import {
  canRetry,
  canSkip,
  failuresOf,
  hidesLostAgents,
  resolutionObstacles,
  type Failure,
} from '../conditions/hook-resolution';
import type { Write } from '../writes/write';
import { absent, moved, NO_SUCH_STEP, readApplication, stepOf, wait } from './outcomes';
import type { Precheck, Plan, Situation, Step, Verification } from './plan';

export function retryStep(snapshot: Snapshot, { unit, hook }: Failure): Step {
  return stepOf(snapshot, { operation: 'retry-hook', unit: unit.name, hook });
}

export function skipStep(snapshot: Snapshot, { unit, hook }: Failure): Step {
  return stepOf(snapshot, { operation: 'skip-hook', unit: unit.name, hook });
}

export function hooksOn(failures: readonly Failure[], most = 6): string {
  return listOf(
    failures.map(({ unit, hook }) => `${hook} on ${unit.name}`),
    most,
  );
}

/** Whether a step of the plan retries or skips this hook on this unit. */
export function resolves({ steps }: Plan, unit: string, hook: string | undefined): boolean {
  return steps.some(({ write }) => 'hook' in write && write.unit === unit && write.hook === hook);
}

/** By unit, when each hook that the plan retries last failed. On Juju 4 only the agent's status has that time. */
export function failureTimesOf({ steps }: Plan, snapshot: Snapshot): Record<string, string> {
  const units = steps.flatMap(({ write }) =>
    write.operation === 'retry-hook' ? (unitNamed(snapshot, write.unit) ?? []) : [],
  );
  return Object.fromEntries(
    units.flatMap((unit) => (hasFailedHook(unit) && unit.agent.since ? [[unit.name, unit.agent.since]] : [])),
  );
}

/** A hook may be skipped only on a dying unit, and only when a retry of that same hook has failed. */
export function isSkippable(failure: Failure, { retried }: Situation): boolean {
  return canSkip(failure) && retried.some(({ unit, hook }) => unit === failure.unit.name && hook === failure.hook);
}

/** A hook is pinned by its name and not its time, because Juju retries by itself and the failure comes and goes. */
export function precheckHook(write: Write | undefined, { snapshot }: Situation): Precheck {
  if (write?.operation !== 'retry-hook' && write?.operation !== 'skip-hook') return NO_SUCH_STEP;
  const application = readApplication(snapshot, applicationOf(write.unit));
  if (!application) return moved(absent(applicationOf(write.unit)));
  const unit = application.units.find(({ name }) => name === write.unit);
  if (!unit) return { kind: 'skip' };
  if (unit.agent.value === 'lost') return wait(`The agent of ${unit.name} is lost.`);

  const failure = failuresOf(snapshot, application).find((each) => each.unit === unit);
  if (!failure) {
    if (mayHideError(unit)) return wait(`${busyWith(unit)}, which hides its error.`);
    return runningHook(unit) === write.hook ? wait(`Juju is running ${write.hook} on ${unit.name}.`) : { kind: 'skip' };
  }
  if (failure.hook !== write.hook) return moved(`${unit.name} has now failed ${failure.hook}, not ${write.hook}.`);
  if (failure.obstacle) return moved(resolutionObstacles[failure.obstacle]);
  if (write.operation === 'skip-hook' && !canSkip(failure)) return moved(`${unit.name} is not being removed.`);
  return { kind: 'go' };
}

/** The verification when some of a plan's units are in error, with the next remedy that may be tried. */
export function stillFailing(plan: Plan, application: Application, situation: Situation): Verification | undefined {
  const planned = new Set(plan.units);
  const failures = failuresOf(situation.snapshot, application).filter(({ unit }) => planned.has(unit.name));
  if (failures.length === 0) return undefined;

  const seen = `Failed: ${hooksOn(failures)}.`;
  const offer = (remedy: RemedyRequest['remedy']): RemedyRequest => ({ remedy, application: application.name });
  if (failures.some((failure) => isSkippable(failure, situation))) {
    const next = "On a dying unit the hook can be skipped, which leaves the charm's clean-up undone.";
    return { kind: 'not-yet', seen, next, offer: offer('skip-hook') };
  }
  if (failures.some((failure) => canRetry(failure) && !resolves(plan, failure.unit.name, failure.hook))) {
    return {
      kind: 'not-yet',
      seen,
      next: 'Juju may yet retry it by itself. If not, retry the hook.',
      offer: offer('retry-hook'),
    };
  }
  const unrun = hidesLostAgents(situation.snapshot)
    ? ' If it shows no new run of the hook, the agent is lost, which Juju 4 does not show on a unit in error.'
    : '';
  const mend =
    plan.cause === undefined
      ? "Read the unit's log and mend the cause before another retry."
      : `Mend the cause before another retry. ${plan.cause}`;
  return { kind: 'not-yet', seen, next: mend + unrun };
}
