import type { Effect, Finding, Severity, Verdict } from '../../diagnosis/finding';
import { applicationNamed } from '../../snapshot/applications';
import { fullName } from '../../snapshot/model';
import { consumedOfferNamed } from '../../snapshot/offers';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Application, Machine, RemoteApplication, Unit } from '../../snapshot/status';
import { machineNamed, unitNamed, unitsOf } from '../../snapshot/statuses';
import { applicationOf } from '../../snapshot/units';
import { listOf, shorten } from '../../text/wording';
import { nearestTo } from '../access/resolve-name';
import type { Examination } from '../../collect/examine';

const MAX_CHOICES = 8;

/** The application, unit, machine or consumed offer that a question is about, with its units: a machine's are those on it. */
export type Part = { readonly name: string; readonly units: readonly Unit[] } & (
  | { readonly kind: 'application'; readonly application: Application }
  | { readonly kind: 'unit'; readonly application: Application; readonly unit: Unit }
  | { readonly kind: 'machine'; readonly machine: Machine }
  | { readonly kind: 'offer'; readonly offer: RemoteApplication }
);

/** A part's worst alarm, or else its verdict. */
export type Health = Exclude<Severity, 'info'> | Exclude<Verdict, 'problems'>;

export function leaderOf({ units }: Pick<Part, 'units'>): Unit | undefined {
  return units.find(({ leader }) => leader);
}

export function applicationPart(application: Application): Part {
  return { kind: 'application', name: application.name, units: application.units, application };
}

function unitMeant(snapshot: Snapshot, name: string): Unit | undefined {
  const application = name.endsWith('/leader') && applicationNamed(snapshot, applicationOf(name));
  // A unit's tag and its pod's name both end in a dash and its number.
  const fromTag = name.replace(/^unit-/, '').replace(/-(\d+)$/, '/$1');
  return application ? leaderOf(application) : unitNamed(snapshot, fromTag);
}

/** Takes a name in any letter case, `APPLICATION/leader`, a tag, or a pod's name. */
export function partNamed(snapshot: Snapshot, typed: string): Part | undefined {
  const name = typed.toLowerCase().replace(/\*$/, '');
  const named = applicationNamed(snapshot, name);
  if (named) return applicationPart(named);
  const offer = consumedOfferNamed(snapshot, name);
  if (offer) return { kind: 'offer', name: offer.name, units: [], offer };
  const unit = unitNamed(snapshot, name) ?? unitMeant(snapshot, name);
  const application = unit && applicationNamed(snapshot, applicationOf(unit.name));
  if (application) return { kind: 'unit', name: unit.name, units: [unit], application, unit };
  const machine = machineNamed(snapshot, name.replace(/^machine-/, '').replaceAll('-', '/'));
  if (!machine) return undefined;
  const isOnIt = ({ machine: id = '' }: Unit): boolean => id === machine.id || id.startsWith(`${machine.id}/`);
  const units = unitsOf(snapshot).map((each) => each.unit);
  return { kind: 'machine', name: machine.id, units: units.filter(isOnIt), machine };
}

/** An application of one unit stands for that unit. */
export function unitToRead(snapshot: Snapshot, typed: string): string | undefined {
  const part = partNamed(snapshot, typed);
  return part?.kind !== 'machine' && part?.units.length === 1 ? part.units[0]?.name : undefined;
}

/** Why a name will not do, and the names that would. */
export interface Choices {
  readonly problem: string;
  readonly names: readonly string[];
}

/** The nearest names, or else the first few. */
export function choicesFor(snapshot: Snapshot, typed: string, wanted: 'unit' | 'any'): Choices {
  const { applications, remoteApplications, machines = [] } = snapshot.status;
  const namesOf = (all: readonly { name: string }[]): string[] => all.map(({ name }) => name);
  const offer = (problem: string, all: string[]): Choices => ({ problem, names: all.slice(0, MAX_CHOICES) });
  const part = partNamed(snapshot, typed);
  if (part) {
    const units = namesOf(part.units);
    return offer(
      units.length > 0 ? `Name one unit: ${listOf(units, MAX_CHOICES)}.` : `${part.name} has no unit.`,
      units,
    );
  }
  const isUnit = wanted === 'unit' || /^\D.*\//.test(typed);
  const isMachine = !isUnit && /^\d/.test(typed);
  const others = isMachine ? machines.map(({ id }) => id) : namesOf([...applications, ...remoteApplications]);
  const all = isUnit ? namesOf(applications.flatMap(({ units }) => units)) : others;
  const kind = isUnit ? 'unit' : isMachine ? 'machine' : 'application';
  const missing = `${fullName(snapshot.model) ?? 'The model'} has no ${kind} "${shorten(typed, 100)}".`;
  // `wbe` is near the application, and far from the names of its units.
  const near = nearestTo(typed, all, (name) => (isUnit && !typed.includes('/') ? applicationOf(name) : name));
  if (near[0] !== undefined) return offer(`${missing} Did you mean ${near[0]}?`, near);
  return offer(`${missing} It has ${listOf(all, MAX_CHOICES) || 'none'}.`, all);
}

/** The findings that a part has, or suffers from. Worst first. */
export function findingsOn({ diagnosis }: Examination, part: Part): Finding[] {
  const own = new Set(part.units.map(({ name }) => name));
  const touches = ({ applications, units }: Effect): boolean => {
    if (part.kind === 'offer') return applications.includes(part.name);
    const isOfItsApplication = part.kind !== 'machine' && applications.includes(part.application.name);
    return (
      units.some((unit) => own.has(unit)) || (isOfItsApplication && (part.kind === 'application' || units.length === 0))
    );
  };
  return diagnosis.findings.filter(
    (finding) =>
      (part.kind === 'machine' && finding.machines.includes(part.name)) || [finding, ...finding.effects].some(touches),
  );
}

/** As for a model, healthy needs every check to have run. */
export function healthOf({ diagnosis }: Examination, findings: readonly Finding[]): Health {
  const [worst] = findings;
  if (worst) return worst.severity === 'info' ? 'unsettled' : worst.severity;
  return diagnosis.verdict === 'partial' || diagnosis.notChecked.length > 0 ? 'partial' : 'healthy';
}
