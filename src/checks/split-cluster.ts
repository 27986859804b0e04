import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Thresholds } from '../diagnosis/thresholds';
import { joinAdvice } from '../diagnosis/join-advice';
import { fillAdvice } from '../knowledge/advice';
import { familyOf } from '../knowledge/families';
import { episodeOf, lastChangeOf } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { statusOfUnit } from '../snapshot/statuses';
import { latest } from '../snapshot/times';
import { listOf } from '../text/wording';
import { clustersOf, type Cluster } from './shared/clusters';
import { isBusy, isYounger } from './shared/progress';
import { lasting, statusLines } from './shared/sighting';
import { explainStatuses } from './shared/status-explanation';
import { unitLog } from './shared/unit-advice';

const AVOID = 'Restarting or removing a member before you know which side has the data to keep.';

function ofTwoPrimaries(
  snapshot: Snapshot,
  { application, primaries }: Cluster,
  { settleMinutes }: Thresholds,
): Draft[] {
  const [first, second] = primaries;
  if (!first || !second) return [];
  const { name } = application;
  const changed = lastChangeOf(snapshot, primaries);
  const since = latest(primaries.map((unit) => episodeOf(snapshot, statusOfUnit(unit)).start));
  // After a failover the old primary keeps its message until its next update-status.
  const isFresh = changed === undefined ? isBusy(snapshot, name) : isYounger(snapshot, changed, settleMinutes);
  const inspect = familyOf(application)?.inspect;
  const ask = [first, second].flatMap((unit) =>
    fillAdvice({ snapshot, application: name, units: [unit] }, inspect).slice(0, 1),
  );
  const draft: Draft = {
    severity: isFresh ? 'info' : 'critical',
    applications: [name],
    units: primaries.map((unit) => unit.name),
    since,
    summary: `${name}: ${primaries.length === 2 ? 'two' : primaries.length} primaries${lasting(snapshot, since)}`,
    certainty: 'likely',
    cause: `${listOf(primaries.map((unit) => unit.name))} each say that they are the primary. ${isFresh ? 'That is so for a few minutes after a failover.' : 'The cluster has split, unless one of the messages is out of date.'}`,
    avoid: AVOID,
    evidence: statusLines(primaries.map(statusOfUnit)),
    advice: joinAdvice([
      ...ask,
      ...[first, second].map((unit) => unitLog(snapshot, unit, 'Read when each became the primary')),
    ]),
  };
  return [draft];
}

function ofComplaints(snapshot: Snapshot, { application, complaints }: Cluster): Draft[] {
  const [first, ...rest] = complaints.filter(({ means }) => means === 'split');
  if (!first) return [];
  const { avoid = AVOID, ...told } = explainStatuses(snapshot, [first, ...rest]);
  const draft: Draft = {
    ...told,
    severity: 'critical',
    applications: [application.name],
    units: [first, ...rest].flatMap(({ unit }) => unit?.name ?? []),
    summary: `${application.name}: the cluster has split`,
    avoid,
    evidence: statusLines([first, ...rest]),
  };
  return [draft];
}

export const splitCluster: Check = {
  id: 'split-cluster',
  explanation: {
    finds: 'A cluster with two primaries, or whose members say that it is partitioned.',
    matters: 'The sides take different writes, and one side loses its own when they are joined again.',
    fix: 'Ask each side for its view, stop writes to one of them, and keep a copy of its data before you rejoin it.',
  },
  needs: ['units'],
  times: (snapshot, thresholds) =>
    clustersOf(snapshot, thresholds).flatMap(({ primaries }) =>
      primaries.length > 1 ? primaries.map(statusOfUnit) : [],
    ),
  find: (snapshot, thresholds) =>
    clustersOf(snapshot, thresholds).flatMap((cluster) => [
      ...ofTwoPrimaries(snapshot, cluster, thresholds),
      ...ofComplaints(snapshot, cluster),
    ]),
};
