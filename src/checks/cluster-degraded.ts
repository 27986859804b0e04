import type { Check } from '../diagnosis/check';
import type { Draft } from '../diagnosis/draft';
import type { Group } from '../snapshot/collections';
import { firstStartOf } from '../snapshot/episodes';
import type { Snapshot } from '../snapshot/snapshot';
import { count, listOf } from '../text/wording';
import { clustersOf, type Cluster } from './shared/clusters';
import type { GradedStatus } from './shared/grades';
import { agentLines, lasting, statusLines, varietyOf, whoIs } from './shared/sighting';
import { explainStatuses } from './shared/status-explanation';
import { activePeers, mostTelling, saying, severityOfStatuses } from './shared/status-wording';
import { agentHome } from './shared/unit-advice';

/** What still works, and how much more the cluster can lose. */
function marginOf({ members, primaries, needsMajority, complaints, unreached }: Cluster): string {
  const outside = new Set(complaints.flatMap(({ unit, means }) => (unit && means !== 'degraded' ? unit : [])));
  const left = members.filter((unit) => unit.workload.value === 'active' && !outside.has(unit)).length;
  const [primary] = primaries;
  if (left === 0) return 'No member is known to serve.';
  const serves = primary ? `${primary.name} is still the primary` : 'It still serves';
  if (left === members.length) return `${serves}, but with less redundancy: one more failure may stop it.`;
  if (unreached.length > 0)
    return `${serves}. ${left} of ${count(members.length, 'member')} can be seen to work, so what more it can lose is unknown.`;
  const spare = left - (needsMajority ? Math.floor(members.length / 2) + 1 : 1);
  const stops = needsMajority && spare === 0 ? 'costs it its majority' : 'stops it';
  const margin =
    spare > 0
      ? `It has less redundancy, and can lose ${spare} more.`
      : `It has no redundancy left: one more failure ${stops}.`;
  return `${serves}, with ${left} of ${count(members.length, 'member')}. ${margin}`;
}

function ofComplaints(snapshot: Snapshot, cluster: Cluster, group: Group<GradedStatus>): Draft {
  const { name } = cluster.application;
  const outside = group.filter(({ means, unit }) => unit && means !== 'degraded');
  const isServing = activePeers(snapshot, group, name) > 0;
  const { is, impact, ...told } = explainStatuses(snapshot, group);
  const since = firstStartOf(snapshot, group);
  const time = lasting(snapshot, since);
  const { means } = mostTelling(group);
  const [named, plainly] = outside.length > 0 ? [outside, 'outside the cluster'] : [group, 'degraded'];
  const who = time ? whoIs(named, 'has been', 'have been') : whoIs(named);
  const what = `${who} ${named === outside && isServing ? plainly : (is ?? plainly)}`;
  const margin = marginOf(cluster);
  const isCluster = cluster.members.length > 1;
  return {
    ...told,
    severity: severityOfStatuses(snapshot, group),
    variety: varietyOf(mostTelling(group)),
    applications: [name],
    units: group.flatMap((each) => each.unit?.name ?? []),
    since,
    summary: `${name}: ${what}${time}${saying(group)}`,
    impact: means === 'degraded' || !isServing ? (impact ?? (isCluster ? margin : undefined)) : margin,
    evidence: statusLines(group),
    whenFolded: isCluster && cluster.gone.length > 0 ? () => ({ impact: `${name}: ${margin}` }) : undefined,
  };
}

/** The members that are left often say nothing of it. */
function ofLostMembers(snapshot: Snapshot, cluster: Cluster): Draft[] {
  const { application, gone, members, needsMajority } = cluster;
  const [first] = gone;
  if (!first || !needsMajority || gone.length === members.length) return [];
  const margin = marginOf(cluster);
  const draft: Draft = {
    severity: 'warning',
    applications: [application.name],
    units: gone.map(({ name }) => name),
    summary: `${application.name}: ${gone.length} of ${count(members.length, 'member')} gone`,
    impact: margin,
    cause: `${listOf(gone.map(({ name }) => name))} cannot be reached.`,
    certainty: 'unknown',
    evidence: agentLines(gone),
    advice: [agentHome(snapshot, application.name, first)],
    whenFolded: () => ({ impact: `${application.name}: ${margin}` }),
  };
  return [draft];
}

export const clusterDegraded: Check = {
  id: 'cluster-degraded',
  explanation: {
    finds: 'A cluster that still serves, with members that are gone, have never joined, or say that it is degraded.',
    matters: 'It may not survive one more failure, while most of its rows, or all, read active.',
    fix: 'Find the member that is out and read its log. Leave the primary alone: it may hold the only whole copy of the data.',
  },
  needs: ['units'],
  find: (snapshot, thresholds) =>
    clustersOf(snapshot, thresholds).flatMap((cluster) => {
      if (cluster.outage !== undefined) return [];
      const [first, ...rest] = cluster.complaints.filter(({ means }) => means !== 'split');
      return first ? [ofComplaints(snapshot, cluster, [first, ...rest])] : ofLostMembers(snapshot, cluster);
    }),
};
