/** Written on every item. A store refuses to read an item of a later format, and `src/migrations` converts an earlier one. */
export const STORE_FORMAT = 2;

/** The most JSON that an item may hold: DynamoDB's 400 KB, less room for its keys. */
export const MAX_ITEM_BYTES = 350_000;

export interface Key {
  readonly partition: string;
  readonly sort: string;
}

export interface Item {
  readonly key: Key;
  readonly value: unknown;
  readonly format: number;
  /** Differs after every write, and never repeats. */
  readonly revision: string;
}

export interface PutOptions {
  /** Write only over this revision or, if `null`, only where there is no item. */
  readonly ifRevision?: string | null;
  /** In epoch milliseconds. From then on the item counts as absent, for conditions too. */
  readonly expiresAt?: number;
}

export interface ListOptions {
  readonly prefix?: string;
  readonly descending?: boolean;
  readonly limit?: number;
}

export interface KeptAside {
  /** Each item's key, or its line in a file. */
  readonly names: readonly string[];
  /** Where they are, and how they leave. */
  readonly where: string;
}

/** JSON values, read consistently. A failed condition gives `false`; any other failure is a `HopError`. */
export interface Store {
  get(key: Key): Promise<Item | undefined>;
  put(key: Key, value: unknown, options?: PutOptions): Promise<boolean>;
  delete(key: Key, options?: { readonly ifRevision?: string }): Promise<boolean>;
  /** One partition, ordered by sort key. */
  list(partition: string, options?: ListOptions): Promise<Item[]>;
  /** Moves an item that its reader cannot use to where a person can look at it, and logs that. */
  setAside(item: Item, reason: string): Promise<void>;
  keptAside(): Promise<KeptAside>;
}
