import type { Check } from '../diagnosis/check';
import type { Draft, Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { isKubernetes, isLeftOutOfPods } from '../snapshot/applications';
import type { Pod } from '../snapshot/cluster';
import type { Group } from '../snapshot/collections';
import { jujuStatus, kubectl } from '../snapshot/commands';
import { episodeOf, lastChangeOf } from '../snapshot/episodes';
import { podBehind, unitBehind } from '../snapshot/pod-places';
import { hasAllPods, isReady, workloadPods } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { latest } from '../snapshot/times';
import { count, oneLine } from '../text/wording';
import { unreadySince, whyNotCreated, whyUnready } from './shared/pod-faults';
import { isOlder, isYounger } from './shared/progress';
import { firstLines, lasting, report, type Sighting } from './shared/sighting';

type Scaled = Application & { readonly scale: number };
type Unready = Sighting & { readonly pod: Pod };

/** Nothing dates a change of scale, so whatever would have come with one stands in for it. */
function lastChange(snapshot: Snapshot, { name, status, units }: Application): string | undefined {
  return latest([
    episodeOf(snapshot, { application: name, state: status }).presumedStart,
    lastChangeOf(snapshot, units),
    ...units.map(({ agent }) => (agent.value === 'idle' ? undefined : agent.since)),
    ...workloadPods(snapshot, name).map(({ createdAt }) => createdAt),
  ]);
}

function describeUnready(snapshot: Snapshot, { name, scale }: Scaled, ready: number, group: Group<Unready>): Wording {
  const [{ pod }] = group;
  return {
    summary: `${name}: ${ready} of ${count(scale, 'pod')} ready`,
    impact: `${ready === 0 ? 'No pod takes' : 'Only the ready pods take'} traffic from its service, whatever its units say.`,
    certainty: 'unknown',
    cause: `${pod.name} has not been ready${lasting(snapshot, unreadySince(pod))}. ${whyUnready(snapshot, pod)}`,
    evidence: firstLines(
      group.map((each) => `Pod ${each.pod.name}: ${each.pod.phase}. ${whyUnready(snapshot, each.pod)}`),
    ),
    advice: [{ title: 'See why it is not ready', commands: [kubectl(snapshot, 'describe', 'pod', pod.name)] }],
  };
}

function tooFewPods(snapshot: Snapshot, { name, scale, units }: Scaled, pods: number): Draft {
  const refused = whyNotCreated(snapshot, name);
  const active = units.filter(({ workload }) => workload.value === 'active').length;
  return {
    severity: pods === 0 ? 'critical' : 'warning',
    applications: [name],
    units: [],
    summary: `${name}: ${pods === 0 ? 'no pods' : `only ${count(pods, 'pod')}`} behind a scale of ${scale}`,
    impact: pods === 0 ? 'The workload is not running, whatever Juju shows.' : undefined,
    certainty: refused ? 'shown' : 'unknown',
    cause:
      refused ??
      'Usual causes: its workload was scaled or deleted outside Juju, or Kubernetes refuses to create pods, as over a quota.',
    evidence: [
      `Juju wants ${count(scale, 'pod')} and shows ${count(active, 'active unit')}; the namespace has ${pods}.`,
    ],
    advice: [
      {
        title: 'See what became of the workload; a cluster may keep events for only minutes',
        commands: [
          kubectl(snapshot, 'get', 'statefulsets,deployments,daemonsets,resourcequotas'),
          kubectl(snapshot, 'get', 'events', '--field-selector', 'type=Warning'),
        ],
      },
    ],
  };
}

/** A podspec charm may set no pod spec at all, or run its workload in the operator. Its units then never have a pod. */
function expectsPods(snapshot: Snapshot, { units }: Scaled): boolean {
  if (units.length === 0) return !snapshot.status.unitsOmitted;
  return units.some(
    (unit) =>
      (unit.providerId ?? unit.address) !== undefined &&
      !unit.providerId?.includes('-operator-') &&
      podBehind(snapshot, unit)?.role !== 'operator',
  );
}

function fromPods(snapshot: Snapshot, application: Scaled, { scaleMinutes }: Thresholds): Draft[] {
  const pods = workloadPods(snapshot, application.name).filter(({ phase }) => !['Failed', 'Succeeded'].includes(phase));
  const ready = pods.filter(isReady).length;
  if (ready >= application.scale) return [];
  const unready = pods
    .filter((pod) => !isReady(pod) && isOlder(snapshot, unreadySince(pod), scaleMinutes))
    .map((pod): Unready => ({
      application: application.name,
      unit: unitBehind(snapshot, pod),
      pod,
      severity: 'warning',
    }));
  if (unready.length > 0) {
    return report(
      unready,
      () => application.name,
      (group) => describeUnready(snapshot, application, ready, group),
      (group) =>
        ready === 0 && group.some(({ unit }) => unit?.workload.value === 'active') ? { severity: 'critical' } : {},
    );
  }
  // A StatefulSet creates a pod only when the one before it is ready.
  if (
    pods.length > ready ||
    !expectsPods(snapshot, application) ||
    !hasAllPods(snapshot) ||
    isLeftOutOfPods(snapshot, application.name)
  )
    return [];
  const changed = lastChange(snapshot, application);
  const deploying = application.units.length === 0 && !isOlder(snapshot, changed, scaleMinutes);
  return deploying || isYounger(snapshot, changed, scaleMinutes)
    ? []
    : [tooFewPods(snapshot, application, pods.length)];
}

function fromUnits(snapshot: Snapshot, application: Scaled, { scaleMinutes }: Thresholds): Draft[] {
  const { name, scale, status } = application;
  const units = application.units.filter(({ workload }) => workload.value !== 'terminated').length;
  if (units === scale || snapshot.status.unitsOmitted) return [];
  // A status that was filtered by unit keeps the whole scale.
  const mayBeFiltered = units < scale && status.value === 'active';
  const changed = lastChange(snapshot, application);
  const stuck = !mayBeFiltered && isOlder(snapshot, changed, scaleMinutes);
  const draft: Draft = {
    severity: stuck ? 'warning' : 'info',
    applications: [name],
    units: [],
    summary: `${name}: ${count(units, 'unit')} at a scale of ${scale}`,
    certainty: stuck ? 'unknown' : 'likely',
    cause: stuck
      ? `Nothing has changed${lasting(snapshot, changed)}, so this is not a rollout in progress.`
      : `This is normal while an application is scaled or rolled out${units < scale ? ', and in a filtered status' : ''}.`,
    evidence: [`Application ${name}: ${oneLine(`${status.value} ${status.message}`)}`],
    advice: [
      {
        title: 'Compare the units with the pods',
        commands: [jujuStatus(snapshot, [], [name]), kubectl(snapshot, 'get', 'pods', '-o', 'wide')],
      },
    ],
  };
  return [draft];
}

export const scaleMismatch: Check = {
  id: 'scale-mismatch',
  explanation: {
    finds: 'A Kubernetes application whose ready pods or units do not reach its scale, or that has no pods at all.',
    matters: 'Juju can show active units with nothing behind them, so the status alone hides the outage.',
    fix: 'Describe the pod or its workload to see what holds it back. Change the scale only through Juju.',
  },
  needs: ['pods', 'every-pod'],
  *find(snapshot, thresholds) {
    if (!isKubernetes(snapshot)) return;
    for (const { scale, ...rest } of snapshot.status.applications) {
      if (scale === undefined || (rest.life ?? 'alive') !== 'alive') continue;
      const application = { ...rest, scale };
      const drafts = snapshot.namespace?.pods ? fromPods(snapshot, application, thresholds) : [];
      yield* drafts.length > 0 ? drafts : fromUnits(snapshot, application, thresholds);
    }
  },
};
