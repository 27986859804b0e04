import { carriesCertificates } from '../conditions/certificate-ends';
import type { Snapshot } from '../snapshot/snapshot';
import type { Lookup } from '../snapshot/sources';
import { isAtLeast } from '../snapshot/version';

/** What can show a fault while every status is good. Warning events come with the pods, at every look. */
export function deepLookups({ status }: Snapshot): Lookup[] {
  const { model, applications, relations = [] } = status;
  const hasRelationData = isAtLeast(model.version ?? '0', '2.8.1');
  // Up to 3.6 a certificate shows at the end that holds it, and on 4.0 at the end that issued it.
  const ends = relations
    .filter((relation) => hasRelationData && carriesCertificates(relation))
    .flatMap(({ endpoints }) => endpoints);
  return [
    { kind: 'controller-certificates' },
    ...(applications.length > 0 ? [{ kind: 'model-log' } as const] : []),
    ...ends.map(({ application }) => ({ kind: 'relation-data', application }) as const),
  ];
}
