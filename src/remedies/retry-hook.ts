import { diagnose } from '../checks/diagnose';
import type { RemedyRequest } from '../diagnosis/remedy-request';
import type { Unit } from '../snapshot/status';
import { failedHook, hasFailedHook, runningHook } from '../snapshot/units';
import { count, shorten, unitRanges } from '../text/wording';
import { MAX_STEPS } from '../snapshot/fix-commands';
import { canRetry, failuresOf, resolutionObstacles } from '../conditions/hook-resolution';
import { precheckHook, hooksOn, resolves, retryStep, stillFailing } from './hook-steps';
import { absent, buttonOf, goneOrUnread, leftOver, none, readApplication, unknown } from './outcomes';
import type { Plan, Remedy, Situation, Verification } from './plan';
import { proofs } from './proof';

const MAX_CAUSE = 550;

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

/** What a report would say of the failure, as far as it knows the cause. */
function causeOf(request: RemedyRequest, { snapshot, thresholds }: Situation): Pick<Plan, 'cause' | 'first'> {
  const { findings } = diagnose(snapshot, thresholds);
  const finding = findings.find((each) => buttonOf(each, request));
  if (!finding || finding.certainty === 'unknown') return {};
  const cause = shorten(finding.cause, MAX_CAUSE);
  const warning = buttonOf(finding, request)?.premature
    ? 'A retry is useless until the cause is mended.'
    : 'A retry passes only if the cause is gone.';
  return { cause, first: `${warning} ${cause}` };
}

/** Whether the retry has been run and has failed, so that there is no more to wait for. */
function hasFailedAgain(plan: Plan, unit: Unit, { failedAt = {} }: Situation): boolean {
  const before = failedAt[unit.name];
  return before !== undefined && unit.agent.since !== before && resolves(plan, unit.name, failedHook(unit));
}

export const retryHook: Remedy = {
  tellsCause: true,

  propose(request, situation) {
    const { snapshot } = situation;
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
        ...causeOf(request, situation),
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
    const [pending] = units.filter((unit) => !hasFailedHook(unit)).flatMap((unit) => unsettled(plan, unit) ?? []);
    const others = failuresOf(situation.snapshot, application).length;
    const rest = others === 0 ? '' : ` ${count(others, 'other unit still has', 'other units still have')} one.`;
    const failing = stillFailing(plan, application, situation);
    if (failing?.kind === 'not-yet') {
      const final = !pending && units.filter(hasFailedHook).every((unit) => hasFailedAgain(plan, unit, situation));
      return { ...failing, final };
    }
    return pending ?? { kind: 'fixed', seen: `No failed hook is left on ${unitRanges(plan.units)}.${rest}` };
  },
};
