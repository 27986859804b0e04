import { unitRanges } from '../text/wording';
import { MAX_STEPS } from '../snapshot/fix-commands';
import { failuresOf } from '../conditions/hook-resolution';
import { precheckHook, hooksOn, isSkippable, resolves, skipStep, stillFailing } from './hook-steps';
import { absent, goneOrUnread, leftOver, none, readApplication } from './outcomes';
import type { Remedy } from './plan';
import { proofs } from './proof';

export const skipHook: Remedy = {
  propose(request, situation) {
    const { snapshot } = situation;
    const application = readApplication(snapshot, request.application);
    if (!application) return none(absent(request.application));
    const skips = failuresOf(snapshot, application).filter((failure) => isSkippable(failure, situation));
    if (skips.length === 0) {
      return none(`A hook is skipped only on a dying unit whose retry failed, and ${application.name} has none now.`);
    }

    const chosen = skips.slice(0, MAX_STEPS);
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Skip the failed ${chosen.length === 1 ? 'hook' : 'hooks'} of ${application.name}`,
        target: `${hooksOn(chosen, MAX_STEPS)}${leftOver(skips.length)}`,
        steps: chosen.map((failure) => skipStep(snapshot, failure)),
        disturbs:
          'The hook never runs, and this cannot be undone. What it would have cleaned up, such as a cluster member or a database user, stays behind.',
        success: 'Each unit has left the model.',
        proof: proofs['skip-hook'],
        applications: [application.name],
        units: chosen.map(({ unit }) => unit.name),
        looks: 1,
        patienceMinutes: 5,
      },
    };
  },

  precheck: (plan, step, situation) => precheckHook(plan.steps[step]?.write, situation),

  verify(plan, situation) {
    const { snapshot } = situation;
    const { application: name } = plan.request;
    const application = readApplication(snapshot, name);
    if (!application) return goneOrUnread(snapshot, name);
    const left = application.units.map((unit) => unit.name).filter((unit) => plan.units.includes(unit));
    if (left.length === 0) return { kind: 'fixed', seen: `Gone from the model: ${unitRanges(plan.units)}.` };

    // A hook is skipped once: if it still reads as failed, skipping it again is not the answer.
    const retried = situation.retried.filter(({ unit, hook }) => !resolves(plan, unit, hook));
    return (
      stillFailing(plan, application, { ...situation, retried }) ?? {
        kind: 'not-yet',
        seen: `Still in the model: ${unitRanges(left)}.`,
        next: 'Check the model again to see what holds them now.',
      }
    );
  },
};
