import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import { checkKey, encodeValue, nameOfKey, SET_ASIDE } from '../ports/item-format';
import type { Clock, Log } from '../ports/runtime';
import {
  STORE_FORMAT,
  type Item,
  type KeptAside,
  type Key,
  type ListOptions,
  type PutOptions,
  type Store,
} from '../ports/store';
import { keptAsideIn } from './aside';
import { Journal, readJournal } from './journal';

const FILE = 'store.jsonl';
const SWEEP_EVERY_MS = 60_000;

/** It throws for text that is not JSON, which the journal takes for damage. */
const jsonText = z.string().refine((text) => JSON.parse(text) !== undefined);
const rowSchema = z.object({ json: jsonText, revision: z.string(), expiresAt: z.number().optional() });
/** A change with no row is a deletion. */
const changeSchema = z.strictObject({
  format: z.number(),
  partition: z.string(),
  sort: z.string(),
  row: rowSchema.optional(),
});

type StoreChange = z.infer<typeof changeSchema>;
/** It keeps the format that it was written in until it is written again. */
type StoredRow = z.infer<typeof rowSchema> & Pick<StoreChange, 'format'>;

/** The store of a single process: in memory, and also on disk when it is given a directory. */
export class LocalStore implements Store {
  private readonly partitions = new Map<string, Map<string, StoredRow>>();
  private readonly clock: Clock;
  private readonly journal: Journal<StoreChange> | undefined;
  private readonly directory: string | undefined;
  private readonly log: Log | undefined;
  /** With no directory, only the names of damaged items are kept. */
  private readonly dropped: string[] = [];
  private sweepAt = 0;

  constructor({ clock, directory, log }: { clock: Clock; directory?: string; log?: Log }) {
    this.clock = clock;
    this.directory = directory;
    this.log = log;
    if (directory === undefined) return;
    this.journal = new Journal(join(directory, FILE), {
      hop: 'store',
      schema: changeSchema,
      apply: (change) => {
        this.apply(change);
      },
      current: () =>
        this.everything().flatMap(({ row: { format, ...row }, ...key }) =>
          this.isLive(row) ? [{ format, ...key, row }] : [],
        ),
      forget: (line) => {
        const [, partition, sort] = /"partition":"([^"\\]*)","sort":"([^"\\]*)"/.exec(line.slice(0, 3000)) ?? [];
        if (partition === undefined || sort === undefined) return undefined;
        this.apply({ format: STORE_FORMAT, partition, sort });
        return nameOfKey({ partition, sort });
      },
      log,
    });
  }

  /** What a directory holds, in memory only. It takes no lock, so it may be read beside the process that owns it. */
  static copyOf(directory: string, clock: Clock): LocalStore {
    const copy = new LocalStore({ clock });
    for (const change of readJournal(join(directory, FILE), changeSchema)) copy.apply(change);
    return copy;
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

  setAside({ key, value, revision }: Item, reason: string): Promise<void> {
    return promised(() => {
      if (this.find(key)?.revision !== revision) return;
      const name = nameOfKey(key);
      if (this.journal) this.journal.keepAside({ name, reason, text: JSON.stringify(value) });
      else {
        this.dropped.push(name);
        this.log?.error({ item: name, reason }, SET_ASIDE);
      }
      this.change(key, undefined, revision);
    });
  }

  keptAside(): Promise<KeptAside> {
    const { directory, dropped: names } = this;
    return promised(() =>
      directory === undefined ? { names, where: 'A restart forgets them.' } : keptAsideIn(directory),
    );
  }

  close(): void {
    this.journal?.close();
  }

  private find(key: Key): StoredRow | undefined {
    checkKey(key);
    const row = this.partitions.get(key.partition)?.get(key.sort);
    return row && this.isLive(row) ? row : undefined;
  }

  private change(key: Key, row: StoreChange['row'], ifRevision: string | null | undefined): boolean {
    const revision = this.find(key)?.revision ?? null;
    if (ifRevision !== undefined && ifRevision !== revision) return false;
    const change = { format: STORE_FORMAT, partition: key.partition, sort: key.sort, row };
    this.journal?.append([change]);
    this.apply(change);
    this.sweep();
    return true;
  }

  private apply({ format, partition, sort, row }: StoreChange): void {
    const rows = this.partitions.get(partition) ?? new Map<string, StoredRow>();
    if (row) rows.set(sort, { ...row, format });
    else rows.delete(sort);
    if (rows.size > 0) this.partitions.set(partition, rows);
    else this.partitions.delete(partition);
  }

  private sweep(): void {
    if (this.clock.now() < this.sweepAt) return;
    this.sweepAt = this.clock.now() + SWEEP_EVERY_MS;
    for (const { partition, sort, row } of this.everything()) {
      if (!this.isLive(row)) this.apply({ format: STORE_FORMAT, partition, sort });
    }
  }

  private everything(): (Key & { row: StoredRow })[] {
    return [...this.partitions].flatMap(([partition, rows]) =>
      [...rows].map(([sort, row]) => ({ partition, sort, row })),
    );
  }

  private isLive({ expiresAt }: Pick<StoredRow, 'expiresAt'>): boolean {
    return expiresAt === undefined || expiresAt > this.clock.now();
  }
}

function toItem({ partition, sort }: Key, { json, format, revision }: StoredRow): Item {
  return { key: { partition, sort }, value: JSON.parse(json), format, revision };
}

/** Runs in one turn, so that a condition and its write cannot be parted, and makes a throw a rejection. */
function promised<Result>(work: () => Result): Promise<Result> {
  return new Promise((resolve) => {
    resolve(work());
  });
}
