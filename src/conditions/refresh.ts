import { readMessage } from '../knowledge/messages';
import { podOf } from '../snapshot/pods';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application } from '../snapshot/status';

/** Whether Juju, the pods' images or the charm's own words show a refresh that has begun and not ended. */
export function isRefreshing(snapshot: Snapshot, { name, status, units }: Application): boolean {
  if (units.some(({ upgradingFrom }) => upgradingFrom !== undefined)) return true;
  const images = units.flatMap(
    (unit) =>
      podOf(snapshot, unit)
        ?.containers.map(({ image }) => image)
        .join() ?? [],
  );
  if (new Set(images).size > 1) return true;
  return [status, ...units.map(({ workload }) => workload)].some((state) => {
    const said = readMessage(snapshot, { application: name, state });
    return said.speaksOf('refresh-under-way') || said.means?.startsWith('refresh');
  });
}
