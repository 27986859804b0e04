import type { Unit } from '../snapshot/status';
import { runningHook } from '../snapshot/units';
import { count, unitRanges } from '../text/wording';
import { MAX_STEPS } from '../snapshot/fix-commands';
import { canRetry, failuresOf, resolutionObstacles } from '../conditions/hook-resolution';
import { precheckHook, hooksOn, resolves, retryStep, stillFailing } from './hook-steps';
import { absent, goneOrUnread, leftOver, none, readApplication, unknown } from './outcomes';
import type { Plan, Remedy, Verification } from './plan';
import { proofs } from './proof';

/** A unit that shows no failure may only be unable to show it, or be part way through another try. */
function unsettled(plan: Plan, unit: Unit): Verification | undefined {
  if (unit.agent.value === 'lost') return unknown(`The agent of ${unit.name} is lost, so its hook cannot be judged.`);
  if (unit.agent.value === 'failed' || unit.workload.value === 'error') {
    const { message } = unit.agent.value === 'failed' ? unit.agent : unit.workload;
    return { kind: 'not-yet', seen: `${unit.name} has another fault: ${message}`, next: 'Check the model again.' };
  }
  if (!resolves(plan, unit.name, runningHook(unit))) return undefined;
  return {
    kind: 'not-yet',
    seen: `${unit.name} is ${unit.agent.message}.`,
    next: 'Check again when the hook has ended.',
  };
}

export const retryHook: Remedy = {
  propose(request, { snapshot }) {
    const application = readApplication(snapshot, request.application);
    if (!application) return none(absent(request.application));
    const failures = failuresOf(snapshot, application);
    const retries = failures.filter(canRetry);
    if (retries.length === 0) {
      const obstacle = failures[0]?.obstacle;
      if (obstacle) return none(resolutionObstacles[obstacle]);
      return none(`No unit of ${application.name} has a failed hook now. Juju retries by itself, so check again soon.`);
    }

    const chosen = retries.slice(0, MAX_STEPS);
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Retry the failed ${chosen.length === 1 ? 'hook' : 'hooks'} of ${application.name}`,
        target: `${hooksOn(chosen, MAX_STEPS)}${leftOver(retries.length)}`,
        steps: chosen.map((failure) => retryStep(snapshot, failure)),
        disturbs:
          'The charm runs the hook again, then any that were waiting behind it. Those may restart the workload.',
        success: 'Each unit is out of error, or gone if it was dying, at two looks some time apart.',
        proof: proofs['retry-hook'],
        applications: [application.name],
        units: chosen.map(({ unit }) => unit.name),
        looks: 2,
        patienceMinutes: 5,
      },
    };
  },

  precheck: (plan, step, situation) => precheckHook(plan.steps[step]?.write, situation),

  verify(plan, situation) {
    const application = readApplication(situation.snapshot, plan.request.application);
    if (!application) return goneOrUnread(situation.snapshot, plan.request.application);
    const units = application.units.filter(({ name }) => plan.units.includes(name));
    const [pending] = units.flatMap((unit) => unsettled(plan, unit) ?? []);
    const others = failuresOf(situation.snapshot, application).length;
    const rest = others === 0 ? '' : ` ${count(others, 'other unit still has', 'other units still have')} one.`;
    return (
      stillFailing(plan, application, situation) ??
      pending ?? { kind: 'fixed', seen: `No failed hook is left on ${unitRanges(plan.units)}.${rest}` }
    );
  },
};
