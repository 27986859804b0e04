import type { Key } from '../../ports/store';
import type { ScheduleContext } from '../schedule-context';
import type { Records } from './records';

interface Leased {
  /** While a worker has the item to itself. */
  readonly leaseUntil?: number;
}

export interface Lease<Value> {
  /** The item as it was when the lease was taken. */
  readonly value: Value;
  /** Gives nothing, and writes nothing, once the lease is another worker's. */
  readonly save: (changes: Partial<Value>) => Promise<Value | undefined>;
  /** The same, and gives the lease up. */
  readonly release: (changes?: Partial<Value>) => Promise<Value | undefined>;
}

/** Gives one worker at a time an item of one kind. If the worker dies, its lease runs out after `ms`. */
export class Leases<Value extends Leased> {
  constructor(
    private readonly records: Records<Value>,
    private readonly ms: number,
  ) {}

  /** A lease that ends too far ahead was taken under a clock that was fast, and does not count. */
  isHeld({ leaseUntil = 0 }: Value, now: number): boolean {
    return now < leaseUntil && leaseUntil <= now + 2 * this.ms;
  }

  /**
   * Does `work` under the item's lease, and says whether it did: it does not if the item is absent, not wanted or held.
   * If `work` fails, the lease is given up, so that the job's next delivery need not wait.
   */
  async hold(
    { store, clock }: ScheduleContext,
    key: Key,
    isWanted: (value: Value) => boolean,
    work: (lease: Lease<Value>) => Promise<void>,
  ): Promise<boolean> {
    const leaseUntil = clock.now() + this.ms;
    const value = await this.records.update(store, key, (latest) =>
      latest && isWanted(latest) && !this.isHeld(latest, clock.now()) ? { ...latest, leaseUntil } : undefined,
    );
    if (!value) return false;
    let isReleased = false;
    const write = (changes: Partial<Value> & Leased): Promise<Value | undefined> =>
      this.records.update(store, key, (latest) =>
        !isReleased && latest?.leaseUntil === leaseUntil ? { ...latest, ...changes } : undefined,
      );
    const release = async (changes: Partial<Value> = {}): Promise<Value | undefined> => {
      const saved = await write({ ...changes, leaseUntil: undefined });
      isReleased = true;
      return saved;
    };
    try {
      await work({ value, save: write, release });
    } catch (error) {
      await release();
      throw error;
    }
    return true;
  }
}
