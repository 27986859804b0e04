import type { Snapshot } from '../snapshot/snapshot';

/** Juju refuses its own changes to a model that it is migrating or upgrading, but cannot stop a change to a pod. */
export function whyModelIsBusy({ status: { model } }: Snapshot): string | undefined {
  if (model.status?.value !== 'busy') return undefined;
  return `The model is busy${model.status.message && ` (${model.status.message})`}, so its pods are left alone.`;
}
