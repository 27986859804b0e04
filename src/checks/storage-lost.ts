import type { Check } from '../diagnosis/check';
import type { Wording } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { isKubernetes } from '../snapshot/applications';
import { groupBy, type Group } from '../snapshot/collections';
import { juju, kubectl } from '../snapshot/commands';
import { lastChangeOf } from '../snapshot/episodes';
import { unitBehind } from '../snapshot/pod-places';
import type { Snapshot } from '../snapshot/snapshot';
import type { Storage, Unit } from '../snapshot/status';
import { unitNamed, unitsOf } from '../snapshot/statuses';
import { applicationOf, isLeaving, numberOf } from '../snapshot/units';
import { listOf, quoted } from '../text/wording';
import { hasStartingUnit, isAtRest, isOlder, isYounger } from './shared/progress';
import { applicationsOf, firstLines, report, stateText, whoIs, type Sighting } from './shared/sighting';

type Match = Sighting & {
  readonly application: string;
  readonly unit: Unit;
  readonly kind: 'unattached' | 'replaced' | 'claim';
  readonly cause: string;
  readonly evidence: string;
};

function mayLackStorage(unit: Unit): boolean {
  return !isLeaving(unit) && (unit.workload.value !== 'active' || unit.agent.value === 'lost');
}

/** Storage is numbered as units are: `pgdata/3`. */
const nameOf = ({ id }: Storage): string => applicationOf(id);

function matchOf(unit: Unit, kind: Match['kind'], cause: string, evidence: string): Match {
  return { application: applicationOf(unit.name), unit, kind, cause, evidence, severity: 'warning' };
}

function* ofUnattached(snapshot: Snapshot, { pendingPodMinutes, waitMinutes }: Thresholds): Iterable<Match> {
  for (const storage of snapshot.status.storage ?? []) {
    const { id, status } = storage;
    const unit = unitNamed(snapshot, storage.unit);
    if (!unit || isLeaving(unit) || isLeaving(storage) || status.value === 'attached') continue;
    const isComing = ['pending', 'attaching'].includes(status.value);
    // On Kubernetes, Juju often leaves a mounted volume as pending.
    if (isComing && !mayLackStorage(unit)) continue;
    const hasStopped =
      isOlder(snapshot, status.since, waitMinutes) ||
      (status.since === undefined && (status.message !== '' || isAtRest(snapshot, applicationOf(unit.name))));
    if (isComing ? !hasStopped : isYounger(snapshot, status.since, pendingPodMinutes)) continue;
    const why = status.message ? `: ${quoted(status.message, 250)}` : '.';
    yield matchOf(
      unit,
      'unattached',
      `Its storage ${id} is ${isComing ? 'still ' : ''}${status.value === 'error' ? 'in error' : status.value}${why}`,
      `Storage ${id}: ${stateText(status)}`,
    );
  }
}

/** Storage that a removed unit left behind is normal. It matters when a unit is unwell on a newer volume, or on none. */
function* ofReplaced(snapshot: Snapshot, { settleMinutes }: Thresholds): Iterable<Match> {
  const all = snapshot.status.storage ?? [];
  const left = groupBy(
    all.filter(({ unit, status }) => unit === undefined && status.value === 'detached'),
    nameOf,
  );
  if (left.size === 0) return;
  const byUnit = groupBy(all, ({ unit }) => unit);
  const namesIn = groupBy(all, ({ unit }) => unit && applicationOf(unit));
  for (const { application, unit } of unitsOf(snapshot)) {
    if (
      !mayLackStorage(unit) ||
      unit.agent.value === 'lost' ||
      hasStartingUnit(snapshot, application) ||
      isYounger(snapshot, lastChangeOf(snapshot, [unit]), settleMinutes)
    )
      continue;
    const own = byUnit.get(unit.name) ?? [];
    const used = own.length > 0 ? own : (namesIn.get(application)?.slice(0, 10) ?? []);
    const old = used.flatMap(
      (each) =>
        left
          .get(nameOf(each))
          ?.slice(0, 10)
          .filter(({ id }) => own.length === 0 || numberOf({ name: id }) < numberOf({ name: each.id })) ?? [],
    );
    if (old.length === 0) continue;
    const ids = listOf([...new Set(old.map(({ id }) => id))], 3);
    const now =
      own.length > 0
        ? `runs on newer storage (${listOf(
            own.map(({ id }) => id),
            3,
          )})`
        : 'has no storage';
    yield matchOf(
      unit,
      'replaced',
      `It ${now}, while ${ids} lies detached. If that holds its data, the unit has started on an empty volume.`,
      `Storage ${ids}: detached`,
    );
  }
}

function* ofClaims(snapshot: Snapshot): Iterable<Match> {
  const { claims = [], pods = [] } = snapshot.namespace ?? {};
  const broken = new Map(
    claims
      .filter(({ phase, deletedAt }) => phase === 'Lost' || deletedAt !== undefined)
      .map((each) => [each.name, each]),
  );
  for (const pod of broken.size > 0 ? pods : []) {
    const [claim] = pod.claims.flatMap((name) => broken.get(name) ?? []);
    const unit = unitBehind(snapshot, pod);
    if (!claim || !unit || isLeaving(unit)) continue;
    const cause =
      claim.phase === 'Lost'
        ? `The volume behind its claim ${claim.name} is gone.`
        : `Its claim ${claim.name} has been deleted, and goes with its data as soon as the pod ends.`;
    yield matchOf(unit, 'claim', cause, `Claim ${claim.name}: ${claim.phase === 'Lost' ? 'Lost' : 'Terminating'}`);
  }
}

function describe(snapshot: Snapshot, group: Group<Match>): Wording {
  const [{ kind, cause }] = group;
  const claims = isKubernetes(snapshot) ? [kubectl(snapshot, 'get', 'pvc,pv')] : [];
  return {
    summary: `${applicationsOf(group)}: ${kind === 'replaced' ? `${whoIs(group)} unwell, and older storage is detached` : `${whoIs(group, 'has', 'have')} no sound storage`}`,
    cause,
    certainty: kind === 'replaced' ? 'likely' : 'shown',
    avoid: `${kind === 'claim' ? 'Restarting the pod, or removing' : 'Removing'} the storage or the unit: that can destroy the only copy of the data.`,
    evidence: firstLines(group.map(({ evidence }) => evidence)),
    advice: [
      {
        title: 'Find the volume that holds the data, and copy it before you attach or change anything',
        commands: [juju(snapshot, 'storage'), ...claims],
      },
    ],
  };
}

export const storageLost: Check = {
  id: 'storage-lost',
  explanation: {
    finds:
      'A unit whose storage is detached, in error, never attached or lost, or that is unwell beside its older, detached storage.',
    matters: 'The workload has no data, or starts empty, and the charm seldom says why.',
    fix: 'Find the volume that holds the data and attach it again. Never remove detached storage to tidy up.',
  },
  needs: ['asked-claims'],
  find: (snapshot, thresholds) =>
    report(
      [...ofUnattached(snapshot, thresholds), ...ofReplaced(snapshot, thresholds), ...ofClaims(snapshot)],
      ({ application }) => application,
      (group) => describe(snapshot, group),
    ),
};
