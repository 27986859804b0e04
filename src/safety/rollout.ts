// A charm's refresh and a model's upgrade: both must start from a settled model, and may restart units in turn.
import { hasOldOperator, judgeOperatorLoss, MENDED_OPERATOR } from '../conditions/operator';
import { isRefreshing } from '../conditions/refresh';
import type { SafetyReason } from '../conditions/safety-verdict';
import { judgeRollingRestart } from '../conditions/unit-loss';
import { isAlarm, type Diagnosis } from '../diagnosis/finding';
import { unsettledParts } from '../diagnosis/unsettled';
import { preCheckOf } from '../knowledge/loss';
import { isKubernetes, kindOf } from '../snapshot/applications';
import { groupBy } from '../snapshot/collections';
import { actionCommand } from '../snapshot/commands';
import { operatorPod } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { listOf, oneLine } from '../text/wording';

function whyNotSettled(snapshot: Snapshot, { findings }: Diagnosis): SafetyReason[] {
  const alarms = findings.filter(isAlarm);
  const ofAlarms = alarms.map(({ applications, summary }) => ({
    application: applications[0],
    why: `A problem must be fixed first (${summary}).`,
  }));
  const alarmed = new Set(
    alarms.flatMap((alarm) => [alarm, ...alarm.effects]).flatMap(({ applications }) => applications),
  );
  const parts = groupBy([...unsettledParts(snapshot)], ({ application }) => application);
  const ofParts = [...parts].flatMap(([application, own]) => {
    const states = own.map(({ kind, name, state }) => `${kind} ${name} (${oneLine(state, 80)})`);
    return alarmed.has(application ?? '') ? [] : { application, why: `Not settled: ${listOf(states, 3)}.` };
  });
  const halfDone = snapshot.status.applications
    .filter((application) => isRefreshing(snapshot, application))
    .map(({ name }) => ({ application: name, why: 'It is part way through a refresh.' }));
  return [...ofAlarms, ...ofParts, ...halfDone].map((reason) => ({ ...reason, verdict: 'unsafe' }));
}

/** A remark is no alarm, but these two are about what a rollout runs into. */
function remarkReasons({ findings }: Diagnosis): SafetyReason[] {
  return findings
    .filter((finding) => !isAlarm(finding) && ['known-bug', 'agent-version-mismatch'].includes(finding.check))
    .map(({ check, applications, summary }) => ({
      application: applications[0],
      verdict: check === 'known-bug' ? 'unknown' : 'unsafe',
      why: `This is in the way: ${summary}.`,
    }));
}

function restartReasons(snapshot: Snapshot, application: Application, lead: string): SafetyReason[] {
  const { name } = application;
  const rolling = judgeRollingRestart(snapshot, application);
  const reasons = rolling ? [{ ...rolling, why: `${lead} ${rolling.why}` }] : [];
  const action = preCheckOf(snapshot, application);
  if (action === undefined) return reasons;
  const why = 'Only its own pre-check can tell whether it is ready. Run that first; it may move the primary.';
  const commands = [actionCommand(snapshot, `${name}/leader`, action)];
  return [...reasons, { application: name, verdict: 'unknown', why, commands }];
}

function oldOperatorReasons(snapshot: Snapshot, application: Application): SafetyReason[] {
  const { name } = application;
  if (kindOf(snapshot, application) !== 'podspec' || !hasOldOperator(snapshot, name)) return [];
  const isStateful = application.units.every(({ providerId }) => providerId?.startsWith(`${name}-`));
  const why = `Before Juju ${MENDED_OPERATOR}, a unit whose pod is replaced can stay in the model for good (LP 1950705).`;
  return isStateful ? [] : [{ application: name, verdict: 'disrupts', why }];
}

export function refreshReasons(snapshot: Snapshot, diagnosis: Diagnosis, application: Application): SafetyReason[] {
  return [
    ...whyNotSettled(snapshot, diagnosis),
    ...remarkReasons(diagnosis),
    ...oldOperatorReasons(snapshot, application),
    ...restartReasons(snapshot, application, 'A refresh may restart each unit in turn.'),
  ];
}

/** On machines only the agents restart. On Kubernetes an agent is in its pod, so every pod is replaced. */
export function upgradeReasons(snapshot: Snapshot, diagnosis: Diagnosis): SafetyReason[] {
  const ofPods = (application: Application): SafetyReason[] => {
    const operator = operatorPod(snapshot, application.name);
    // The upgrade is what mends an old operator, so only a missing owner counts against it.
    const isOrphan = operator !== undefined && operator.ownerKind !== 'StatefulSet';
    return [
      ...restartReasons(snapshot, application, 'The upgrade replaces each of its pods in turn.'),
      ...(isOrphan ? [judgeOperatorLoss(snapshot, application.name, operator)] : []),
    ];
  };
  const reasons = [
    ...whyNotSettled(snapshot, diagnosis),
    ...remarkReasons(diagnosis),
    ...(isKubernetes(snapshot) ? snapshot.status.applications.flatMap(ofPods) : []),
  ];
  if (snapshot.model.name === 'controller') {
    reasons.push({
      verdict: 'disrupts',
      why: 'While the controller upgrades, no model on it is managed. Workloads go on.',
    });
  }
  const why = 'It has settled. The upgrade restarts its agents, and no workload.';
  return reasons.length > 0 ? reasons : [{ verdict: 'safe', why }];
}
