// In which order several targets can go.
import { membershipOf } from '../conditions/membership';
import { worstVerdict, type SafetyVerdict } from '../conditions/safety-verdict';
import { groupBy, sortedNames } from '../snapshot/collections';
import type { Application } from '../snapshot/status';
import { listOf, shorten, unitRanges } from '../text/wording';
import { judgeTogether, type Removal, type Stop, type Target } from './target';

export interface OrderGroup {
  readonly targets: readonly string[];
  /** What to wait for before the next group. */
  readonly waitFor: string;
}

export interface Order {
  readonly groups: readonly OrderGroup[];
  /** The worst that any one group does, once the one before it has come back. */
  readonly verdict: SafetyVerdict;
  /** The targets that are unsafe even alone, and so in no group. */
  readonly heldBack: readonly string[];
}

/** The targets on one host, which go as one. */
interface Host {
  readonly targets: readonly Target[];
  readonly stops: readonly Stop[];
  readonly primaryOf: readonly Application[];
  /** No unit on it works, so it can only gain by going first. */
  readonly isDown: boolean;
}

const isShared = ({ snapshot, application }: Stop): boolean =>
  membershipOf(snapshot, application).rule?.bears !== 'local';

function hostOf(targets: readonly Target[]): Host {
  const stops = (targets[0]?.stops ?? []).filter(isShared);
  const holdsPrimary = ({ snapshot, application, units }: Stop): boolean =>
    membershipOf(snapshot, application).primaries?.some((unit) => units.includes(unit)) === true;
  const works = ({ snapshot, application, units }: Stop): boolean =>
    units.some((unit) => membershipOf(snapshot, application).serving.has(unit));
  const primaryOf = stops.filter(holdsPrimary).map(({ application }) => application);
  return { targets, stops, primaryOf, isDown: !stops.some(works) };
}

/** A primary goes after its replicas. Where two hosts each hold the other's replica, one must fail over twice. */
function replicasFirst(hosts: readonly Host[]): Host[] {
  const waiting = hosts.toSorted(
    (a, b) => a.primaryOf.length - b.primaryOf.length || Number(b.isDown) - Number(a.isDown),
  );
  const ordered: Host[] = [];
  const waitsForReplica = (host: Host): boolean =>
    host.primaryOf.some((primary) =>
      waiting.some((other) => other !== host && other.stops.some(({ application }) => application === primary)),
    );
  while (waiting.length > 0) {
    const next = waiting.findIndex((host) => !waitsForReplica(host));
    ordered.push(...waiting.splice(Math.max(next, 0), 1));
  }
  return ordered;
}

function waitAfter(group: readonly Host[]): string {
  const stops = group.flatMap((host) => host.stops);
  if (stops.length === 0) return 'Wait until it is back.';
  const units = stops.flatMap((stop) => stop.units.map(({ name }) => name));
  const elections = sortedNames(group.flatMap(({ primaryOf }) => primaryOf.map(({ name }) => name)));
  const byHand = sortedNames(
    stops.map(({ snapshot, application }) => membershipOf(snapshot, application).rule?.afterwards),
  );
  const primary =
    elections.length > 0 ? `, and ${listOf(elections)} ${elections.length === 1 ? 'has' : 'each have'} a primary` : '';
  const back = `${shorten(unitRanges(units), 200)} ${units.length === 1 ? 'is' : 'are'} active and idle`;
  return [...byHand, `Wait until ${back}${primary}.`].join(' ');
}

/** No group takes units of one application from two hosts, nor is worse than its hosts are alone. */
export function orderOf(removal: Removal): Order {
  const verdictOn = (hosts: readonly Host[]): SafetyVerdict =>
    worstVerdict(
      judgeTogether(
        removal,
        hosts.flatMap(({ targets }) => targets),
      ),
    );
  const hosts = [...groupBy(removal.targets, ({ host }) => host).values()].map(hostOf);
  const alone = new Map(hosts.map((host) => [host, { verdict: verdictOn([host]) }]));
  const mayGo = (host: Host): boolean => alone.get(host)?.verdict !== 'unsafe';
  const canJoin = (group: readonly Host[], host: Host): boolean =>
    verdictOn([...group, host]) === worstVerdict([...group, host].flatMap((each) => alone.get(each) ?? []));

  const groups: Host[][] = [];
  const lastGroupOf = new Map<Application, number>();
  for (const host of replicasFirst(hosts.filter(mayGo))) {
    const earliest = Math.max(-1, ...host.stops.map(({ application }) => lastGroupOf.get(application) ?? -1)) + 1;
    const candidate = groups[earliest];
    const index = candidate && canJoin(candidate, host) ? earliest : groups.length;
    (groups[index] ??= []).push(host);
    for (const { application } of host.stops) lastGroupOf.set(application, index);
  }
  const namesOn = (some: readonly Host[]): string[] => [
    ...new Set(some.flatMap(({ targets }) => targets.map(({ name }) => name))),
  ];
  return {
    groups: groups.map((group) => ({ targets: namesOn(group), waitFor: waitAfter(group) })),
    verdict: worstVerdict(hosts.filter(mayGo).flatMap((host) => alone.get(host) ?? [])),
    heldBack: namesOn(hosts.filter((host) => !mayGo(host))),
  };
}
