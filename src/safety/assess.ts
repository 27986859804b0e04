// The answer to `safe`, from snapshots alone.
import { worstFirst, worstVerdict, type SafetyReason, type SafetyVerdict } from '../conditions/safety-verdict';
import type { Diagnosis } from '../diagnosis/finding';
import { applicationNamed } from '../snapshot/applications';
import { groupBy } from '../snapshot/collections';
import { unlistedPartners } from '../snapshot/links';
import type { Snapshot } from '../snapshot/snapshot';
import { quoted } from '../text/wording';
import { drainOf, podsOn } from './drain';
import { orderOf, type Order } from './order';
import type { PlannedChange } from './planned-change';
import { rebootOf } from './reboot';
import { refreshReasons, upgradeReasons } from './rollout';
import { judgeTogether, type Misfit, type PlacedReason, type Removal } from './target';

export interface Assessment {
  /** For several targets, of taking them all at once. */
  readonly verdict: SafetyVerdict;
  /** Worst first, and one for each application. */
  readonly reasons: readonly PlacedReason[];
  /** For a reboot or a drain. */
  readonly order?: Order;
  /** The limits of the answer, which do not change its verdict. */
  readonly notes: readonly string[];
}

/** The rest of a fleet, as far as a drain reaches into it. */
export interface Neighbours {
  readonly snapshots: readonly Snapshot[];
  /** Why there may be more. */
  readonly gaps: readonly string[];
}

/** `juju status db` hides the units that share db's machines. */
function signsOfFilter({ status }: Snapshot): string[] {
  if (status.isFiltered) return ['The command above the status filters it. Give the output of a plain juju status.'];
  const [hidden] = unlistedPartners(status);
  return hidden ? [`The status looks filtered: it has a relation to ${hidden}, which it does not list.`] : [];
}

function gapsIn(snapshot: Snapshot): PlacedReason[] {
  const { gaps = [], unitsOmitted } = snapshot.status;
  const unsaid = unitsOmitted ? ['The status does not list every unit.'] : signsOfFilter(snapshot);
  const ofStatus = gaps.length > 0 ? gaps : unsaid;
  return [...ofStatus, ...(snapshot.clusterFailure ? [snapshot.clusterFailure] : [])].map((why) => ({
    snapshot,
    verdict: 'unknown',
    why,
  }));
}

function merged(reasons: readonly PlacedReason[]): PlacedReason[] {
  const ofModels = [...groupBy(worstFirst(reasons), ({ snapshot }) => snapshot).values()];
  return worstFirst(
    ofModels
      .flatMap((ofModel) => [...groupBy(ofModel, ({ application }) => application).values()])
      .map((own) => ({
        ...own[0],
        why: [...new Set(own.map(({ why }) => why))].join(' '),
        commands: [...new Set(own.flatMap(({ commands = [] }) => commands))],
        pauses: own.some(({ pauses }) => pauses),
      })),
  );
}

function ofRemoval(removal: Removal | Misfit, gaps: readonly PlacedReason[], notes: string[]): Assessment | Misfit {
  if ('problem' in removal) return removal;
  const whole: Removal = { ...removal, otherReasons: (together) => [...removal.otherReasons(together), ...gaps] };
  const reasons = merged(judgeTogether(whole, whole.targets));
  const empty = reasons.length === 0 ? ['No unit runs there.'] : [];
  return { verdict: worstVerdict(reasons), reasons, order: orderOf(whole), notes: [...empty, ...notes] };
}

export function assessReboot(snapshot: Snapshot, targets: readonly string[]): Assessment | Misfit {
  return ofRemoval(rebootOf(snapshot, targets), gapsIn(snapshot), []);
}

export function assessDrain(
  snapshot: Snapshot,
  targets: readonly string[],
  neighbours: Neighbours,
): Assessment | Misfit {
  const removal = drainOf(snapshot, neighbours.snapshots, targets);
  const nodes = 'targets' in removal ? removal.targets.map(({ host }) => host) : [];
  const models = [snapshot, ...neighbours.snapshots];
  const lacks = (kind: 'budgets' | 'volumes'): boolean =>
    models.some((each) => podsOn(each, nodes).length > 0 && !each.namespace?.[kind] && !each.unread?.[kind]);
  const notes = [
    ...(lacks('budgets') ? ['No disruption budgets were given, and one could hold the drain up.'] : []),
    ...(lacks('volumes')
      ? ['No volumes were given. A pod whose volume is on the node stays down until it is uncordoned.']
      : []),
    "Pods outside these Juju models, such as the cluster's own, are not counted.",
  ];
  const gaps = neighbours.gaps.map((why) => ({ snapshot, verdict: 'unknown' as const, why }));
  return ofRemoval(removal, [...models.flatMap(gapsIn), ...gaps], notes);
}

export function assessRollout(
  snapshot: Snapshot,
  diagnosis: Diagnosis,
  { change, targets }: PlannedChange,
): Assessment | Misfit {
  const [name = ''] = targets;
  const application = applicationNamed(snapshot, name);
  if (change === 'refresh' && !application) return { problem: `The model has no application ${quoted(name)}.` };
  const own: SafetyReason[] = application
    ? refreshReasons(snapshot, diagnosis, application)
    : upgradeReasons(snapshot, diagnosis);
  const reasons = merged([...own.map((reason) => ({ ...reason, snapshot })), ...gapsIn(snapshot)]);
  const notes = [
    `What the new ${application ? 'revision' : 'version'} itself changes is not judged. Read its release notes.`,
  ];
  return { verdict: worstVerdict(reasons), reasons, notes };
}
