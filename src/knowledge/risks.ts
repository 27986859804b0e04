import { knowledge } from 'virtual:knowledge';
import { applicationNamed } from '../snapshot/applications';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { applicationOf, isLeaving } from '../snapshot/units';
import { familyOf } from './families';
import { readMessage } from './messages';
import { ratings, type Rating } from './rule-schema';
import type { StatusRule } from './schema';

// Whether a step is safe now. Advice and buttons both ask here.

/** How safe one of a charm's actions is, by its own file or its libraries'. Undefined where nobody has rated it. */
export function ratingOf(application: Application | undefined, action: string): Rating | undefined {
  return [familyOf(application)?.actions ?? {}, knowledge.actions].find((each) => Object.hasOwn(each, action))?.[
    action
  ];
}

export function worstOf(all: readonly Rating[]): Rating {
  return ratings.findLast((rating) => all.includes(rating)) ?? 'read';
}

/** What a rule may call a peer's state: `lost`, `active` if it is well, or its status's rule and meaning. */
function namesOfState(snapshot: Snapshot, unit: Unit): string[] {
  if (unit.agent.value === 'lost') return ['lost'];
  if (isLeaving(unit)) return [];
  const rule = readMessage(snapshot, { application: applicationOf(unit.name), state: unit.workload }).rule;
  if (rule?.holdsRollout) return [rule.id];
  const saysWell = unit.workload.value === 'active' && (rule?.means ?? 'fine') === 'fine';
  return [...(saysWell ? ['active'] : []), ...(rule ? [rule.id, rule.means] : [])];
}

/** Some units of an application, and the rule that their status fits. */
export interface Affected {
  readonly snapshot: Snapshot;
  readonly application: string;
  readonly units: readonly Unit[];
  readonly rule?: StatusRule;
}

/** The application's other units that show something else, each with the names of its state. */
function peersOf({ snapshot, application, units, rule }: Affected): { unit: Unit; names: string[] }[] {
  const own = new Set(rule ? [] : units);
  return (applicationNamed(snapshot, application)?.units ?? [])
    .filter((unit) => !own.has(unit))
    .map((unit) => ({ unit, names: namesOfState(snapshot, unit) }))
    .filter(({ names }) => !rule || !names.includes(rule.id));
}

/** The rule's explanation for the states that the unit's peers are in. */
export function variantFor(affected: Affected): NonNullable<StatusRule['beside']>[number] | undefined {
  const peers = affected.rule?.beside ? peersOf(affected) : [];
  return affected.rule?.beside?.find((variant) =>
    peers.some(({ unit, names }) =>
      // A peer that says it is degraded still serves.
      variant.peers.some((name) => name === 'other' || names.includes(name) || name === unit.workload.value),
    ),
  );
}

/** The states of peers that each rating bears. One that is not listed bears any. */
const BORNE: Partial<Record<Rating, readonly string[]>> = {
  rollout: ['active', 'refreshing', 'refresh-paused'],
  disruptive: ['active'],
  dangerous: [],
};

/** A peer in whose state a step of this rating is not known to be safe. */
export function peerAgainst(affected: Affected, rating: Rating, despite: readonly string[] = []): Unit | undefined {
  const borne = BORNE[rating];
  if (!borne) return undefined;
  return peersOf(affected).find(({ names }) => !names.some((name) => borne.includes(name) || despite.includes(name)))
    ?.unit;
}
