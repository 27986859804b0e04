import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { isKubernetes, kindOf } from '../snapshot/applications';
import { kubectl } from '../snapshot/commands';
import { podOf, workloadPods } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { statusOfUnit } from '../snapshot/statuses';
import { latest } from '../snapshot/times';
import { isLeaving, numberOf } from '../snapshot/units';
import { listOf } from '../text/wording';
import { isYounger } from './shared/progress';
import { statusLines } from './shared/sighting';

/** A sidecar unit runs in the pod of its own number, and a StatefulSet numbers its pods from 0. */
function findIn(snapshot: Snapshot, application: Application, { settleMinutes }: Thresholds): Draft[] {
  const { name, scale, units } = application;
  if (!scale || isLeaving(application) || units.length > scale) return [];
  const stranded = units.filter(
    (unit) =>
      numberOf(unit) >= scale &&
      ['allocating', 'lost'].includes(unit.agent.value) &&
      !isLeaving(unit) &&
      !podOf(snapshot, unit),
  );
  if (stranded.length === 0) return [];
  const taken = new Set(units.map(numberOf));
  const kind = kindOf(snapshot, application);
  const pods = workloadPods(snapshot, name).map((pod) => pod.name);
  // Later Juju can start the numbers higher, and a podspec unit's number means nothing.
  const isOffset =
    stranded.some((unit) => pods.includes(`${name}-${numberOf(unit)}`)) ||
    units.some((unit) => numberOf(unit) >= scale && unit.agent.value === 'idle');
  const orphans = pods.filter((pod) => /-\d{1,6}$/.test(pod) && !taken.has(Number(pod.slice(name.length + 1))));
  const isSidecar = kind === 'sidecar' || (kind === 'kubernetes' && (orphans.length > 0 || !snapshot.namespace?.pods));
  if (!isSidecar || isOffset || isYounger(snapshot, latest(stranded.map(({ agent }) => agent.since)), settleMinutes))
    return [];

  const names = listOf(
    stranded.map((unit) => unit.name),
    4,
  );
  const first = orphans[0] ?? `${name}-0`;
  const draft: Draft = {
    severity: stranded.length === units.length ? 'critical' : 'warning',
    applications: [name],
    units: stranded.map((unit) => unit.name),
    summary: `${name}: ${names} can never have a pod at a scale of ${scale}`,
    certainty: 'likely',
    cause: `Each unit needs the pod of its own number, and the StatefulSet makes only ${name}-0${scale > 1 ? ` to ${name}-${scale - 1}` : ''}.`,
    avoid: 'Scaling it with kubectl, or deleting its pods: the same numbers come back.',
    evidence: statusLines(stranded.map(statusOfUnit)),
    advice: [
      {
        title: 'Confirm that the pod is refused as a unit',
        commands: [kubectl(snapshot, 'logs', first, '-c', 'charm-init')],
      },
      { title: 'Back up what it holds, then deploy it under a name that the model has not used', commands: [] },
    ],
  };
  return [draft];
}

export const unitNumberMismatch: Check = {
  id: 'unit-number-mismatch',
  explanation: {
    finds: "A sidecar unit whose number is beyond its application's scale, so that no pod can ever be its own.",
    matters: 'It reads like a slow deploy and never ends.',
    fix: 'Deploy the application again under a new name. Restarts and kubectl scale change nothing.',
  },
  needs: ['units'],
  find: (snapshot, thresholds) =>
    isKubernetes(snapshot) ? snapshot.status.applications.flatMap((each) => findIn(snapshot, each, thresholds)) : [],
};
