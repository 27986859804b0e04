// What ties an alarm to other models. It is small enough to store, so that models read by separate jobs can be joined.
import * as z from 'zod';
import type { Finding } from '../../diagnosis/finding';
import { applicationsAwaited } from '../../knowledge/awaited';
import { readMessage } from '../../knowledge/messages';
import { applicationNamed } from '../../snapshot/applications';
import { groupBy, sortedNames } from '../../snapshot/collections';
import { linksOf } from '../../snapshot/links';
import { consumedOfferNamed, consumersOf, parseOfferUrl } from '../../snapshot/offers';
import { perSnapshot, type Snapshot } from '../../snapshot/snapshot';
import type { Application, RemoteApplication, State } from '../../snapshot/status';
import { unitNamed } from '../../snapshot/statuses';
import { applicationOf, failedHook } from '../../snapshot/units';
import { statusAt } from '../causes/status-conditions';
import { offerFailureOf } from '../shared/consumed-offers';

const MOST_AWAITED = 3;
const MOST_OFFERED = 20;

const awaitedSchema = z.object({
  /** The consumer's name for the offer. */
  name: z.string(),
  url: z.string(),
  /** What its application may be known by, best first. */
  keys: z.array(z.string()),
  /** The applications that it holds up. */
  applications: z.array(z.string()),
});

export const tiesSchema = z.object({
  /** The consumed offers whose fault this alarm may only be feeling. */
  awaits: z.array(awaitedSchema),
  /** The applications that this alarm takes out, under each key that a consumer may know them by. */
  offered: z.array(z.tuple([z.string(), z.string()])),
});

export type Ties = z.infer<typeof tiesSchema>;
export type AwaitedOffer = z.infer<typeof awaitedSchema>;

const nameKey = (offer: string): string => `offer ${offer}`;

/** Juju copies an offered application's status to its consumers. */
const statusKeys = ({ value, message }: State): string[] =>
  value === 'active' || message === '' ? [] : [`${value} ${message.slice(0, 80)}`];

const offersByApplication = perSnapshot(({ status }) => groupBy(status.offers ?? [], ({ application }) => application));

/** Only an admin is shown a model's offers. Without them, an offer is known by its status or its default name. */
function keysOf(snapshot: Snapshot, { name, status }: Application): string[] {
  if (!snapshot.status.offers) return [...statusKeys(status), nameKey(name)];
  return (
    offersByApplication(snapshot)
      .get(name)
      ?.map((offer) => nameKey(offer.name)) ?? []
  );
}

/** One sick follower under an active application explains nothing in another model. */
function offeredIn(snapshot: Snapshot, finding: Finding): Ties['offered'] {
  const all = [finding, ...finding.effects];
  const sick = new Set(all.flatMap(({ units }) => units));
  const isOut = ({ status, units }: Application): boolean =>
    status.value !== 'active' ||
    finding.severity === 'critical' ||
    units.some(({ name, leader }) => leader && sick.has(name));
  return [...new Set(all.flatMap(({ applications }) => applications))]
    .flatMap((name) => applicationNamed(snapshot, name) ?? [])
    .filter(isOut)
    .flatMap((application) => keysOf(snapshot, application).map((key): [string, string] => [key, application.name]))
    .slice(0, MOST_OFFERED);
}

/** The applications that a finding on a status waits for, or over whose relation its hook has failed. */
function namedBy(snapshot: Snapshot, finding: Finding): readonly string[] {
  const { check, applications, units } = finding;
  if (check === 'offer-unwell' || check === 'offer-gone') return applications;
  const unit = unitNamed(snapshot, units[0]);
  // A hook whose own log states its cause does not wait for anything.
  if (unit && check === 'hook-failed' && finding.certainty !== 'shown') {
    const links = linksOf(snapshot, applicationOf(unit.name));
    return links
      .filter(({ own }) => failedHook(unit)?.startsWith(`${own.name ?? ''}-relation-`))
      .map(({ other }) => other.application);
  }
  if (check !== 'long-wait' && check !== 'workload-status') return [];
  const status = statusAt(snapshot, { application: unit ? applicationOf(unit.name) : applications[0], unit });
  // A charm that needs a person can name its neighbour for other reasons, as in "invalid database name".
  return status && readMessage(snapshot, status).means !== 'needs-person' ? applicationsAwaited(snapshot, status) : [];
}

function awaitedOffer(snapshot: Snapshot, finding: Finding, remote: RemoteApplication): AwaitedOffer[] {
  const { name, url = '', status } = remote;
  const offer = parseOfferUrl(url)?.offer;
  const { failure = 'application' } = offerFailureOf(snapshot, remote);
  if (offer === undefined || failure !== 'application') return [];
  const felt = [finding, ...finding.effects].flatMap(({ applications }) => applications);
  const held = felt.includes(name) ? [...felt, ...consumersOf(snapshot, name)] : felt;
  const applications = sortedNames(held.filter((each) => each !== name)).slice(0, MOST_OFFERED);
  return [{ name, url, keys: [...statusKeys(status), nameKey(offer)], applications }];
}

export function awaitedOffersOf(snapshot: Snapshot, finding: Finding): AwaitedOffer[] {
  if (snapshot.status.remoteApplications.length === 0) return [];
  return sortedNames(namedBy(snapshot, finding))
    .flatMap((name) => consumedOfferNamed(snapshot, name) ?? [])
    .flatMap((remote) => awaitedOffer(snapshot, finding, remote))
    .slice(0, MOST_AWAITED);
}

export function tiesOf(snapshot: Snapshot, finding: Finding): Ties {
  return { awaits: awaitedOffersOf(snapshot, finding), offered: offeredIn(snapshot, finding) };
}
