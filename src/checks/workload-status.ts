import type { Check } from '../diagnosis/check';
import type { Draft, Wording } from '../diagnosis/draft';
import { awaitedBy } from '../knowledge/neighbours';
import { isKubernetes } from '../snapshot/applications';
import type { Group } from '../snapshot/collections';
import { jujuStatus, showModel } from '../snapshot/commands';
import { firstStartOf, isAnyMixed } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { quoted } from '../text/wording';
import { gradedStatuses, isLongWait, troubledWhileActive, type GradedStatus } from './shared/grades';
import { hasStartingUnit, needsPerson } from './shared/progress';
import { applicationsOf, lasting, report, stateText, statusLines, whoIs } from './shared/sighting';
import { explainStatuses, ownWords } from './shared/status-explanation';
import { byFaultAndLevel, mostTelling, peersLeft, saying, severityOfStatuses } from './shared/status-wording';
import { statusHistory } from './shared/unit-advice';

const phrases = new Map([
  ['error', 'in error'],
  ['maintenance', 'in maintenance'],
  ['active', 'active but unwell'],
]);

/** What is known of a state that Juju sets, and no charm. */
function jujusReason(snapshot: Snapshot, status: GradedStatus): string | undefined {
  if (status.state.value === 'terminated')
    return isKubernetes(snapshot) ? 'Its pod has gone.' : 'Its last hook has run.';
  const trouble = "Kubernetes cannot run a container of its pod, or has lost track of it, as after a node's reboot.";
  return status.said.speaksOf('container-error') ? `${trouble} ${ownWords(status)}` : undefined;
}

function heldUpBy(snapshot: Snapshot, status: GradedStatus): string | undefined {
  if (needsPerson(status.means)) return undefined;
  return awaitedBy(snapshot, status).find((other) => hasStartingUnit(snapshot, other));
}

function describeRemark(snapshot: Snapshot, group: Group<GradedStatus>, summary: string): Wording {
  const [first] = group;
  const starting = heldUpBy(snapshot, first);
  const look = {
    title: 'Look at the application',
    commands: [jujuStatus(snapshot, ['--relations'], [first.application])],
  };
  return {
    summary,
    certainty: starting === undefined ? 'shown' : 'likely',
    cause:
      starting === undefined
        ? (jujusReason(snapshot, first) ?? ownWords(first))
        : `It waits for ${starting}, which has not finished starting.`,
    evidence: statusLines(group),
    advice: [first.unit ? statusHistory(snapshot, first.unit) : look],
  };
}

function describe(snapshot: Snapshot, group: Group<GradedStatus>): Wording {
  const status = mostTelling(group);
  const { state } = status;
  const who = `${applicationsOf(group)}: ${whoIs(group)}`;
  const plainly = `${who} ${phrases.get(state.value) ?? state.value}${saying(group)}`;
  if (status.severity === 'info') return describeRemark(snapshot, group, plainly);

  const { is, ...told } = explainStatuses(snapshot, group);
  const since = firstStartOf(snapshot, group);
  const time = lasting(snapshot, since);
  const isAlike = is !== undefined && group.every((each) => each.said.rule === status.said.rule);
  const wording = {
    ...told,
    since,
    summary: isAlike ? `${who} ${is}` : plainly,
    impact: [
      told.impact ?? peersLeft(snapshot, group),
      time && `It has been ${isAnyMixed(snapshot, group) ? 'unwell' : 'so'}${time}.`,
    ]
      .filter(Boolean)
      .join(' '),
    cause: jujusReason(snapshot, status) ?? told.cause,
    evidence: statusLines(group),
  };
  const starting = heldUpBy(snapshot, status);
  if (starting === undefined) return wording;
  const look = { title: `See what holds ${starting} up`, commands: [jujuStatus(snapshot, [], [starting])] };
  return {
    ...wording,
    cause: `${snapshot.status.relations ? 'It is related to' : 'It names'} ${starting}, which has not finished starting.`,
    certainty: 'likely',
    advice: [look],
  };
}

/** Juju puts the model itself in error when it cannot finish destroying or migrating it. */
function ofModel(snapshot: Snapshot): Draft[] {
  const state = snapshot.status.model.status;
  if (state?.value !== 'error') return [];
  const draft: Draft = {
    severity: 'warning',
    applications: [],
    units: [],
    summary: `${snapshot.model.name ?? 'The model'}: the model is in error`,
    certainty: 'shown',
    cause: `Juju says ${quoted(state.message, 300)}`,
    evidence: [`Model: ${stateText(state)}`],
    advice: [{ title: 'Look at the model', commands: [showModel(snapshot)] }],
  };
  return [draft];
}

export const workloadStatus: Check = {
  id: 'workload-status',
  explanation: {
    finds:
      'Any blocked or failed unit or application that no other check explains, and an active one whose message tells of a fault.',
    matters: 'Blocked means that the charm needs a person. A short wait usually passes, and is only a remark.',
    fix: "Take the step that the finding names. Where it knows no more than the charm's words, read the unit's log.",
  },
  needs: ['units'],
  times: troubledWhileActive,
  *find(snapshot, thresholds) {
    const statuses = gradedStatuses(snapshot, thresholds).filter((each) => !isLongWait(each));
    const alarms = statuses.filter(({ severity }) => severity !== 'info');
    const remarks = statuses.filter(({ severity }) => severity === 'info');
    yield* ofModel(snapshot);
    yield* report(
      alarms,
      byFaultAndLevel(snapshot, alarms),
      (group) => describe(snapshot, group),
      (group) => ({ severity: severityOfStatuses(snapshot, group) }),
    );
    yield* report(
      remarks,
      ({ application, unit }) => `${application} ${String(!unit)}`,
      (group) => describe(snapshot, group),
    );
  },
};
