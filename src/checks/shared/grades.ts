import { saysWell } from '../../conditions/unit-health';
import type { Severity } from '../../diagnosis/finding';
import type { Thresholds } from '../../diagnosis/thresholds';
import { keepsFailing } from '../../evidence/telling-line';
import { awaitedBy } from '../../knowledge/neighbours';
import { readMessage, type StatusMessage } from '../../knowledge/messages';
import type { Meaning } from '../../knowledge/schema';
import { applicationNamed } from '../../snapshot/applications';
import { groupBy, perObject } from '../../snapshot/collections';
import { episodeOf } from '../../snapshot/episodes';
import { podBehind } from '../../snapshot/pod-places';
import { ageOf, perSnapshot, type Snapshot } from '../../snapshot/snapshot';
import type { State, Unit } from '../../snapshot/status';
import { activeUnitCount, needsAttention, statusesOf, unitCount, type ReportedStatus } from '../../snapshot/statuses';
import { hasFailedHook } from '../../snapshot/units';
import { awaitsDeploy, hasStartingUnit, isAtRest, isBusy, isOlder, isSettling, isYounger } from './progress';

/** A status that is not simply well, with what it means and whether it is an alarm yet. */
export interface GradedStatus extends ReportedStatus {
  readonly said: StatusMessage;
  readonly means?: Meaning;
  readonly severity: Severity;
}

/** These pass by themselves in any deploy or restart, so they get the longer threshold. */
const PASSING: readonly (Meaning | undefined)[] = [
  undefined,
  'progress',
  'awaits',
  'needs-relation',
  'not-joined',
  'refreshing',
  'refresh-paused',
];

/** A large deploy can keep a unit waiting for this many times the threshold. */
const DEPLOY_ALLOWANCE = 4;

function passesByItself(means: Meaning | undefined): boolean {
  return PASSING.includes(means);
}

const isOnlyOneUnsettled = perSnapshot(({ status: { applications } }) => {
  const unsettled = applications.filter(({ units }) => units.some(({ workload }) => workload.value !== 'active'));
  return applications.length > 1 && unsettled.length === 1;
});

/** Signs that a wait is stuck, for inputs that have no timestamps: its peers or what it waits for are up, or its pod is old. */
function isOverdue(
  snapshot: Snapshot,
  reported: ReportedStatus,
  means: Meaning | undefined,
  { waitMinutes }: Thresholds,
): boolean {
  const { application, unit, state } = reported;
  // A charm can go on with its maintenance between hooks.
  if (state.value !== 'waiting') return false;
  if (unit && activeUnitCount(snapshot, application) > 0) return true;
  if (unit && isOlder(snapshot, podBehind(snapshot, unit)?.createdAt, waitMinutes)) return true;
  const awaited = awaitedBy(snapshot, reported);
  // The far end may be in another model, or go unnamed. Then every other application must have settled.
  if (awaited.length === 0) return means === 'awaits' && isOnlyOneUnsettled(snapshot);
  return awaited.every((name) => activeUnitCount(snapshot, name) === unitCount(snapshot, name));
}

/** With no times, a wait has stopped once nothing runs that could end it. Work that is known to be slow may go on. */
function hasStopped(
  snapshot: Snapshot,
  reported: ReportedStatus,
  said: StatusMessage,
  thresholds: Thresholds,
): boolean {
  const { application, state } = reported;
  const { means, when } = said.rule ?? {};
  // Under `active`, a member that is outside its cluster is not on its way in.
  if (!passesByItself(means) || (means === 'not-joined' && state.value === 'active'))
    return !isBusy(snapshot, application) && !hasStartingUnit(snapshot, application);
  if (means === 'refresh-paused') return !isBusy(snapshot, application);
  if (means === 'awaits' && state.value === 'active') return isAtRest(snapshot, application);
  const mayGoOn = when?.forMinutes !== undefined || state.value === 'active' || snapshot.status.unitsOmitted === true;
  if (mayGoOn || !isAtRest(snapshot, application)) return false;
  return means === 'not-joined' || isOverdue(snapshot, reported, means, thresholds);
}

function hasLasted(snapshot: Snapshot, reported: ReportedStatus, said: StatusMessage, thresholds: Thresholds): boolean {
  if (reported.unit && keepsFailing(snapshot, reported.unit)) return true;
  const since = episodeOf(snapshot, reported).presumedStart;
  if (ageOf(snapshot, since) === undefined) return hasStopped(snapshot, reported, said, thresholds);
  const { waitMinutes, settleMinutes } = thresholds;
  // A charm that reads active has finished its own set-up.
  const isSlow = passesByItself(said.means) && !(said.means === 'awaits' && reported.state.value === 'active');
  const minutes = said.rule?.when.forMinutes ?? (isSlow ? waitMinutes : settleMinutes);
  if (!isOlder(snapshot, since, minutes)) return false;
  return isOlder(snapshot, since, DEPLOY_ALLOWANCE * waitMinutes) || !awaitsDeploy(snapshot, reported, waitMinutes);
}

