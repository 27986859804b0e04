import { charmNameOf, familyOf, primariesOf } from '../knowledge/families';
import { lossRuleOf } from '../knowledge/loss';
import type { LossRule } from '../knowledge/loss-schema';
import { MOST_READ, nativeFinder } from '../knowledge/matcher';
import { readMessage } from '../knowledge/messages';
import { isKubernetes, isLeftOutOfPods } from '../snapshot/applications';
import { isNodeReady } from '../snapshot/cluster';
import { perObject } from '../snapshot/collections';
import { podBehind } from '../snapshot/pod-places';
import { hasAllPods, isReady } from '../snapshot/pods';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application, State, Unit } from '../snapshot/status';
import { machineNamed } from '../snapshot/statuses';
import { isAgentUp, isLeaving } from '../snapshot/units';
import { saysWell } from './unit-health';

/** An application as a set of units that stand in for each other. */
export interface Membership {
  readonly charm: string;
  readonly rule?: LossRule;
  /** With the members that are down, and those that it should have and lacks. */
  readonly size: number;
  readonly needsMajority: boolean;
  /** The units that are shown to work. One that we cannot vouch for counts as down. */
  readonly serving: ReadonlySet<Unit>;
  /** Absent for a charm whose status shows no such role. */
  readonly primaries?: readonly Unit[];
  /** A status by which the charm says that all is not well, though Juju may show every unit as active. */
  readonly complaint?: State;
}

function isHostUp(snapshot: Snapshot, application: string, unit: Unit): boolean {
  if (!isKubernetes(snapshot)) {
    const ids = [unit.machine, unit.machine?.split('/')[0]];
    return ids.every((id) => (machineNamed(snapshot, id)?.agent.value ?? 'started') === 'started');
  }
  const pod = podBehind(snapshot, unit);
  if (!pod) return !hasAllPods(snapshot) || isLeftOutOfPods(snapshot, application);
  const node = snapshot.nodes?.find(({ name }) => name === pod.node);
  return isReady(pod) && (node === undefined || isNodeReady(node));
}

function primariesBy(rule: LossRule | undefined, application: Application): Unit[] | undefined {
  if (rule?.leaderServes) return application.units.filter(({ leader }) => leader);
  if (rule?.primary !== undefined) {
    const finds = nativeFinder(rule.primary);
    return application.units.filter(({ workload }) => finds(workload.message.slice(0, MOST_READ)));
  }
  const found = primariesOf(application);
  return found.length > 0 || familyOf(application)?.cluster?.primary !== undefined ? found : undefined;
}

/** A member that was never removed from the cluster still counts towards its majority. */
function membersCounted(rule: LossRule | undefined, { units }: Application): number {
  const finds = rule?.members === undefined ? undefined : nativeFinder(rule.members);
  return units.reduce(
    (most, { workload }) => Math.max(most, Number(finds?.(workload.message.slice(0, MOST_READ))?.count ?? 0)),
    0,
  );
}

function findMembership(snapshot: Snapshot, application: Application): Membership {
  const { name, units, status, scale = 0 } = application;
  const rule = lossRuleOf(snapshot, application);
  const isDegraded = (state: State): boolean =>
    state.value === 'active' && readMessage(snapshot, { application: name, state }).means === 'degraded';
  const serving = units.filter(
    (unit) =>
      isAgentUp(unit) &&
      !isLeaving(unit) &&
      (saysWell(snapshot, name, unit.workload) || isDegraded(unit.workload)) &&
      isHostUp(snapshot, name, unit),
  );
  // Juju derives an application's status from its worst unit's, unless the leader has set one.
  const isOwn = units.every(({ workload }) => workload.value !== status.value || workload.message !== status.message);
  const complains = isOwn && !['', 'unknown'].includes(status.value) && !saysWell(snapshot, name, status);
  const size = Math.max(
    scale,
    membersCounted(rule, application),
    units.filter(({ workload }) => workload.value !== 'terminated').length,
  );
  const majority = rule?.majority ?? familyOf(application)?.cluster?.majority;
  return {
    charm: charmNameOf(application),
    rule,
    size,
    needsMajority:
      majority === 'always' ||
      (majority === 'machines' && !isKubernetes(snapshot)) ||
      (majority === 'unless-two' && size > 2),
    serving: new Set(serving),
    primaries: primariesBy(rule, application),
    complaint: serving.map(({ workload }) => workload).find(isDegraded) ?? (complains ? status : undefined),
  };
}

const membershipsIn = perSnapshot((snapshot) =>
  perObject((application: Application) => findMembership(snapshot, application)),
);

export function membershipOf(snapshot: Snapshot, application: Application): Membership {
  return membershipsIn(snapshot)(application);
}
