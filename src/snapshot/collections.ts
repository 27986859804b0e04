export type Group<Item> = [Item, ...Item[]];

export function append<Key, Item>(groups: Map<Key, Group<Item>>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<Key, Item>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Group<Item>> {
  const groups = new Map<Key, Group<Item>>();
  items.forEach((item) => {
    append(groups, keyOf(item), item);
  });
  return groups;
}

/** The first item with each key. */
export function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => unknown = (item) => item): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** The first of each group, then the second of each, and so on, so that a limit on their number starves no group. */
export function inTurns<Item>(groups: Iterable<readonly Item[]>): Item[] {
  return [...groups]
    .flatMap((group) => group.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}

/** `flat` and `flatMap` are slow, which shows in a model with thousands of faults. */
export function concatenated<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const items: Item[] = [];
  for (const list of lists) list.forEach((item) => items.push(item));
  return items;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

export function sortedNames(names: readonly (string | undefined)[]): string[] {
  // Most lists are of one name, or of one many times, and sorting even those is slow.
  const runs = names.filter(
    (name, index): name is string => name !== undefined && (index === 0 || name !== names[index - 1]),
  );
  return runs.length < 2 ? runs : [...new Set(runs)].sort();
}

/** Builds a value once for each owner, however often it is asked for. */
export function perObject<Owner extends object, Value>(build: (owner: Owner) => Value): (owner: Owner) => Value {
  const built = new WeakMap<Owner, Value>();
  return (owner) => {
    let value = built.get(owner);
    if (value === undefined) built.set(owner, (value = build(owner)));
    return value;
  };
}

export function memoized<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, { value: Value }>();
  return (key) => {
    let entry = known.get(key);
    if (!entry) known.set(key, (entry = { value: work(key) }));
    return entry.value;
  };
}
