// One hook or action runs on a machine at a time.
import { groupBy } from '../../snapshot/collections';
import { perSnapshot } from '../../snapshot/snapshot';
import type { Unit } from '../../snapshot/status';
import { unitsNotActiveAndIdle } from '../../snapshot/statuses';
import { latest } from '../../snapshot/times';

export interface LockHolder {
  readonly application: string;
  readonly unit: Unit;
  /** The other units on its machine that read `executing`. */
  readonly waiting: readonly string[];
}

/** A unit that waits for the lock still shows what it last ran, so the holder is the one that began last. */
export const lockHoldersIn = perSnapshot((snapshot): LockHolder[] => {
  const running = unitsNotActiveAndIdle(snapshot).filter(({ unit }) => unit.agent.value === 'executing');
  return [...groupBy(running, ({ unit }) => unit.machine ?? unit.name).values()].flatMap((sharing) => {
    const last = latest(sharing.map(({ unit }) => unit.agent.since));
    const waiting = sharing.filter(({ unit }) => unit.agent.since !== last).map(({ unit }) => unit.name);
    return sharing.filter(({ unit }) => unit.agent.since === last).map((each) => ({ ...each, waiting }));
  });
});
