import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Lookup } from '../diagnosis/finding';
import { buttonFor, type RemedyRequest } from '../diagnosis/remedy-request';
import type { Thresholds } from '../diagnosis/thresholds';
import { groupBy } from '../snapshot/collections';
import { isReady, operatorPod, workloadPods } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { hasFailedHook, isLeaving } from '../snapshot/units';
import { count, duration, shorten, unitRanges } from '../text/wording';
import { removalOf, staleUnitsOf, youngest, type Hold, type StaleUnit } from '../conditions/staleness';
import { placeholderAdvice } from './shared/buttons';
import { applicationsToInspect } from './shared/pod-faults';
import { firstLines, stateText } from './shared/sighting';
import { explainHolds } from './stale-units-advice';

/** `2 of 2 pods are ready`, where the pods are known. */
export function readiness(snapshot: Snapshot, { name, scale }: Application): string | undefined {
  if (snapshot.namespace?.pods === undefined) return undefined;
  const pods = workloadPods(snapshot, name);
  return `${pods.filter(isReady).length} of ${count(scale ?? pods.length, 'pod is', 'pods are')} ready`;
}

function summaryOf({ name }: Application, stale: readonly StaleUnit[], leader: string | undefined): string {
  const inError = stale.filter(({ unit }) => hasFailedHook(unit)).length;
  const amount =
    inError === 0 || inError === stale.length
      ? count(stale.length, 'dead unit')
      : `${count(stale.length - inError, 'dead unit')} and ${inError} more in error`;
  if (leader === undefined) return `${name}: ${amount}`;
  return `${name}: ${amount}, and ${stale.length === 1 ? 'it' : 'one of them'} (${leader}) holds leadership`;
}

function impactOf(snapshot: Snapshot, application: Application, hold: Hold, leads: boolean): string {
  const ready = readiness(snapshot, application);
  if (leads && ready !== undefined && hold !== 'pod-expected') {
    return `${ready}, but configuration changes probably cannot reach them.`;
  }
  const start = ready === undefined ? '' : `${ready}. `;
  if (hold === 'pod-expected') return `${start}Juju still counts on a unit that has no pod.`;
  if (leads) return 'Only the leader can apply some changes, so they probably do not reach the workload.';
  return `${start}A dead unit stays in its relations, and can take leadership.`;
}

function stateOf({ unit, hold }: StaleUnit): string {
  const hidden = unit.workload.value !== 'terminated' && hold !== 'pod-ended';
  return [hidden && 'no pod', isLeaving(unit) && unit.life, stateText(unit.workload)].filter(Boolean).join(', ');
}

/** One line for each state that the units are in. */
function evidenceOf(stale: readonly StaleUnit[]): string[] {
  const lines = [...groupBy(stale, stateOf)].map(([state, alike]) => {
    const age = youngest(alike.map((each) => each.age));
    const units = shorten(unitRanges(alike.map(({ unit }) => unit.name)), 200);
    return `${units}: ${state}${age === undefined ? '' : `, for at least ${duration(age)}`}`;
  });
  return firstLines(lines);
}

function lookupsOf(snapshot: Snapshot, application: string, stale: readonly StaleUnit[]): Lookup[] {
  const operator = operatorPod(snapshot, application);
  if (operator) return [{ kind: 'container-log', pod: operator.name, container: 'juju-operator', previous: false }];
  return stale.slice(0, 1).map(({ unit }) => ({ kind: 'unit-log', unit: unit.name }));
}

function findIn(snapshot: Snapshot, application: Application, { staleUnitMinutes }: Thresholds): Draft[] {
  const stale = staleUnitsOf(snapshot, application, staleUnitMinutes);
  const [main, ...others] = stale.length > 0 ? explainHolds(snapshot, application.name, stale) : [];
  if (!main) return [];

  const leader = stale.find(({ unit }) => unit.leader)?.unit.name;
  const { restart, retries } = removalOf(snapshot, application, staleUnitMinutes);
  const request: RemedyRequest = { remedy: 'remove-stale-units', application: application.name };
  const button = restart || retries.length > 0 ? buttonFor(request) : { label: 'How to remove stale units', request };
  return [
    {
      severity: leader === undefined ? 'warning' : 'critical',
      applications: [application.name],
      units: stale.map(({ unit }) => unit.name),
      summary: summaryOf(application, stale, leader),
      impact: impactOf(snapshot, application, main.hold, leader !== undefined),
      cause: main.cause,
      certainty: 'likely',
      avoid: main.hold === 'machine-teardown' ? undefined : 'juju remove-unit --num-units: it removes a healthy pod.',
      evidence: evidenceOf(stale),
      advice: [
        { ...main.advice, button },
        ...placeholderAdvice(snapshot, application, staleUnitMinutes),
        ...others.map(({ advice }) => advice),
      ],
      lookups: lookupsOf(snapshot, application.name, stale),
    },
  ];
}

export const staleTerminatedUnits: Check = {
  id: 'stale-terminated-units',
  explanation: {
    finds: 'Units that are still in the model long after their pods have gone, whatever their status reads.',
    matters: 'They stay in their relations, and one that holds leadership keeps configuration changes from the pods.',
    fix: 'No Juju command removes a named unit on Kubernetes. Before 2.9.20, placeholder pods clear them until the model is upgraded; from then on, retry the failed hook or restart the operator. Never use juju remove-unit --num-units.',
  },
  needs: ['units', 'pods'],
  find: (snapshot, thresholds) =>
    applicationsToInspect(snapshot).flatMap((application) => findIn(snapshot, application, thresholds)),
};
