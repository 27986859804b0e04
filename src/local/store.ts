import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { checkKey, encodeValue } from '../ports/item-format';
import type { Clock } from '../ports/runtime';
import type { Item, Key, ListOptions, PutOptions, Store } from '../ports/store';
import { Journal } from './journal';

const SWEEP_EVERY_MS = 60_000;

const rowSchema = z.object({ json: z.string(), revision: z.string(), expiresAt: z.number().optional() });
/** A change with no row is a deletion. */
const changeSchema = z.object({ partition: z.string(), sort: z.string(), row: rowSchema.optional() });

type Row = z.infer<typeof rowSchema>;
type Change = z.infer<typeof changeSchema>;

/** The store of a single process: in memory, and also on disk when it is given a directory. */
export class LocalStore implements Store {
  private readonly partitions = new Map<string, Map<string, Row>>();
  private readonly clock: Clock;
  private readonly journal: Journal<Change> | undefined;
  private sweepAt = 0;

  constructor({ clock, directory }: { clock: Clock; directory?: string }) {
    this.clock = clock;
    if (directory === undefined) return;
    this.journal = new Journal(join(directory, 'store.jsonl'), {
      hop: 'store',
      schema: changeSchema,
      apply: (change) => {
        this.apply(change);
      },
      current: () => this.everything().filter(({ row }) => this.isLive(row)),
    });
  }

  get(key: Key): Promise<Item | undefined> {
    return promised(() => {
      const row = this.find(key);
      return row && toItem(key, row);
    });
  }

  put(key: Key, value: unknown, { ifRevision, expiresAt }: PutOptions = {}): Promise<boolean> {
    return promised(() =>
      this.change(key, { json: encodeValue(value), revision: randomUUID(), expiresAt }, ifRevision),
    );
  }

  delete(key: Key, { ifRevision }: { ifRevision?: string } = {}): Promise<boolean> {
    return promised(() => this.change(key, undefined, ifRevision));
  }

  list(partition: string, { prefix = '', descending = false, limit }: ListOptions = {}): Promise<Item[]> {
    return promised(() => {
      checkKey({ partition, sort: prefix });
      const rows = [...(this.partitions.get(partition) ?? [])]
        .filter(([sort, row]) => sort.startsWith(prefix) && this.isLive(row))
        // DynamoDB orders by UTF-8 bytes.
        .map(([sort, row]) => ({ sort, row, bytes: Buffer.from(sort) }))
        .sort((a, b) => Buffer.compare(a.bytes, b.bytes));
      if (descending) rows.reverse();
      return rows.slice(0, limit).map(({ sort, row }) => toItem({ partition, sort }, row));
    });
  }

  close(): void {
    this.journal?.close();
  }

  private find(key: Key): Row | undefined {
    checkKey(key);
    const row = this.partitions.get(key.partition)?.get(key.sort);
    return row && this.isLive(row) ? row : undefined;
  }

  private change(key: Key, row: Row | undefined, ifRevision: string | null | undefined): boolean {
    const revision = this.find(key)?.revision ?? null;
    if (ifRevision !== undefined && ifRevision !== revision) return false;
    const change = { partition: key.partition, sort: key.sort, row };
    this.journal?.append([change]);
    this.apply(change);
    this.sweep();
    return true;
  }

  private apply({ partition, sort, row }: Change): void {
    const rows = this.partitions.get(partition) ?? new Map<string, Row>();
    if (row) rows.set(sort, row);
    else rows.delete(sort);
    if (rows.size > 0) this.partitions.set(partition, rows);
    else this.partitions.delete(partition);
  }

  private sweep(): void {
    if (this.clock.now() < this.sweepAt) return;
    this.sweepAt = this.clock.now() + SWEEP_EVERY_MS;
    for (const { partition, sort, row } of this.everything()) {
      if (!this.isLive(row)) this.apply({ partition, sort });
    }
  }

  private everything(): Required<Change>[] {
    return [...this.partitions].flatMap(([partition, rows]) =>
      [...rows].map(([sort, row]) => ({ partition, sort, row })),
    );
  }

  private isLive({ expiresAt }: Row): boolean {
    return expiresAt === undefined || expiresAt > this.clock.now();
  }
}

function toItem({ partition, sort }: Key, { json, revision }: Row): Item {
  return { key: { partition, sort }, value: JSON.parse(json), revision };
}

/** Runs in one turn, so that a condition and its write cannot be parted, and makes a throw a rejection. */
function promised<Result>(work: () => Result): Promise<Result> {
  return new Promise((resolve) => {
    resolve(work());
  });
}
