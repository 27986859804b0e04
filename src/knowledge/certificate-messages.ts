import type { State } from '../snapshot/status';

export const CERTIFICATES = 'certificates';
export const CERTIFICATES_INTERFACE = 'tls-certificates';

/** Whether a charm says that it has no provider. `Waiting for certificates authority` means that it has one. */
export function asksForProvider({ value, message }: State): boolean {
  if (value === 'waiting') return /^waiting for certificate authority/i.test(message);
  if (value !== 'blocked' || !/certificate|tls/i.test(message)) return false;
  return [
    /\b(missing|waiting|needs?|requires?|no)\b.{0,40}certificate authority/i,
    /['"(]certificates['")] (relation |integration )?missing/i,
    /missing (required )?'?certificates\b/i,
    /\b(missing|without|requires?|needs?|waiting for):? (an? |the )?(tls|certificates?|tls-certificates) (relation|integration)/i,
    /\b(tls|certificates?)(-pki|-access)? (relation|integration) (is )?(missing|required|needed|not found)/i,
    /\bmissing (required )?(relation|integration)s?:? (to |with |for )?(an? |the )?'?(tls|certificates)\b/i,
    /requires tls to be enabled/i,
  ].some((pattern) => pattern.test(message));
}

/** Whether a charm says that it has no certificate yet, with or without a provider. */
export function awaitsCertificate(state: State): boolean {
  return state.value !== 'active' && (asksForProvider(state) || /certificate/i.test(state.message));
}

/** What Kubernetes charms up to 1.20 say for want of certificates, and for other reasons too. */
export function awaitsServices({ value, message }: State): boolean {
  return value !== 'active' && /^Waiting for (master components|kube[\w, -]{1,80}) to start/.test(message);
}
