// Sick units, to what they share and what sets them apart from the well ones.
import { readsActive } from '../../conditions/unit-health';
import { podBehind } from '../../snapshot/pod-places';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Unit } from '../../snapshot/status';
import { machineNamed, unitsOf } from '../../snapshot/statuses';
import { applicationOf } from '../../snapshot/units';
import { listOf } from '../../text/wording';
import type { Lead } from '../lead';

interface Facet {
  /** The words between "db/1 alone" and the value. */
  readonly is: string;
  readonly of: (snapshot: Snapshot, unit: Unit) => string | undefined;
  /** Every unit is in some place of its own, so a place says something only when several sick units share it. */
  readonly isPlace?: boolean;
}

const facets: readonly Facet[] = [
  { is: 'on the base', of: (snapshot, { machine }) => machineNamed(snapshot, machine)?.base },
  { is: 'on the charm', of: (_, { upgradingFrom }) => upgradingFrom ?? 'that it was refreshed to' },
  { is: 'on Juju', of: (_, { agentVersion }) => agentVersion },
  { is: 'on machine', of: (_, { machine }) => machine?.split('/', 1).join(), isPlace: true },
  { is: 'on the node', of: (snapshot, unit) => podBehind(snapshot, unit)?.node, isPlace: true },
  { is: 'in the zone', of: (snapshot, { machine }) => machineNamed(snapshot, machine)?.zone, isPlace: true },
];

export const peers: Lead = ({ snapshot, application, unit, units }) => {
  const sick = new Set(units);
  const isOneApplication = units.every(({ name }) => applicationOf(name) === application.name);
  const others = isOneApplication ? application.units : unitsOf(snapshot).map((each) => each.unit);
  const well = others.filter((each) => !sick.has(each) && readsActive(each));
  const differences = facets.flatMap(({ is, of, isPlace = false }) => {
    const value = of(snapshot, unit);
    if (value === undefined || well.length === 0 || (isPlace ? units.length < 2 : !isOneApplication)) return [];
    if (units.some((each) => of(snapshot, each) !== value)) return [];
    return well.every((each) => (of(snapshot, each) ?? value) !== value) ? `${is} ${value}` : [];
  });
  if (differences.length === 0) return undefined;
  const who = units.length === 1 ? `${unit.name} is` : 'these units are all';
  const fact = `Unlike the well ones, ${who} ${listOf(differences)}`;
  return { says: `${fact}.`, trail: [{ subject: application.name, fact, source: 'status' }] };
};
