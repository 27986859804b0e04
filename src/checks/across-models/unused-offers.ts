// A relation that is missing in one model, and an offer in another that would give it.
import { candidatesFor } from '../../conditions/relation-candidates';
import type { Finding } from '../../diagnosis/finding';
import { usualEndsFor } from '../../knowledge/families';
import { requestedRelation } from '../../knowledge/relation-requests';
import { applicationNamed } from '../../snapshot/applications';
import { juju, relate } from '../../snapshot/commands';
import { fullName } from '../../snapshot/model';
import { parseOfferUrl } from '../../snapshot/offers';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Offer } from '../../snapshot/status';
import { unitNamed } from '../../snapshot/statuses';
import { statusAt } from '../causes/status-conditions';
import { addUnitAdvice, hasNoUnits } from './empty-offers';

interface Fit {
  readonly provider: Snapshot;
  readonly offer: Offer;
  /** The endpoint that lacks its relation, and the offer's. */
  readonly own: string;
  readonly other: string;
}

/** By interface where the charm's metadata is known, and otherwise by a usual partner or an endpoint of the same name. */
function fitsOf(snapshot: Snapshot, application: string, own: string, provider: Snapshot): Fit[] {
  const declared = snapshot.charms?.get(application)?.endpoints.find(({ name }) => name === own);
  const usual = usualEndsFor(applicationNamed(snapshot, application), own);
  return (provider.status.offers ?? []).flatMap((offer) => {
    const charm = applicationNamed(provider, offer.application)?.charm ?? '';
    const fitting = offer.endpoints.filter((end) =>
      declared
        ? end.interface === declared.interface && end.role !== declared.role
        : usual.includes(`${charm}:${end.name}`) || (end.name === own && end.role === 'provider'),
    );
    return fitting.map(({ name }) => ({ provider, offer, own, other: name }));
  });
}

function reworded(
  snapshot: Snapshot,
  finding: Finding,
  application: string,
  { provider, offer, own, other }: Fit,
): Finding {
  const model = fullName(provider.model) ?? '';
  const isEmpty = hasNoUnits(provider, offer.application);
  const offers = `${model} offers ${offer.application}:${other} as ${offer.name}`;
  const { owner = '' } = provider.model;
  // The client takes an offer's URL with no owner for one of the user's own.
  const url = `${owner === '' ? 'OWNER' : owner}/${provider.model.name ?? ''}.${offer.name}`;
  const consume = {
    kind: 'relate' as const,
    title: `${isEmpty ? 'Then consume' : 'Consume'} the offer, and relate to it`,
    commands: [juju(snapshot, 'consume', url), relate(snapshot, `${application}:${own}`, `${offer.name}:${other}`)],
  };
  return {
    ...finding,
    cause: `Nothing is related to ${application}:${own}. ${offers}, ${isEmpty ? `but ${offer.application} has no units` : 'which this model does not consume'}.`,
    certainty: 'likely',
    advice: [
      ...(isEmpty ? [addUnitAdvice(provider, offer.application)] : []),
      consume,
      ...finding.advice.filter(({ kind }) => kind !== 'relate'),
    ],
  };
}

/** Names the offer that fits a missing relation, if nothing in its own model does and just one on its controller does. */
export function withUnusedOffer(snapshot: Snapshot, finding: Finding, providers: readonly Snapshot[]): Finding {
  const unit = unitNamed(snapshot, finding.units[0]);
  const [application = '', another] = finding.applications;
  const status = another === undefined ? statusAt(snapshot, { application, unit }) : undefined;
  const request = status && requestedRelation(snapshot, status);
  if (!request || candidatesFor(snapshot, application, request).length > 0) return finding;
  const consumed = new Set(
    snapshot.status.remoteApplications
      .map(({ url }) => parseOfferUrl(url))
      .map((url) => `${url?.model.name ?? ''}.${url?.offer ?? ''}`),
  );
  const [only, second] = providers
    .filter((each) => each !== snapshot && each.model.controller === snapshot.model.controller)
    .flatMap((provider) => request.endpoints.flatMap((endpoint) => fitsOf(snapshot, application, endpoint, provider)))
    .filter(({ provider, offer }) => !consumed.has(`${provider.model.name ?? ''}.${offer.name}`));
  return only && !second ? reworded(snapshot, finding, application, only) : finding;
}
