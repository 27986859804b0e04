// An offered application with no units raises no alarm in its own model, and starves every consumer.
import type { Finding } from '../../diagnosis/finding';
import { applicationNamed } from '../../snapshot/applications';
import { jujuStatus } from '../../snapshot/commands';
import { fullName } from '../../snapshot/model';
import { parseOfferUrl } from '../../snapshot/offers';
import type { Snapshot } from '../../snapshot/snapshot';
import { awaitedOffersOf } from './ties';

export function hasNoUnits(snapshot: Snapshot, application: string): boolean {
  return !snapshot.status.unitsOmitted && applicationNamed(snapshot, application)?.units.length === 0;
}

export function addUnitAdvice(snapshot: Snapshot, application: string): Finding['advice'][number] {
  const title = `Give ${application} a unit, in the way that it was deployed`;
  return { title, commands: [jujuStatus(snapshot, [], [application])] };
}

/** Says so where a finding waits for such an offer. `providerOf` gives the model that an offer's URL names. */
export function withEmptyOffer(
  snapshot: Snapshot,
  finding: Finding,
  providerOf: (url: string) => Snapshot | undefined,
): Finding {
  for (const { name, url } of awaitedOffersOf(snapshot, finding)) {
    const [provider, offer] = [providerOf(url), parseOfferUrl(url)?.offer];
    const offers = provider?.status.offers;
    const application = offers ? offers.find((each) => each.name === offer)?.application : offer;
    if (!provider || application === undefined || !hasNoUnits(provider, application)) continue;
    return {
      ...finding,
      cause: `${name} is an offer of ${application} in ${fullName(provider.model) ?? 'another model'}, and ${application} has no units.`,
      certainty: 'likely',
      advice: [addUnitAdvice(provider, application)],
    };
  }
  return finding;
}
