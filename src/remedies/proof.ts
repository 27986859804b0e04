import type { RemedyRequest } from '../diagnosis/remedy-request';

const ON_PODSPEC = 'Worked on a podspec test charm under Juju 2.9.61; not tried on other versions or a real cloud.';
const ON_MACHINE = 'Worked on a machine test charm under Juju 3.6.28; not tried on other versions or a real cloud.';

/** What each plan says of its evidence. docs/proof.md says the same at more length. */
export const proofs: Record<RemedyRequest['remedy'], string> = {
  'remove-stale-units': ON_PODSPEC,
  'restart-operator':
    'Worked on a podspec test charm under Juju 2.9.18 and 2.9.61; not tried on other versions or a real cloud.',
  'relate-certificates':
    'Test controllers of Juju 2.9.60, 3.6.28 and 4.0.15 accepted the call; not tried with real charms.',
  'retry-hook':
    'Worked on a podspec test charm under Juju 2.9.61, and a published machine charm under 3.6.28; not tried on other versions or a real cloud.',
  'skip-hook': ON_PODSPEC,
  'clear-stale-units':
    'Cleared 62 units of a podspec test charm under a Juju 2.9.18 operator; not tried on other versions or a real cloud.',
  'restart-pod': 'Worked on a sidecar test charm under Juju 3.6.28; not tried on other versions or a real cloud.',
  'retry-provisioning':
    'Test controllers of Juju 2.9.60, 3.6.28 and 4.0.15 accepted the call; not tried on a real cloud.',
  relate: ON_MACHINE,
  'run-action': ON_MACHINE,
};
