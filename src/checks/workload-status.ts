import type { Check } from '../diagnosis/check';
import type { Draft, Wording } from '../diagnosis/draft';
import { awaitedBy } from '../knowledge/neighbours';
import { isKubernetes } from '../snapshot/applications';
import type { Group } from '../snapshot/collections';
import { jujuStatus, showModel } from '../snapshot/commands';
import { firstStartOf } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { count, quoted } from '../text/wording';
import { gradedStatuses, isLongWait, troubledWhileActive, type GradedStatus } from './shared/grades';
import { hasStartingUnit } from './shared/progress';
import { applicationsOf, lasting, report, stateText, statusLines, whoIs } from './shared/sighting';
import {
  activePeers,
  byFaultAndLevel,
  explainStatuses,
  mostTelling,
  saying,
  severityOfStatuses,
} from './shared/status-wording';
import { statusHistory } from './shared/unit-advice';

const phrases = new Map([
  ['error', 'in error'],
  ['maintenance', 'in maintenance'],
  ['active', 'active but unwell'],
]);

function ownWords(snapshot: Snapshot, { state, severity, said }: GradedStatus): string {
  if (state.value === 'terminated') {
    return isKubernetes(snapshot)
      ? 'Its pod has gone. That is normal for a moment in a rollout.'
      : 'Its last hook has run. If it stays, a subordinate or storage is still attached, or its agent is dead.';
  }
  if (said.speaksOf('container-error')) {
    return `Kubernetes cannot run a container of its pod, or has lost track of it, as after a node's reboot. Juju says ${quoted(state.message, 300)}`;
  }
  if (!state.message) return 'The charm gives no reason.';
  const words = `${state.value === 'error' ? 'Juju' : 'The charm'} says ${quoted(state.message, 300)}`;
  return severity === 'info' ? words : `${words}, and no more is known from here.`;
}

function heldUpBy(snapshot: Snapshot, status: GradedStatus): string | undefined {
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
    impact: 'None if it passes, as it usually does by itself.',
    cause:
      starting === undefined ? ownWords(snapshot, first) : `It waits for ${starting}, which has not finished starting.`,
    evidence: statusLines(group, ({ state }) => state),
    advice: [first.unit ? statusHistory(snapshot, first.unit) : look],
  };
}

function impactOf(snapshot: Snapshot, group: Group<GradedStatus>): string {
  const [{ application, unit }] = group;
  const peers = unit ? activePeers(snapshot, group, application) : 0;
  return `The workload may not be serving${peers > 0 ? ` there; ${count(peers, 'other unit is', 'other units are')} active` : ''}.`;
}

function describe(snapshot: Snapshot, group: Group<GradedStatus>): Wording {
  const status = mostTelling(group);
  const { unit, state } = status;
  const who = `${applicationsOf(group)}: ${whoIs(group)}`;
  const plainly = `${who} ${phrases.get(state.value) ?? state.value}${saying(group)}`;
  if (status.severity === 'info') return describeRemark(snapshot, group, plainly);

  const { is, cause, impact, avoid, advice, lookups } = explainStatuses(snapshot, group);
  const since = firstStartOf(snapshot, group);
  const time = lasting(snapshot, since);
  const starting = heldUpBy(snapshot, status);
  const related = snapshot.status.relations ? 'It is related to' : 'It names';
  return {
    since,
    summary: is !== undefined && group.every((each) => each.said.rule === status.said.rule) ? `${who} ${is}` : plainly,
    impact: `${impact ?? impactOf(snapshot, group)}${time && ` It has been so${time}.`}`,
    cause:
      starting === undefined
        ? (cause ?? ownWords(snapshot, status))
        : `${related} ${starting}, which has not finished starting.`,
    avoid,
    evidence: statusLines(group, (each) => each.state),
    advice:
      starting === undefined
        ? advice
        : [{ title: `See what holds ${starting} up`, commands: [jujuStatus(snapshot, [], [starting])] }, ...advice],
    lookups: [...(unit ? [{ kind: 'status-history', unit: unit.name } as const] : []), ...lookups],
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
    impact: 'Juju may not be acting on changes to it.',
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
