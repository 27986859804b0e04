import type { Advice } from '../../diagnosis/finding';
import { offerAccessFailureIn } from '../../snapshot/juju-messages';
import { fullName } from '../../snapshot/model';
import { offeringModelOf } from '../../snapshot/offers';
import type { Snapshot } from '../../snapshot/snapshot';
import type { RemoteApplication } from '../../snapshot/status';
import { shellLine } from '../../text/shell';
import { stateText } from './sighting';

export function offeringModelName({ model }: Snapshot, { url }: RemoteApplication): string | undefined {
  return fullName(offeringModelOf(model, url) ?? {});
}

/** `in east:admin/pki`. */
export function whereOffered(snapshot: Snapshot, remote: RemoteApplication): string {
  return `in ${offeringModelName(snapshot, remote) ?? 'another model'}`;
}

export function offerEvidence({ name, url, status }: RemoteApplication): string {
  return `SAAS ${name}${url === undefined ? '' : ` (${url})`}: ${stateText(status)}`;
}

export function offeringModelAdvice(snapshot: Snapshot, remote: RemoteApplication): Advice {
  const name = offeringModelName(snapshot, remote);
  const commands = name === undefined ? [] : [shellLine('juju', 'status', '-m', name)];
  return { title: 'Check the model that makes the offer, or ask its owner to', commands };
}

/** Why an offer reads `error` or `terminated`. Juju copies the application's status, unless it cannot get it. */
export type OfferFailure = 'removed' | 'refused' | 'unreachable' | 'application';

/** A table has no message for an offer, but the controller logs what it would have said. */
export function offerFailureOf(
  { log }: Snapshot,
  { name, status }: RemoteApplication,
): { readonly failure?: OfferFailure; readonly said?: string } {
  if (status.value === 'terminated') return { failure: 'removed' };
  if (status.value !== 'error') return {};
  if (status.message) return { failure: offerAccessFailureIn(status.message) ?? 'application', said: status.message };
  const record = log?.records.findLast(
    ({ unit, message }) => unit === undefined && message.includes(`"${name}"`) && offerAccessFailureIn(message),
  );
  return record
    ? { failure: offerAccessFailureIn(record.message), said: log?.quotable ? record.message : undefined }
    : {};
}
