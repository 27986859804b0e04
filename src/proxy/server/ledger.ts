import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { Clock } from '../../ports/runtime';
import type { Store } from '../../ports/store';
import { modelSchema, type Model } from '../../snapshot/model';
import { DAY } from '../../text/time';
import { writeSchema } from '../../writes/write';
import { writeResultSchema } from '../contract';

/** Far longer than a plan can run. */
const KEPT_MS = DAY;

const PARTITION = 'writes';

const entrySchema = z.object({
  id: z.string(),
  at: z.number(),
  model: modelSchema,
  plan: z.string(),
  write: writeSchema,
  /** Absent while it is in flight, and for good if the proxy died then. */
  result: writeResultSchema.optional(),
  endedAt: z.number().optional(),
  cleanedUp: z.boolean().optional(),
});

export type LedgerEntry = z.infer<typeof entrySchema>;

/** No plan holds the same write twice, so this is the same for every delivery of one step, from any version of the bot. */
export function writeId({ model, plan, write }: Pick<LedgerEntry, 'model' | 'plan' | 'write'>): string {
  return createHash('sha256')
    .update(JSON.stringify([model.uuid, plan, write]))
    .digest('hex');
}

/** The writes that the proxy has sent in the last day. With a store, it remembers them across restarts. */
export class Ledger {
  readonly #entries = new Map<string, LedgerEntry>();

  private constructor(
    private readonly clock: Clock,
    private readonly store: Store | undefined,
  ) {}

  static async open(clock: Clock, store?: Store): Promise<Ledger> {
    const ledger = new Ledger(clock, store);
    const items = (await store?.list(PARTITION)) ?? [];
    // An entry that does not parse was left by a later version, for an operation that this one never sends.
    const entries = items.flatMap(({ value }) => entrySchema.safeParse(value).data ?? []);
    for (const entry of entries.sort((one, other) => one.at - other.at)) ledger.#entries.set(entry.id, entry);
    return ledger;
  }

  /** Oldest first. */
  all(): LedgerEntry[] {
    const oldest = this.clock.now() - KEPT_MS;
    for (const { id, at } of this.#entries.values()) if (at <= oldest) this.#entries.delete(id);
    return [...this.#entries.values()];
  }

  find(id: string): LedgerEntry | undefined {
    return this.all().find((entry) => entry.id === id);
  }

  ofPlan({ uuid }: Model, plan: string): LedgerEntry[] {
    return this.all().filter((entry) => entry.model.uuid === uuid && entry.plan === plan);
  }

  /** Call it before sending. It counts at once, and rejects if it could not be kept. */
  async add(entry: LedgerEntry): Promise<void> {
    this.#entries.set(entry.id, entry);
    try {
      await this.#keep(entry);
    } catch (error) {
      this.#entries.delete(entry.id);
      throw error;
    }
  }

  /** Never rejects: without the change, a restart only takes the outcome for unknown, or cleans up once more. */
  async amend(id: string, changes: Pick<LedgerEntry, 'result' | 'endedAt' | 'cleanedUp'>): Promise<void> {
    const entry = this.#entries.get(id);
    if (entry) await this.#keep(Object.assign(entry, changes)).catch(() => undefined);
  }

  async #keep(entry: LedgerEntry): Promise<void> {
    await this.store?.put({ partition: PARTITION, sort: entry.id }, entry, { expiresAt: entry.at + KEPT_MS });
  }
}
