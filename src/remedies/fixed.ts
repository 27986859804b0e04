// What "Fixed" means, for every remedy: its own test passes, the finding that it was for is gone, and nothing that it
// touched has a new or worse alarm, or has stopped working.
import * as z from 'zod';
import { diagnose } from '../checks/diagnose';
import { isWell } from '../conditions/unit-health';
import { compare, markOf, markSchema, traceOf } from '../diagnosis/change';
import { isAlarm, type Effect, type Finding } from '../diagnosis/finding';
import { sourcesInReach } from '../diagnosis/reach';
import { applicationNamed } from '../snapshot/applications';
import type { Unit } from '../snapshot/status';
import { busyWith, isLeaving, mayHideError } from '../snapshot/units';
import { listOf } from '../text/wording';
import { remedies } from './index';
import { buttonOf, MAX_PLAN_UNITS, unknown } from './outcomes';
import type { Plan, Situation, Verification } from './plan';

/** The alarms on a plan's subjects just before its first write. `target` marks those that it is meant to end. */
export const baselineSchema = z.array(markSchema.extend({ target: z.boolean().optional() }));

export type Baseline = z.infer<typeof baselineSchema>;

function touches({ applications, machines = [] }: Plan, effect: Effect & Partial<Pick<Finding, 'machines'>>): boolean {
  return (
    effect.applications.some((name) => applications.includes(name)) ||
    (effect.machines ?? []).some((id) => machines.includes(id))
  );
}

function findingsOn(plan: Plan, { snapshot, thresholds, userChecks }: Situation): Finding[] {
  const { findings } = diagnose(snapshot, thresholds, userChecks);
  return findings.filter((finding) => [finding, ...finding.effects].some((each) => touches(plan, each)));
}

function unitsOf({ applications }: Plan, { snapshot }: Situation): Unit[] {
  return applications.flatMap((name) => applicationNamed(snapshot, name)?.units ?? []);
}

/** The units of a plan's applications that are not in working order, though they are staying. */
export function unwellUnitsOf(plan: Plan, situation: Situation): string[] {
  return unitsOf(plan, situation)
    .filter((unit) => !isLeaving(unit) && !isWell(situation.snapshot, unit))
    .map(({ name }) => name)
    .slice(0, MAX_PLAN_UNITS);
}

/** A unit that turns `waiting` raises no alarm for some time, and one that runs an action shows no failed hook. */
function whyUnproven(
  plan: Plan,
  situation: Situation,
  seen: string,
  unwellBefore: readonly string[],
): Verification | undefined {
  const before = new Set(unwellBefore);
  const worse = unwellUnitsOf(plan, situation).filter((name) => !before.has(name));
  if (worse.length > 0) {
    const next = 'Give the charm time, then check the model again.';
    return { kind: 'fault-remains', seen: `${seen} No longer in working order: ${listOf(worse)}.`, next };
  }
  const isJudged = ({ name }: Unit): boolean => plan.units.length === 0 || plan.units.includes(name);
  const busy = unitsOf(plan, situation).find((unit) => mayHideError(unit) && isJudged(unit));
  return busy && unknown(`${busyWith(busy)}, which would hide a failed hook.`);
}

function offers(finding: Finding, { request }: Plan): boolean {
  return buttonOf(finding, request) !== undefined;
}

/** An effect is kept too: it is no news when it comes out from under the cause that the plan took away. */
export function baselineOf(plan: Plan, situation: Situation): Baseline {
  const { snapshot } = situation;
  return findingsOn(plan, situation)
    .filter(isAlarm)
    .flatMap((finding) => [
      { ...markOf(finding, snapshot), target: offers(finding, plan) },
      ...finding.effects.filter((effect) => touches(plan, effect)).map((effect) => markOf(effect, snapshot)),
    ]);
}

/** `baseline` and `unwellBefore` are from just before the plan's first write. */
export function judge(
  plan: Plan,
  situation: Situation,
  baseline: Baseline,
  unwellBefore: readonly string[],
): Verification {
  const own = remedies[plan.request.remedy].verify(plan, situation);
  if (own.kind !== 'fixed' && own.kind !== 'fault-remains') return own;

  const { snapshot } = situation;
  const findings = findingsOn(plan, situation);
  const { fresh, open, hidden, unseen } = compare(baseline, {
    alarms: findings.filter(isAlarm).map((finding) => ({ ...markOf(finding, snapshot), finding })),
    others: findings.flatMap((finding) => [...(isAlarm(finding) ? [] : [finding]), ...finding.effects]).map(traceOf),
    sources: sourcesInReach(snapshot),
  });
  const worse = open.filter(({ earlier, change }) => change === 'worse' && !earlier.target).map(({ alarm }) => alarm);
  const news = [...fresh, ...worse].map(({ finding }) => finding.summary);
  const next = 'Check the model again for its cause and its fix.';
  if (news.length > 0) return { kind: 'fault-remains', seen: `${own.seen} New or worse: ${listOf(news, 3)}.`, next };
  if (own.kind !== 'fixed') return own;

  const unproven = whyUnproven(plan, situation, own.seen, unwellBefore);
  if (unproven) return unproven;

  const left = open.filter(({ earlier }) => earlier.target).map(({ alarm }) => alarm.finding);
  if (left.length > 0) {
    // What lies outside the plan will not go by waiting.
    const planned = new Set(plan.units);
    const final =
      planned.size > 0 && left.every(({ units }) => units.length > 0 && !units.some((unit) => planned.has(unit)));
    const seen = `${own.seen} Still there: ${listOf(
      left.map(({ summary }) => summary),
      3,
    )}.`;
    const offer = left.some((finding) => offers(finding, plan)) ? plan.request : undefined;
    return { kind: 'fault-remains', seen, next, offer, final };
  }
  if (hidden.some(({ target }) => target)) {
    return { kind: 'fault-remains', seen: `${own.seen} A trace of the fault is still there.`, next };
  }
  return unseen.some(({ target }) => target) ? unknown(`${own.seen} Part of the model could not be read.`) : own;
}
