import { readiness } from '../checks/stale-terminated-units';
import { isPlaceholder } from '../snapshot/placeholders';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { hasFailedHook, runningHook } from '../snapshot/units';
import { count, shorten, unitRanges } from '../text/wording';
import { MAX_STEPS, operatorLogCommand } from '../snapshot/fix-commands';
import { MENDED_OPERATOR } from '../conditions/operator';
import { strandedUnitsOf, type StrandedUnit } from '../conditions/stranded-units';
import { PLACEHOLDERS_PER_BATCH, stillToPlace } from '../writes/create-placeholders';
import {
  absent,
  precheckByPrecondition,
  goneOrUnread,
  moved,
  NO_SUCH_STEP,
  none,
  podsUnread,
  readApplication,
  stepOf,
  unknown,
  wait,
} from './outcomes';
import type { Plan, Remedy, Signs, Step } from './plan';
import { proofs } from './proof';

const named = (units: readonly Pick<Unit, 'name'>[]): string => shorten(unitRanges(units.map(({ name }) => name)), 300);

function batchesOf(snapshot: Snapshot, application: string, units: readonly StrandedUnit[]): Step[] {
  return Array.from({ length: Math.ceil(units.length / PLACEHOLDERS_PER_BATCH) }, (_, index) => {
    const batch = units.slice(index * PLACEHOLDERS_PER_BATCH, (index + 1) * PLACEHOLDERS_PER_BATCH);
    const lost = batch.map(({ name, providerId }) => ({ unit: name, podUid: providerId }));
    const step = stepOf(snapshot, { operation: 'create-placeholders', application, units: lost });
    return { ...step, label: `Placeholders for ${named(batch)}` };
  });
}

function unitsLeft({ units }: Plan, application: Application): Unit[] {
  const planned = new Set(units);
  return application.units.filter(({ name }) => planned.has(name));
}

/** The units that have a placeholder and may still use it. One that has failed a hook since it got it will not. */
function leaving(snapshot: Snapshot, units: readonly Unit[]): Unit[] {
  const placed = new Map(snapshot.namespace?.pods?.filter(isPlaceholder).map((pod) => [pod.name, pod.createdAt]));
  return units.filter((unit) => {
    const since = placed.get(unit.providerId ?? '');
    const failedAt = hasFailedHook(unit) ? unit.workload.since : undefined;
    return since !== undefined && !(Date.parse(failedAt ?? '') >= Date.parse(since));
  });
}

/** An operator runs one hook at a time, so a whole batch can be on its way long before the first unit goes. */
function signsOfLeaving(snapshot: Snapshot, left: readonly Unit[]): Signs {
  const hooks = leaving(snapshot, left).flatMap((unit) => {
    const hook = runningHook(unit);
    return hook === undefined ? [] : [`${unit.name} runs ${hook}`];
  });
  return [`${left.length} left`, ...hooks];
}

const progress = ({ units }: Plan, left: readonly Unit[]): string =>
  `${units.length - left.length} of ${units.length} are gone.`;

/** For operators from 2.8.0 to 2.9.19, which give up on a unit whose pod they cannot find (LP 1950705). */
export const clearStaleUnits: Remedy = {
  propose(request, { snapshot, thresholds }) {
    const application = readApplication(snapshot, request.application);
    if (!application) return none(absent(request.application));
    if (snapshot.namespace?.pods === undefined) return none(podsUnread(snapshot));
    const { name } = application;
    const stranded = strandedUnitsOf(snapshot, application, thresholds.staleUnitMinutes);
    if (stranded.length === 0) return none(`${name} has no stale unit now that a placeholder pod would let go.`);

    // A unit with a failed hook may hold up its batch, so those come last.
    const inError = (unit: Unit): number => Number(hasFailedHook(unit));
    const units = stranded
      .toSorted(
        (one, other) => inError(one) - inError(other) || one.name.localeCompare(other.name, 'en', { numeric: true }),
      )
      .slice(0, MAX_STEPS * PLACEHOLDERS_PER_BATCH);
    const rest = stranded.length - units.length;
    const leader = units.some((unit) => unit.leader)
      ? ' A live unit then leads, and may apply configuration that was held back, which can replace pods.'
      : '';
    return {
      kind: 'plan',
      plan: {
        request,
        title: `Remove ${count(units.length, 'stale unit')} of ${name}`,
        target: `${named(units)}, by giving each a placeholder pod named after the one that it lost${rest > 0 ? `. ${rest} more will need another plan` : ''}`,
        steps: batchesOf(snapshot, name, units),
        disturbs: `A placeholder is never scheduled, and is deleted after its batch. The scale and the live pods are not touched. The dead units run their last hooks and leave their relations.${leader} Stale units will return until the model is upgraded to ${MENDED_OPERATOR} or later.`,
        success: 'The units are gone from the model, and no placeholder is left.',
        proof: proofs['clear-stale-units'],
        applications: [name],
        units: units.map((unit) => unit.name),
        looks: 1,
        patienceMinutes: 10,
        patienceStretch: 3,
      },
    };
  },

  precheck(plan, step, { snapshot }) {
    const write = plan.steps[step]?.write;
    if (write?.operation !== 'create-placeholders') return NO_SUCH_STEP;
    if (snapshot.namespace?.pods === undefined) return wait(podsUnread(snapshot));
    const application = readApplication(snapshot, write.application);
    if (!application) return moved(absent(write.application));

    const left = unitsLeft(plan, application);
    const earlier = new Set(plan.units.slice(0, step * PLACEHOLDERS_PER_BATCH));
    const awaited = leaving(snapshot, left).filter(({ name }) => earlier.has(name));
    if (awaited.length > 0) {
      return wait(`${progress(plan, left)} Not yet: ${named(awaited)}.`, signsOfLeaving(snapshot, left));
    }
    return stillToPlace(snapshot, write).length === 0 ? { kind: 'skip' } : precheckByPrecondition(write, snapshot);
  },

  aftermath(plan, { snapshot, stepsBegun = 0 }) {
    const application = readApplication(snapshot, plan.request.application);
    if (!application) return undefined;
    const left = unitsLeft(plan, application);
    const batches = left.map(({ name }) => Math.floor(plan.units.indexOf(name) / PLACEHOLDERS_PER_BATCH));
    const takenBack = [...new Set(batches)].filter((batch) => batch < stepsBegun);
    return { seen: `${progress(plan, left)} Still there: ${named(left)}.`, takenBack, isComplete: left.length === 0 };
  },

  verify(plan, { snapshot }) {
    const { application: name } = plan.request;
    const application = readApplication(snapshot, name);
    if (!application) return goneOrUnread(snapshot, name);
    if (snapshot.namespace?.pods === undefined) return unknown(podsUnread(snapshot));
    const left = unitsLeft(plan, application);
    if (left.length === 0) {
      const seen = `Gone from the model: ${shorten(unitRanges(plan.units), 300)}. ${readiness(snapshot, application) ?? ''}.`;
      return {
        kind: 'fixed',
        seen: `${seen} Stale units will return until the model is upgraded to ${MENDED_OPERATOR}.`,
      };
    }
    const failed = left.filter((unit) => hasFailedHook(unit));
    return {
      kind: 'not-yet',
      seen: `${progress(plan, left)} Not yet: ${named(left)}.${failed.length > 0 ? ` A hook has failed on ${named(failed)}.` : ''}`,
      next: `See what holds them: ${operatorLogCommand(snapshot, name)}`,
      offer: plan.request,
      signs: signsOfLeaving(snapshot, left),
    };
  },
};
