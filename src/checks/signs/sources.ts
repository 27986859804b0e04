import type { Snapshot } from '../../snapshot/snapshot';

// Each `lacks…` gives the reason that a check could not see everything. An empty model has nothing to miss.

export function isKubernetes({ status, namespace }: Snapshot): boolean {
  return status.model.type === undefined ? namespace !== undefined : status.model.type === 'caas';
}

function isEmpty({ status }: Snapshot): boolean {
  return status.applications.length === 0;
}

export function lacksUnits({ status }: Snapshot): string | undefined {
  return status.unitsOmitted ? 'The status has no Unit section.' : undefined;
}

export function lacksPods(snapshot: Snapshot): string | undefined {
  if (!isKubernetes(snapshot) || snapshot.namespace?.pods) return undefined;
  if (snapshot.clusterFailure !== undefined) return snapshot.clusterFailure;
  return isEmpty(snapshot) ? undefined : 'The pods were not read, so only what Juju says of them was checked.';
}

export function lacksMachines(snapshot: Snapshot): string | undefined {
  if (isKubernetes(snapshot) || isEmpty(snapshot) || snapshot.status.machines) return undefined;
  return 'The status has no Machine section.';
}

export function lacksRelations(snapshot: Snapshot): string | undefined {
  if (isEmpty(snapshot) || snapshot.status.relations) return undefined;
  return 'The status lists no relations; juju status --relations shows them.';
}

export function lacksTimes(snapshot: Snapshot): string | undefined {
  const { applications } = snapshot.status;
  if (applications.every(({ units }) => units.length === 0)) return lacksUnits(snapshot);
  const isTimed = applications.some(({ units }) => units.some(({ agent }) => agent.since !== undefined));
  if (snapshot.now !== undefined && isTimed) return undefined;
  return 'The status does not say how long each state has lasted; juju status --format json does.';
}
