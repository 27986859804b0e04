import { CERTIFICATES } from '../knowledge/certificates';
import { knownOf } from '../knowledge/families';
import type { CertificateNeed } from '../knowledge/schema';
import { applicationNamed } from '../snapshot/applications';
import { compareText, groupBy } from '../snapshot/collections';
import { linksOf } from '../snapshot/links';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';
import { isStaying } from '../snapshot/units';
import {
  bringsCertificates,
  certificateLinks,
  mayHaveEndpoint,
  providersByName,
  shortlistOf,
  type Provider,
} from './certificate-providers';

export interface Member extends CertificateNeed {
  readonly application: Application;
}

/** Applications that must share a certificate authority, in the order in which to relate them. */
export type CertificateGroup = readonly Member[];

/** A provider that a group may use, with the members that it may be related to. */
export interface Choice {
  readonly provider: Provider;
  readonly members: readonly Member[];
}

/** The authorities that keep their own state in this datastore, and so cannot start before it has certificates. */
export function authoritiesOn(snapshot: Snapshot, { role, application }: Member): string[] {
  if (role !== 'datastore') return [];
  return linksOf(snapshot, application.name)
    .filter((link) => !bringsCertificates(link))
    .map(({ other }) => other.application)
    .filter((name) => knownOf(applicationNamed(snapshot, name))?.charm.issuesCertificates);
}

function connected(snapshot: Snapshot, members: readonly Member[]): Member[][] {
  const waiting = new Map(members.map((member) => [member.application.name, member]));
  const groups: Member[][] = [];
  for (const [name, first] of waiting) {
    waiting.delete(name);
    const group = [first];
    for (const { application } of group) {
      for (const { other } of linksOf(snapshot, application.name)) {
        const next = waiting.get(other.application);
        if (next && waiting.delete(other.application)) group.push(next);
      }
    }
    groups.push(group);
  }
  return groups;
}

/** Relations tell several clusters apart. With one control plane, whatever is not yet related to it is its own too. */
function clusters(snapshot: Snapshot, members: readonly Member[]): Member[][] {
  const parts = connected(snapshot, members);
  if (members.filter(({ role }) => role === 'control-plane').length !== 1) return parts;
  const servesOthers = (part: Member[]): boolean =>
    part.every(
      ({ role, application }) =>
        role === 'datastore' && linksOf(snapshot, application.name).some((link) => !bringsCertificates(link)),
    );
  return [parts.filter((part) => !servesOthers(part)).flat(), ...parts.filter(servesOthers)];
}

export const groupsOf = perSnapshot((snapshot): CertificateGroup[] => {
  const members = snapshot.status.applications.flatMap((application): Member[] => {
    const need = application.charm === undefined ? undefined : knownOf(application)?.charm.needsCertificates;
    return need && isStaying(application) && mayHaveEndpoint(application, CERTIFICATES)
      ? [{ ...need, application }]
      : [];
  });
  return [...groupBy(members, ({ system }) => system).values()]
    .flatMap((system) => (system.some(({ role }) => role !== undefined) ? clusters(snapshot, system) : [system]))
    .filter((group) => group.length > 0)
    .map((group) => group.sort((a, b) => a.order - b.order || compareText(a.application.name, b.application.name)));
});

export function groupOf(snapshot: Snapshot, application: string): CertificateGroup | undefined {
  return groupsOf(snapshot).find((group) => group.some((member) => member.application.name === application));
}

/** The members with no certificates relation. Ask only where the relations are known. */
export function unrelated(snapshot: Snapshot, group: CertificateGroup): Member[] {
  return group.filter(({ application }) => certificateLinks(snapshot, application.name).length === 0);
}

/** The providers that the group already trusts. A datastore may have its own, so it counts only when nothing else has one. */
export function providersInUse(snapshot: Snapshot, group: CertificateGroup): string[] {
  const usedBy = (members: CertificateGroup): string[] => [
    ...new Set(
      members.flatMap(({ application }) =>
        certificateLinks(snapshot, application.name).map(({ other }) => other.application),
      ),
    ),
  ];
  const core = usedBy(group.filter(({ role }) => role !== 'datastore'));
  return core.length > 0 ? core : usedBy(group.filter((member) => authoritiesOn(snapshot, member).length === 0));
}

/** The pairing rules: one authority for the group, the right protocol, and never an authority for the datastore under it. */
export function choicesFor(
  snapshot: Snapshot,
  group: CertificateGroup,
  lacking: CertificateGroup = unrelated(snapshot, group),
): Choice[] {
  const inUse = providersInUse(snapshot, group);
  const mayUse = (member: Member, { name, protocol }: Provider): boolean => {
    const above = authoritiesOn(snapshot, member);
    if (above.includes(name) || (protocol !== undefined && protocol !== member.protocol)) return false;
    if (inUse.some((used) => above.includes(used))) return true;
    return inUse.every((used) => used === name);
  };
  const used = inUse.slice(0, 1).flatMap((name) => providersByName(snapshot).get(name) ?? []);
  return [...new Set([...shortlistOf(snapshot), ...used])]
    .map((provider) => ({ provider, members: lacking.filter((member) => mayUse(member, provider)) }))
    .filter(({ members }) => members.length > 0);
}
