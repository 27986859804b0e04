import { suppliersOf } from '../knowledge/suppliers';
import { applicationNamed } from '../snapshot/applications';
import { append, groupBy, sortedNames, type Group } from '../snapshot/collections';
import type { ModelName } from '../snapshot/model';
import { offeringModelFinder, parseOfferUrl } from '../snapshot/offers';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { RemoteApplication } from '../snapshot/status';
import type { PlacedReason } from './target';

export interface Dependants {
  /** Directly, or through one another. */
  readonly certain: readonly string[];
  /** Related to it, where the status does not tell which of the two needs the other. */
  readonly possible: readonly string[];
}

const clientsIn = perSnapshot((snapshot) => {
  const clients = new Map<string, Group<{ name: string; isCertain: boolean }>>();
  for (const { name, units } of snapshot.status.applications) {
    const isSubordinate = units.some(({ principal }) => principal !== undefined);
    for (const { application, isCertain } of suppliersOf(snapshot, name)) {
      // A subordinate that merely sits beside an application loses nothing when that pauses.
      if (isCertain || !isSubordinate) append(clients, application, { name, isCertain });
    }
  }
  return clients;
});

/** `name` is an application, or an offer that the model consumes. */
export function dependantsOf(snapshot: Snapshot, name: string): Dependants {
  const clients = clientsIn(snapshot);
  const reached = new Set([name]);
  for (const each of reached) {
    for (const client of clients.get(each) ?? []) if (client.isCertain) reached.add(client.name);
  }
  const isOwnSupplier = (other: string): boolean =>
    suppliersOf(snapshot, name).some(({ application, isCertain }) => isCertain && application === other);
  const possible = (clients.get(name) ?? [])
    .map((client) => client.name)
    .filter((client) => !reached.has(client) && !isOwnSupplier(client));
  reached.delete(name);
  return { certain: sortedNames([...reached]), possible: sortedNames(possible) };
}

/** False where nothing pauses, or where the model's offers are known and none is of what pauses. */
export function mayBeFeltElsewhere({ snapshot, application, pauses }: PlacedReason): boolean {
  if (!pauses || application === undefined) return false;
  const paused = [application, ...dependantsOf(snapshot, application).certain];
  return snapshot.status.offers?.some((offer) => paused.includes(offer.application)) ?? true;
}

/** A consumed offer, in the model that consumes it. */
export interface Consumption {
  readonly consumer: Snapshot;
  readonly remote: RemoteApplication;
}

export function consumptionsByProvider<Known extends ModelName>(
  consumers: readonly Snapshot[],
  models: readonly Known[],
): ReadonlyMap<Known | undefined, readonly Consumption[]> {
  const offeringModel = offeringModelFinder(models);
  const all = consumers.flatMap((consumer) =>
    consumer.status.remoteApplications.map((remote) => ({ consumer, remote })),
  );
  return groupBy(all, ({ consumer, remote }) => offeringModel(consumer.model, remote.url ?? ''));
}

/**
 * Who would feel it, through a consumed offer, if these applications of the provider paused. Only an admin is shown a
 * model's offers. Without them, an offer is taken to be of the application that has its name, and else of any.
 */
export function dependantsThrough(
  { consumer, remote }: Consumption,
  provider: Snapshot,
  paused: readonly string[],
): Dependants {
  const offer = parseOfferUrl(remote.url)?.offer ?? '';
  const { offers } = provider.status;
  const behind = offers
    ? offers.find(({ name }) => name === offer)?.application
    : applicationNamed(provider, offer)?.name;
  const { certain, possible } = dependantsOf(consumer, remote.name);
  if (behind !== undefined && paused.includes(behind)) return { certain, possible };
  return { certain: [], possible: behind === undefined && !offers ? [...certain, ...possible] : [] };
}
