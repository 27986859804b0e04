import { groupBy, perObject } from '../snapshot/collections';
import type { Application, Unit } from '../snapshot/status';
import { isLeaving } from '../snapshot/units';
import { matchStatus, MOST_READ, nativeFinder } from './matcher';
import type { Family, KnownCharm } from './schema';
import { knowledge } from 'virtual:knowledge';

export interface Known {
  readonly family: Family;
  readonly charm: KnownCharm;
}

let byName: ReadonlyMap<string, readonly Known[]> | undefined;

/** More than one, where two charms share a name. */
function charmsNamed(name: string): readonly Known[] {
  byName ??= groupBy(knownCharms(), ({ charm }) => charm.name);
  return byName.get(name) ?? [];
}

export function knownCharms(): Known[] {
  return knowledge.families.flatMap((family) => family.charms.map((charm) => ({ family, charm })));
}

/** A paste with no App section has only the application's name, which is most often its charm's. */
export function charmNameOf({ name, charm }: Pick<Application, 'name' | 'charm'>): string {
  return charm ?? name;
}

/** Undefined for `latest` and for a bare risk, which say nothing of which charm it is. */
export function trackOf({ channel }: Pick<Application, 'channel'>): string | undefined {
  const [track] = channel?.split('/') ?? [];
  return /^(latest|stable|candidate|beta|edge|)$/.test(track ?? '') ? undefined : track;
}

function amongNamesakes(namesakes: readonly Known[], application: Application): Known | undefined {
  const { endpoints, units } = application;
  if (endpoints?.length && namesakes.some(({ charm }) => charm.toldBy !== undefined)) {
    const told = namesakes.find(({ charm }) => charm.toldBy !== undefined && endpoints.includes(charm.toldBy));
    return told ?? namesakes.find(({ charm }) => charm.toldBy === undefined);
  }
  const track = trackOf(application);
  if (track !== undefined) {
    return namesakes.find(({ charm }) => charm.tracks?.includes(track)) ?? namesakes.find(({ charm }) => !charm.tracks);
  }
  // With no track, their wording tells them apart. Failing that it is the older one, whose tracks are all known.
  const speaks = ({ family }: Known): boolean => units.some(({ workload }) => matchStatus(family.rules, workload));
  return namesakes.find(speaks) ?? namesakes.find(({ charm }) => charm.tracks) ?? namesakes[0];
}

const resolved = perObject((application: Application) =>
  amongNamesakes(charmsNamed(charmNameOf(application)), application),
);

/** What we know of an application's charm, by its exact name. */
export function knownOf(application: Application | undefined): Known | undefined {
  if (!application) return undefined;
  const namesakes = charmsNamed(charmNameOf(application));
  const [only] = namesakes;
  if (!only || (namesakes.length === 1 && !only.charm.tracks)) return only;
  return resolved(application);
}

export function familyOf(application: Application | undefined): Family | undefined {
  return knownOf(application)?.family;
}

/** The units that say they take the writes. A lost agent's message is Juju's, so such a unit is never among them. */
export function primariesOf(application: Application): Unit[] {
  const family = familyOf(application);
  const pattern = family ? family.cluster?.primary : '^primary\\b(?! (?:is|not|un))';
  if (pattern === undefined) return [];
  const finds = nativeFinder(pattern);
  return application.units.filter(
    (unit) =>
      unit.workload.message !== '' &&
      unit.workload.value === 'active' &&
      !isLeaving(unit) &&
      finds(unit.workload.message.slice(0, MOST_READ)),
  );
}

/** The ends, each as `charm:endpoint`, that usually serve one endpoint of this application. */
export function usualEndsFor(application: Application | undefined, endpoint: string): readonly string[] {
  const partners = familyOf(application)?.partners ?? {};
  return (Object.hasOwn(partners, endpoint) ? partners[endpoint] : undefined) ?? [];
}
