// Consumed offers (SAAS), and the models that make them.
import { groupBy, sortedNames } from './collections';
import { linksOf } from './links';
import type { ModelName } from './model';
import { perSnapshot, type Snapshot } from './snapshot';
import type { RemoteApplication } from './status';

export interface OfferUrl {
  readonly model: ModelName & { readonly name: string };
  readonly offer: string;
}

/** `[CONTROLLER:][OWNER/]MODEL.OFFER[:ENDPOINT]`. An owner's name may have dots, and a model's has none. */
export function parseOfferUrl(url: string | undefined): OfferUrl | undefined {
  const [, controller, owner, name, offer] =
    /^(?:([^:/]{1,200}):)?(?:([^:/]{1,200})\/)?([^:/.]{1,200})\.([^:/]{1,200})(?::|$)/.exec(url ?? '') ?? [];
  return name === undefined || offer === undefined ? undefined : { model: { controller, owner, name }, offer };
}

const remotesByName = perSnapshot(({ status }) => new Map(status.remoteApplications.map((each) => [each.name, each])));

export function consumedOfferNamed(snapshot: Snapshot, name: string): RemoteApplication | undefined {
  return remotesByName(snapshot).get(name);
}

export function consumersOf(snapshot: Snapshot, offer: string): string[] {
  return sortedNames(linksOf(snapshot, offer).map(({ other }) => other.application));
}

/** The model that makes an offer, as far as its URL tells. With no controller there, it is the consumer's own. */
export function offeringModelOf(consumer: ModelName, url: string | undefined): OfferUrl['model'] | undefined {
  const model = parseOfferUrl(url)?.model;
  return model && { ...model, controller: model.controller ?? consumer.controller };
}

const agree = (one: string | undefined, other: string | undefined): boolean => !one || !other || one === other;

/**
 * Finds the one model among `models` that an offer's URL can mean. A controller in a URL is named as the client of
 * whoever consumed it named it, so a name that none of ours has may be any of them.
 */
export function offeringModelFinder<Known extends ModelName>(
  models: readonly Known[],
): (consumer: ModelName, url: string) => Known | undefined {
  const byName = groupBy(models, ({ name }) => name);
  const controllers = new Set(models.map(({ controller }) => controller));
  return (consumer, url) => {
    const wanted = offeringModelOf(consumer, url);
    if (!wanted) return undefined;
    const controller = controllers.has(wanted.controller) ? wanted.controller : undefined;
    const [only, second] = (byName.get(wanted.name) ?? []).filter(
      (model) => agree(model.owner, wanted.owner) && agree(model.controller, controller),
    );
    return second ? undefined : only;
  };
}
