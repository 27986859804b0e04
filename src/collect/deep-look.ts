// What can show a fault while every status is good. Warning events come with the pods, at every look.
import { carriesCertificates } from '../conditions/certificate-ends';
import type { Snapshot } from '../snapshot/snapshot';
import type { JujuSourceName, Lookup } from '../snapshot/sources';
import { isAtLeast } from '../snapshot/version';

export const deepSources: readonly JujuSourceName[] = ['log', 'controllerCertificates'];

export function certificateLookups({ status: { model, relations = [] } }: Snapshot): Lookup[] {
  const hasRelationData = isAtLeast(model.version ?? '0', '2.8.1');
  // Up to 3.6 a certificate shows at the end that holds it, and on 4.0 at the end that issued it.
  const ends = relations
    .filter((relation) => hasRelationData && carriesCertificates(relation))
    .flatMap(({ endpoints }) => endpoints);
  return ends.map(({ application }) => ({ kind: 'relation-data', application }));
}
