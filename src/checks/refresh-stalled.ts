import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { applicationNamed } from '../snapshot/applications';
import type { Group } from '../snapshot/collections';
import { episodeOf, firstStartOf, lastChangeOf } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { applicationsNotActiveAndIdle, statusOfUnit } from '../snapshot/statuses';
import { latest } from '../snapshot/times';
import { hasFailedHook } from '../snapshot/units';
import { count, listOf, oneLine } from '../text/wording';
import { gradedStatuses, gradedStatusesOf, type GradedStatus } from './shared/grades';
import { withActionButton } from './shared/buttons';
import { isBusy, isOlder } from './shared/progress';
import { firstLines, lasting, stateText, statusLines } from './shared/sighting';
import { explainStatuses } from './shared/status-explanation';
import { mostTelling, saying } from './shared/status-wording';
import { agentHome, unitLog } from './shared/unit-advice';

const AVOID = 'Changing its scale, relations or configuration until the refresh has ended or been rolled back.';

function isAboutRefresh({ means }: GradedStatus): boolean {
  return means === 'refreshing' || means === 'refresh-paused' || means === 'refresh-failed';
}

/** The units that a refresh must not go on from. */
function unwellUnits({ units }: Application, statuses: readonly GradedStatus[]): Unit[] {
  const troubled = new Set(
    statuses.flatMap((each) =>
      each.unit && (each.means === 'refresh-failed' || !isAboutRefresh(each)) ? each.unit : [],
    ),
  );
  return units.filter((unit) => troubled.has(unit) || hasFailedHook(unit) || unit.agent.value === 'lost');
}

function ofStatuses(
  snapshot: Snapshot,
  application: Application,
  group: Group<GradedStatus>,
  unwell: readonly Unit[],
): Draft {
  const { name } = application;
  const { means, severity } = mostTelling(group);
  const { cause, certainty, impact, avoid = AVOID, advice, lookups } = explainStatuses(snapshot, group);
  const since = firstStartOf(snapshot, group);
  const time = lasting(snapshot, since);
  const state =
    means === 'refresh-failed'
      ? 'has failed'
      : means === 'refresh-paused'
        ? `${time ? 'has been' : 'is'} paused${time}`
        : severity === 'info'
          ? 'is under way'
          : `has stalled${time}`;
  const [sick] = means === 'refresh-failed' ? [] : unwell;
  const names = listOf(
    unwell.map((unit) => unit.name),
    3,
  );
  return {
    severity,
    applications: [name],
    units: group.flatMap(({ unit }) => unit?.name ?? []),
    since,
    summary: `${name}: its refresh ${state}${means === 'refresh-paused' ? '' : saying(group)}`,
    impact,
    // The log of a unit that is unwell may say why.
    certainty: sick ? 'likely' : certainty,
    cause: sick
      ? `${cause} ${names} ${unwell.length === 1 ? 'is' : 'are'} not healthy (${stateText(sick.workload)}), so it must not go on yet.`
      : cause,
    avoid: sick ? `Resuming it now: that takes the fault to the other units. ${avoid}` : avoid,
    evidence: statusLines(group),
    advice: sick
      ? [unitLog(snapshot, sick, `Mend ${sick.name}, or else roll back`), ...advice]
      : withActionButton(snapshot, name, advice),
    lookups,
    whenFolded: () => ({
      impact: `The refresh of ${name} is half done, and must not be resumed before this is mended.`,
    }),
  };
}

/** Juju marks each unit that has not taken the application's new charm. Only its YAML and JSON show that. */
function ofUnitsBehind(snapshot: Snapshot, { name, units }: Application, { waitMinutes }: Thresholds): Draft[] {
  const behind = units.filter(({ upgradingFrom }) => upgradingFrom !== undefined);
  const [first] = behind;
  if (!first) return [];
  const since = lastChangeOf(snapshot, units);
  const isStuck = isOlder(snapshot, since, waitMinutes) && !isBusy(snapshot, name);
  const draft: Draft = {
    severity: isStuck ? 'warning' : 'info',
    applications: [name],
    units: behind.map((unit) => unit.name),
    summary: `${name}: its refresh ${isStuck ? 'has stalled' : 'is under way'}, with ${behind.length} of ${count(units.length, 'unit')} on the old charm`,
    certainty: isStuck ? 'unknown' : 'shown',
    cause: isStuck
      ? `No unit's status has changed${lasting(snapshot, latest(units.map((unit) => episodeOf(snapshot, statusOfUnit(unit)).start)))}. Usual causes: the agent cannot fetch the new charm, or its pod was not replaced.`
      : 'Units take the new charm one after another.',
    avoid: AVOID,
    evidence: firstLines(behind.map((unit) => `${unit.name} still runs ${oneLine(unit.upgradingFrom ?? '')}`)),
    advice: [unitLog(snapshot, first, 'Read why it has not moved'), agentHome(snapshot, name, first)],
    whenFolded: () => ({
      impact: `The refresh of ${name} is unfinished: ${count(behind.length, 'unit still runs', 'units still run')} the old charm${behind.some(hasFailedHook) ? ', and a unit in error takes the new one only with juju refresh --force-units' : ''}.`,
    }),
  };
  return [draft];
}

/** A charm can tell of a refresh under `active`. */
function mayBeRefreshing(snapshot: Snapshot, thresholds: Thresholds): Application[] {
  const telling = gradedStatuses(snapshot, thresholds).filter(isAboutRefresh);
  return [
    ...new Set([
      ...applicationsNotActiveAndIdle(snapshot),
      ...telling.flatMap(({ application }) => applicationNamed(snapshot, application) ?? []),
    ]),
  ];
}

export const refreshStalled: Check = {
  id: 'refresh-stalled',
  explanation: {
    finds: 'A refresh that was paused and never resumed, has failed, or has left units on the old charm.',
    matters: 'The units run different revisions, often while all of them read active.',
    fix: 'Check the refreshed unit. If it is healthy, resume the refresh; if not, mend it or roll back.',
  },
  needs: ['units'],
  times: (snapshot) =>
    applicationsNotActiveAndIdle(snapshot).flatMap(({ units }) =>
      units.some(({ upgradingFrom }) => upgradingFrom !== undefined) ? units.map(statusOfUnit) : [],
    ),
  find: (snapshot, thresholds) =>
    mayBeRefreshing(snapshot, thresholds).flatMap((application) => {
      const statuses = gradedStatusesOf(snapshot, thresholds, application.name);
      const told = statuses.filter(isAboutRefresh);
      const alarms = told.filter(({ severity }) => severity !== 'info');
      const [first, ...rest] = [...alarms, ...told.filter(({ severity }) => severity === 'info')];
      if (!first) return ofUnitsBehind(snapshot, application, thresholds);
      return [ofStatuses(snapshot, application, [first, ...rest], unwellUnits(application, statuses))];
    }),
};
