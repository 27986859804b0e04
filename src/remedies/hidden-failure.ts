// An operator's restart fails the hook that it interrupts, and the freed pod's start then resets the unit to idle.
// With automatically-retry-hooks=false nothing brings the error back: the unit runs no hook, and cannot be resolved.
// A second restart shows the error again, and a retry then clears it.
import { isDeepStrictEqual } from 'node:util';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { hasFailedHook, runningHook } from '../snapshot/units';
import { restartCommand, retryCommand } from '../snapshot/fix-commands';
import { whyNotRestartAgain } from '../conditions/operator';
import type { WriteOf } from '../writes/write';
import { precheckHook } from './hook-steps';
import { moved, stepOf, wait } from './outcomes';
import type { Precheck, Plan, Situation, Step, Verification } from './plan';

type Hook = NonNullable<Plan['interrupts']>[number];

/** An application's units share one lock, so there is at most one. */
export function hooksRunning({ units }: Application): Hook[] {
  return units
    .flatMap((unit) => {
      const hook = runningHook(unit);
      return hook === undefined ? [] : [{ unit: unit.name, hook }];
    })
    .slice(0, 1);
}

/** What must follow the first restart. */
export function stepsToUnhide(
  snapshot: Snapshot,
  restart: Omit<WriteOf<'restart-operator'>, 'againFor'>,
  hooks: readonly Hook[],
): Step[] {
  if (snapshot.retriesHooks !== false) return [];
  return hooks.flatMap(({ unit, hook }) => [
    stepOf(snapshot, { ...restart, againFor: unit }),
    stepOf(snapshot, { operation: 'retry-hook', unit, hook }),
  ]);
}

/** Before the first restart: the later steps must be for the hook that it will really interrupt. */
export function precheckInterruption(
  { steps, interrupts }: Plan,
  snapshot: Snapshot,
  application: Application,
): Precheck {
  if (snapshot.retriesHooks !== false && steps.length === 1) return { kind: 'go' };
  const planned = steps.length > 1 ? interrupts : [];
  if (isDeepStrictEqual(planned, hooksRunning(application))) return { kind: 'go' };
  return moved('Juju does not retry hooks in this model, and the plan is not for the hook that is running now.');
}

/** For the second restart and the retry. Ask only once the operator is back and the pods have started. */
export function precheckUnhiding(
  { steps }: Plan,
  step: number,
  application: Application,
  situation: Situation,
): Precheck {
  const { write } = steps[step] ?? {};
  const retry = steps.at(-1)?.write;
  if (retry?.operation !== 'retry-hook') return moved('The plan has no such step.');
  const unit = application.units.find(({ name }) => name === retry.unit);
  if (!unit || runningHook(unit) === retry.hook) return { kind: 'skip' };
  const shows = hasFailedHook(unit);
  if (write?.operation !== 'restart-operator') {
    return shows
      ? precheckHook(retry, situation)
      : wait(`${unit.name} does not show its failed ${retry.hook} hook yet.`);
  }
  if (shows) return { kind: 'skip' };
  const obstacle = whyNotRestartAgain(situation.snapshot, application, write.podUid, unit.name);
  return obstacle === undefined ? { kind: 'go' } : wait(obstacle);
}

/** Why a unit that shows no failure may still have one. */
export function mayHideFailure(plan: Plan, application: Application, situation: Situation): Verification | undefined {
  const { snapshot, stepsBegun = 0 } = situation;
  const planned = plan.steps.length > 1;
  if (planned ? stepsBegun === plan.steps.length : snapshot.retriesHooks === true) return undefined;
  const suspects = plan.interrupts?.map(({ unit }) => unit) ?? [];
  const isSure = planned || snapshot.retriesHooks === false;
  const unit = application.units.find(
    ({ name, workload }) => suspects.includes(name) && (isSure || workload.value !== 'active'),
  );
  if (!unit) return undefined;
  const commands = `${restartCommand(snapshot, application.name)}, and when the error shows, ${retryCommand(snapshot, unit.name)}`;
  return {
    kind: 'fault-remains',
    seen: `The pods left init, but ${unit.name} may have a failed hook that Juju does not show.`,
    next: `${isSure ? 'Since' : 'If'} automatically-retry-hooks is false, it runs no hook until you run ${commands}`,
  };
}
