import type { Thresholds } from '../../diagnosis/thresholds';
import { familyOf, primariesOf } from '../../knowledge/families';
import type { Family, Meaning } from '../../knowledge/schema';
import { isKubernetes, isLeftOutOfPods } from '../../snapshot/applications';
import { perObject } from '../../snapshot/collections';
import { lastChangeOf } from '../../snapshot/episodes';
import { podBehind } from '../../snapshot/pod-places';
import { hasAllPods, isReady } from '../../snapshot/pods';
import { perSnapshot, type Snapshot } from '../../snapshot/snapshot';
import type { Application, Unit } from '../../snapshot/status';
import { machineNamed, unitsOf } from '../../snapshot/statuses';
import { applicationOf, isLeaving } from '../../snapshot/units';
import { gradedStatusesOf, type GradedStatus } from './grades';
import { isYounger } from './progress';

const COMPLAINTS: readonly (Meaning | undefined)[] = ['degraded', 'not-joined', 'no-primary', 'no-majority', 'split'];

/** An application as a cluster. Juju's leader is not the workload's primary. */
export interface Cluster {
  readonly application: Application;
  readonly known: Family['cluster'];
  readonly needsMajority: boolean;
  readonly members: readonly Unit[];
  /** The members whose machine or pod is known to be down. */
  readonly gone: readonly Unit[];
  /** The other members whose agents are lost. Their workloads may be up or down. */
  readonly unreached: readonly Unit[];
  readonly primaries: readonly Unit[];
  /** Every alarm among its statuses, and those of them that are about the cluster. */
  readonly alarms: readonly GradedStatus[];
  readonly complaints: readonly GradedStatus[];
  /** How the cluster is known to have stopped, if it has. */
  readonly outage?: 'members-gone' | 'no-majority' | 'no-primary' | 'unclaimed';
}

/** Then it is the controller that is cut off, and the workloads may be well. */
const isEveryAgentLost = perSnapshot((snapshot) => unitsOf(snapshot).every(({ unit }) => unit.agent.value === 'lost'));

/** A lost agent says nothing of the workload beside it, so this takes the word of its machine or pod. */
function isGone(snapshot: Snapshot, unit: Unit, { pendingPodMinutes }: Thresholds): boolean {
  if (unit.agent.value !== 'lost' || isEveryAgentLost(snapshot)) return false;
  if (!isKubernetes(snapshot)) return /^(down|stopped)$/.test(machineNamed(snapshot, unit.machine)?.agent.value ?? '');
  const pod = podBehind(snapshot, unit);
  if (!pod) return hasAllPods(snapshot) && !isLeftOutOfPods(snapshot, applicationOf(unit.name));
  const unready = pod.containers.filter(({ ready }) => !ready);
  const isOnlyAgent = pod.containers.length > 1 && unready.length === 1 && unready[0]?.name === 'charm';
  return !isReady(pod) && !isOnlyAgent && !isYounger(snapshot, pod.createdAt, pendingPodMinutes);
}

/** Its charm says that the workload does not run there. */
export function isStopped({ means, said }: GradedStatus): boolean {
  return means === 'fault' && said.rule?.severity === 'critical';
}

function outageOf(snapshot: Snapshot, cluster: Cluster, { settleMinutes }: Thresholds): Cluster['outage'] {
  const { members, gone, primaries, complaints, known, needsMajority } = cluster;
  if (gone.length > 0 && gone.length === members.length) return undefined;
  if (needsMajority && gone.length > 0 && 2 * gone.length >= members.length) return 'members-gone';

  const complaining = new Set(complaints.flatMap(({ unit, means }) => (means === 'degraded' ? [] : (unit ?? members))));
  const serving = members.filter((unit) => unit.workload.value === 'active' && !complaining.has(unit));
  const says = (meaning: Meaning): boolean => complaints.some(({ means }) => means === meaning);
  if (primaries.some((unit) => !complaining.has(unit))) return undefined;
  if (says('no-majority') && 2 * serving.length <= members.length) return 'no-majority';
  if (says('no-primary') && 2 * serving.length <= members.length) return 'no-primary';
  if (known?.primary === undefined || members.length === 0) return undefined;

  // A blocked or failed unit, or another message, may hide the word that marks the primary.
  const isWaiting = ({ workload }: Unit): boolean => workload.value === 'waiting' || workload.value === 'maintenance';
  const isSilent = ({ workload }: Unit): boolean => workload.value === 'active' && workload.message === '';
  const absent = new Set([...gone, ...cluster.alarms.filter(isStopped).map(({ unit }) => unit)]);
  if (!members.every((unit) => isSilent(unit) || complaining.has(unit) || isWaiting(unit) || absent.has(unit)))
    return undefined;
  if (complaining.size > 0) return 'no-primary';
  const changed = lastChangeOf(snapshot, members);
  return members.length > 1 && members.every(isSilent) && !isYounger(snapshot, changed, settleMinutes)
    ? 'unclaimed'
    : undefined;
}

function clusterOf(snapshot: Snapshot, application: Application, thresholds: Thresholds): Cluster[] {
  const known = familyOf(application)?.cluster;
  const alarms = gradedStatusesOf(snapshot, thresholds, application.name).filter(({ severity }) => severity !== 'info');
  const complaints = alarms.filter(({ means }) => COMPLAINTS.includes(means));
  const primaries = primariesOf(application);
  if ((!known && complaints.length === 0 && primaries.length < 2) || isLeaving(application)) return [];
  const members = application.units.filter((unit) => !isLeaving(unit) && unit.workload.value !== 'terminated');
  const lost = members.filter(({ agent }) => agent.value === 'lost');
  const cluster = {
    application,
    known,
    needsMajority: known?.majority === 'always' || (known?.majority === 'machines' && !isKubernetes(snapshot)),
    members,
    gone: lost.filter((unit) => isGone(snapshot, unit, thresholds)),
    unreached: lost.filter((unit) => !isGone(snapshot, unit, thresholds)),
    primaries,
    alarms,
    complaints,
  };
  return [{ ...cluster, outage: outageOf(snapshot, cluster, thresholds) }];
}

const clustersIn = perSnapshot((snapshot) =>
  perObject((thresholds: Thresholds) =>
    snapshot.status.applications.flatMap((each) => clusterOf(snapshot, each, thresholds)),
  ),
);

/** The applications that are known to be clusters, or that speak like one. */
export function clustersOf(snapshot: Snapshot, thresholds: Thresholds): readonly Cluster[] {
  return clustersIn(snapshot)(thresholds);
}
