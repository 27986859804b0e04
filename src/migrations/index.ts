// The only code that knows what earlier versions stored or queued. All else reads today's shapes.
import type { Item, Store } from '../ports/store';
import { STORE_FORMAT } from '../ports/store';
import { conversions, splits } from './format-1/index';

export { currentJob } from './format-1/jobs';

/** `plans#UUID` is of the kind `plans`. */
const kindOf = ({ key }: Pick<Item, 'key'>): string => key.partition.split('#', 1)[0] ?? '';

/** A value that fits no older shape is left as it is, for its reader to accept or set aside. */
function convertedValue(item: Pick<Item, 'key' | 'value'>): unknown {
  return conversions[kindOf(item)]?.(item) ?? item.value;
}

function converted(item: Item): Item {
  return item.format < STORE_FORMAT ? { ...item, value: convertedValue(item) } : item;
}

/** Stores the items that an old one has become, and then deletes it, so a crash in between loses nothing. */
async function split(store: Store, item: Item): Promise<boolean> {
  const parts = item.format < STORE_FORMAT ? splits[kindOf(item)]?.(item) : undefined;
  if (!parts) return false;
  for (const part of parts) await store.put(part.key, convertedValue(part), { ifRevision: null });
  await store.delete(item.key, { ifRevision: item.revision });
  return true;
}

/** The same store, with each item of an earlier format converted as it is read. */
export function withMigrations(store: Store): Store {
  return {
    get: async (key) => {
      const item = await store.get(key);
      return item && converted(item);
    },
    list: async (partition, options) => {
      const items = await store.list(partition, options);
      let hasMoved = false;
      for (const item of items) hasMoved = (await split(store, item)) || hasMoved;
      return (hasMoved ? await store.list(partition, options) : items).map(converted);
    },
    put: (key, value, options) => store.put(key, value, options),
    delete: (key, options) => store.delete(key, options),
    setAside: (item, reason) => store.setAside(item, reason),
    keptAside: () => store.keptAside(),
  };
}