/** Juju keeps an application's status until the leader sets another, and many charms set one only while they install. */
function isLeftFromSetUp(snapshot: Snapshot, { application, state }: ReportedStatus, said: StatusMessage): boolean {
  const units = applicationNamed(snapshot, application)?.units ?? [];
  const hasMovedOn = ({ workload }: Unit): boolean =>
    workload.value === 'active' && !(Date.parse(workload.since ?? '') < Date.parse(state.since ?? ''));
  return !said.isKnown && said.speaksOf('setting-up') && units.length > 0 && units.every(hasMovedOn);
}

function severityOf(
  snapshot: Snapshot,
  reported: ReportedStatus,
  said: StatusMessage,
  thresholds: Thresholds,
): Severity | undefined {
  const { application, unit, state } = reported;
  const { means, when } = said.rule ?? {};
  if (said.isCalledNormal || (unit && hasFailedHook(unit))) return undefined;
  if (state.value === 'terminated') return unit && 'info';
  if (means === 'fine') return state.value === 'active' ? undefined : 'info';
  if (needsAttention(state)) {
    // Whoever has just begun a refresh is there to resume it.
    const patience =
      when?.forMinutes ?? (means === 'refresh-paused' || means === 'refreshing' ? thresholds.waitMinutes : 0);
    const isNew = patience > 0 && isYounger(snapshot, episodeOf(snapshot, reported).presumedStart, patience);
    return isNew || isSettling(snapshot, reported, thresholds) ? 'info' : 'warning';
  }
  if (!['waiting', 'maintenance', 'active'].includes(state.value)) return undefined;
  const isJujus = said.speaksOf('not-started');
  if (!unit && unitCount(snapshot, application) > 0 && (isJujus || state.message === '')) return undefined;
  if (!unit && isLeftFromSetUp(snapshot, reported, said)) return undefined;
  // A unit that has not started is another check's to judge.
  if (unit?.agent.value === 'allocating' || said.speaksOf('no-container')) return 'info';
  // Some charms rest in a wait that has no message, on every unit.
  if (state.message === '' && activeUnitCount(snapshot, application) === 0) return 'info';
  return hasLasted(snapshot, reported, said, thresholds) ? 'warning' : 'info';
}

/** Active does not prove health: some charms say under it that they are degraded, or have failed. */
export function troubledWhileActive(snapshot: Snapshot): ReportedStatus[] {
  const found: ReportedStatus[] = [];
  const isTroubled = (application: string, state: State): boolean =>
    state.value === 'active' && !saysWell(snapshot, application, state);
  for (const { name: application, status, units } of snapshot.status.applications) {
    // An application's units mostly say the same thing.
    let harmless = '';
    for (const unit of units) {
      const state = unit.workload;
      if (state.message === harmless || state.value !== 'active') continue;
      if (isTroubled(application, state)) found.push({ application, unit, state });
      else harmless = state.message;
    }
    if (status.message === harmless || !isTroubled(application, status)) continue;
    const start = status.message.replace(/\.\.\.$/, '');
    if (!units.some(({ workload }) => workload.message.startsWith(start))) found.push({ application, state: status });
  }
  return found;
}

const gradesIn = perSnapshot((snapshot) =>
  perObject((thresholds: Thresholds) => {
    const all = [...statusesOf(snapshot), ...troubledWhileActive(snapshot)]
      .map((reported): GradedStatus | undefined => {
        const { application, unit, state } = reported;
        const said = readMessage(snapshot, reported);
        const severity = severityOf(snapshot, reported, said, thresholds);
        return severity && { application, unit, state, said, means: said.means, severity };
      })
      .filter((graded) => graded !== undefined);
    return { all, byApplication: groupBy(all, ({ application }) => application) };
  }),
);

export function gradedStatuses(snapshot: Snapshot, thresholds: Thresholds): readonly GradedStatus[] {
  return gradesIn(snapshot)(thresholds).all;
}

export function gradedStatusesOf(
  snapshot: Snapshot,
  thresholds: Thresholds,
  application: string,
): readonly GradedStatus[] {
  return gradesIn(snapshot)(thresholds).byApplication.get(application) ?? [];
}

/** A wait that has lasted, as against a status that asks for a person or that only tells of a fault. */
export function isLongWait({ state, severity, means }: GradedStatus): boolean {
  return severity !== 'info' && !needsAttention(state) && (state.value !== 'active' || passesByItself(means));
}
