import type { RemedyRequest } from '../checks/finding';

const UNPROVEN = "Read from Juju's source; not proven on a live controller.";

/** What each plan says of its evidence. docs/remedies.md says the same at more length. */
export const proofs: Record<RemedyRequest['remedy'], string> = {
  'remove-stale-units': UNPROVEN,
  'restart-operator': UNPROVEN,
  'relate-certificates': UNPROVEN,
  'retry-hook': UNPROVEN,
  'skip-hook': UNPROVEN,
};
