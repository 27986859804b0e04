import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Lookup } from '../diagnosis/finding';
import type { Thresholds } from '../diagnosis/thresholds';
import { readPodMessage } from '../snapshot/pod-messages';
import { isReady, operatorPod, podOf, workloadPods } from '../snapshot/pods';
import { ageOf, type Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { MINUTE } from '../text/time';
import { count, duration, oneLine, quoted } from '../text/wording';
import { initsOf, initsToFree, restartHelps, type Init } from '../conditions/init-state';
import { applicationsToInspect } from './shared/pod-faults';
import { firstLines } from './shared/sighting';
import { explainInitCrash, explainInit } from './stuck-init-advice';

function evidenceOf({ pod, container, age, cause }: Init): string {
  if (cause !== 'crashing') return `${pod.name}: ${container.name} has been running for ${duration(age ?? 0)}`;
  const exitCode = container.state?.exitCode ?? container.lastState?.exitCode;
  const exit = exitCode === undefined ? '' : `, last with exit code ${exitCode}`;
  return `${pod.name}: ${container.name} has failed and restarted ${count(container.restarts, 'time')}${exit}`;
}

function holderEvidence(snapshot: Snapshot, { holder, cause }: Init): string[] {
  if (!holder || cause !== 'hook-deadlock') return [];
  const age = ageOf(snapshot, holder.agent.since);
  const says = holder.workload.message && `, and says ${quoted(holder.workload.message)}`;
  return [`${holder.name}: ${holder.agent.message}${age === undefined ? '' : ` for ${duration(age)}`}${says}`];
}

function operatorEvidence(snapshot: Snapshot, application: string, { cause, unit }: Init): string[] {
  if (cause !== 'operator-down' && cause !== 'exec-refused') return [];
  const pod = operatorPod(snapshot, application);
  const state = pod?.containers.find((each) => each.state?.reason)?.state?.reason ?? pod?.phase;
  const agent = unit
    ? [`${unit.name}: agent ${[unit.agent.value, unit.agent.message].filter(Boolean).join(', ')}`]
    : [];
  return [pod ? `${pod.name}: ${state ?? ''}` : `No operator pod of ${application} is listed`, ...agent];
}

/** `juju-pod-init` logs the same two lines whatever holds it, so the operator's log is the one that tells. */
function lookupsOf(snapshot: Snapshot, application: string, { pod, container, cause }: Init): Lookup[] {
  if (cause === 'crashing' || cause === 'not-introduced') {
    const previous = cause === 'crashing' && container.state?.kind !== 'terminated';
    return [{ kind: 'container-log', pod: pod.name, container: container.name, previous }];
  }
  const operator = operatorPod(snapshot, application);
  return operator ? [{ kind: 'container-log', pod: operator.name, container: 'juju-operator', previous: false }] : [];
}

function fromPods(snapshot: Snapshot, application: Application, thresholds: Thresholds): Draft | undefined {
  const { name } = application;
  const stuck = initsOf(snapshot, application).filter(({ age, container }) =>
    age === undefined ? container.state?.kind === 'waiting' : age >= thresholds.stuckInitWarningMinutes * MINUTE,
  );
  const [oldest] = stuck;
  if (!oldest) return undefined;

  const main = stuck.find(restartHelps) ?? oldest;
  const due = initsToFree(snapshot, application, thresholds.stuckInitCriticalMinutes).length > 0;
  const ready = workloadPods(snapshot, name).filter(isReady).length;
  const subject = stuck.length === 1 ? (oldest.unit?.name ?? oldest.pod.name) : count(stuck.length, 'pod');
  const lasting = oldest.age === undefined ? '' : ` for ${duration(oldest.age)}`;
  return {
    severity: (oldest.age ?? Infinity) >= thresholds.stuckInitCriticalMinutes * MINUTE ? 'critical' : 'warning',
    applications: [name],
    units: stuck.flatMap(({ unit }) => unit?.name ?? []),
    summary: `${name}: ${subject} ${main.cause === 'crashing' ? 'crashing' : 'stuck'} in init${lasting}`,
    impact: ready === 0 ? `No pod of ${name} is ready.` : `${count(ready, 'other pod is', 'other pods are')} ready.`,
    certainty: main.cause === 'crashing' ? 'unknown' : 'likely',
    ...explainInit(snapshot, name, main, due),
    evidence: [
      ...firstLines(stuck.map(evidenceOf)),
      ...holderEvidence(snapshot, main),
      ...operatorEvidence(snapshot, name, main),
    ],
    lookups: lookupsOf(snapshot, name, main),
  };
}

/** Juju quotes the kubelet's back-off message, which names the container. */
function fromStatus(snapshot: Snapshot, { name, units }: Application): Draft | undefined {
  const failed = units.filter((unit) => unit.workload.value === 'error' && !podOf(snapshot, unit));
  const crashing = failed.flatMap((unit) => {
    const { isOfJujuInit, container, pod } = readPodMessage(snapshot, unit.workload.message);
    return !isOfJujuInit || container === undefined ? [] : [{ unit, container, pod: pod ?? unit.providerId }];
  });
  const [first] = crashing;
  if (!first) return undefined;
  return {
    severity: 'critical',
    applications: [name],
    units: crashing.map(({ unit }) => unit.name),
    summary: `${name}: ${crashing.length === 1 ? first.unit.name : count(crashing.length, 'pod')} crashing in init`,
    certainty: 'unknown',
    ...explainInitCrash(snapshot, first.container, first.pod),
    evidence: firstLines(crashing.map(({ unit }) => `${unit.name}: ${oneLine(unit.workload.message)}`)),
  };
}

export const stuckInit: Check = {
  id: 'stuck-init',
  explanation: {
    finds: "A pod that stays in Juju's init container, juju-pod-init or charm-init, or keeps crashing there.",
    matters: 'The workload never starts, and Juju sets no time limit, so it waits for ever.',
    fix: "Where a hook is waiting for its own pod, restart the application's operator, then fix the charm. The report names any other cause.",
  },
  needs: (snapshot) =>
    snapshot.now === undefined && snapshot.status.applications.some((each) => initsOf(snapshot, each).length > 0)
      ? ['date']
      : ['pods'],
  find: (snapshot, thresholds) =>
    snapshot.status.model.type === 'iaas'
      ? []
      : applicationsToInspect(snapshot).flatMap(
          (application) => fromPods(snapshot, application, thresholds) ?? fromStatus(snapshot, application) ?? [],
        ),
};
