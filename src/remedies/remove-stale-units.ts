import { readiness } from '../checks/stale-terminated-units';
import { count, shorten, unitRanges } from '../text/wording';
import { MAX_STEPS } from '../snapshot/fix-commands';
import { removalOf, staleUnitsOf } from '../conditions/staleness';
import { precheckHook, retryStep, stillFailing } from './hook-steps';
import { precheckRestart, operatorNotBack, verifyOperator, restartDisturbs, restartStep } from './operator-steps';
import { absent, goneOrUnread, leftOver, MAX_PLAN_UNITS, none, podsUnread, readApplication, wait } from './outcomes';
import type { Remedy } from './plan';
import { proofs } from './proof';
import { staleUnitsRunbook } from './stale-units-runbook';

function named(units: readonly string[]): string {
  return shorten(unitRanges(units), 300);
}

/** No call removes a unit by name, so this clears whatever keeps each unit's own agent from finishing. */
export const removeStaleUnits: Remedy = {
  propose(request, { snapshot, thresholds }) {
    const application = readApplication(snapshot, request.application);
    if (!application) return none(absent(request.application));
    const { name } = application;
    const stale = staleUnitsOf(snapshot, application, thresholds.staleUnitMinutes);
    if (stale.length === 0) return none(`${name} shows no stale units now.`);
    const { restart, retries } = removalOf(snapshot, application, thresholds.staleUnitMinutes);
    if (!restart && retries.length === 0) return { kind: 'runbook', runbook: staleUnitsRunbook(snapshot, name, stale) };

    const first = restart ? [restartStep(snapshot, name, restart.pod)] : [];
    const chosen = retries.slice(0, MAX_STEPS - first.length);
    const units = [...chosen.map(({ unit }) => unit), ...(restart?.units ?? [])].map((unit) => unit.name);
    const means = [restart && `restarting ${restart.pod.name}`, chosen.length > 0 && 'retrying their failed hooks'];
    const teardown = 'The dead units then run their last hooks and leave their relations.';
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Remove ${count(units.length, 'stale unit')} of ${name}`,
        target: `${named(units)}, by ${means.filter(Boolean).join(' and ')}${leftOver(first.length + retries.length)}`,
        steps: [...first, ...chosen.map((failure) => retryStep(snapshot, failure))],
        disturbs: restart
          ? `${restartDisturbs(application, restart.pod)} ${teardown}`
          : `No pod is touched. ${teardown}`,
        success: `The units are gone from the model${restart ? ', and a new operator is ready' : ''}.`,
        proof: proofs['remove-stale-units'],
        applications: [name],
        units: units.slice(0, MAX_PLAN_UNITS),
        looks: 1,
        patienceMinutes: 10,
      },
    };
  },

  precheck(plan, step, situation) {
    const { snapshot, thresholds } = situation;
    const write = plan.steps[step]?.write;
    if (write?.operation === 'restart-operator') {
      const planned = new Set(plan.units);
      return precheckRestart(write, snapshot, (application) => {
        const units = removalOf(snapshot, application, thresholds.staleUnitMinutes).restart?.units ?? [];
        return units.some(({ name }) => planned.has(name));
      });
    }
    if (snapshot.namespace?.pods === undefined) return wait(podsUnread(snapshot));
    const notBack = operatorNotBack(plan, snapshot);
    return notBack === undefined ? precheckHook(write, situation) : wait(notBack);
  },

  verify(plan, situation) {
    const { snapshot, thresholds } = situation;
    const application = readApplication(snapshot, plan.request.application);
    if (!application) return goneOrUnread(snapshot, plan.request.application);
    const operator = verifyOperator(plan, snapshot);
    if (operator) return operator;

    const stale = staleUnitsOf(snapshot, application, thresholds.staleUnitMinutes);
    // A plan that could not name all its units stands for the rest as well.
    const unnamed = plan.units.length < MAX_PLAN_UNITS ? [] : stale.map(({ unit }) => unit.name);
    const planned = new Set([...plan.units, ...unnamed]);
    const left = application.units.map(({ name }) => name).filter((name) => planned.has(name));
    if (left.length > 0) {
      return (
        stillFailing(plan, application, situation) ?? {
          kind: 'not-yet',
          seen: `${count(left.length, 'stale unit is', 'stale units are')} left: ${named(left)}.`,
          next: "A hook that never ends holds every unit, even after a restart. Check the model again, and read the operator's log under Evidence.",
        }
      );
    }
    const others = stale.length === 0 ? '' : ` Outside this plan, ${count(stale.length, 'is', 'are')} still stale.`;
    const ready = readiness(snapshot, application) ?? '';
    return { kind: 'fixed', seen: `Gone from the model: ${named(plan.units)}. ${ready}.${others}` };
  },
};
