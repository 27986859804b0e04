import { randomUUID } from 'node:crypto';
import { beforeEach, expect, it } from 'vitest';
import { MAX_KEY_BYTES } from '../../src/ports/item-format';
import { MAX_ITEM_BYTES } from '../../src/ports/store';

/** What every store must do. `open(clock)` gives the store under test. */
export function storeContract(open) {
  let now, store, partition, key;
  const at = (sort) => ({ partition, sort });
  const revision = async () => (await store.get(key)).revision;
  const sorts = async (options) => (await store.list(partition, options)).map((item) => item.key.sort);

  beforeEach(async () => {
    now = Date.now();
    store = await open({ now: () => now });
    partition = randomUUID();
    key = at('item');
  });

  it.each([[{ a: [1, null, ''], 'é🔴': { b: false } }], [null], [''], [0], [[]], ['\ud800 alone']])(
    'gives back %j as it was put',
    async (value) => {
      expect(await store.get(key)).toBeUndefined();
      expect(await store.put(key, value)).toBe(true);
      expect(await store.get(key)).toEqual({ key, value, format: 2, revision: expect.any(String) });
    },
  );

  it('sets an item aside and names it, but spares a later value', async () => {
    await store.put(key, 'damaged');
    const item = await store.get(key);
    await store.setAside(item, 'it is not valid');
    expect(await store.get(key)).toBeUndefined();
    expect((await store.keptAside()).names).toContain(`${partition}/item`);
    await store.put(key, 'sound');
    await store.setAside(item, 'it is not valid');
    expect((await store.get(key)).value).toBe('sound');
  });

  it('shares no object with its caller', async () => {
    const value = { units: ['a'] };
    await store.put(key, value);
    value.units.push('b');
    (await store.get(key)).value.units.push('c');
    expect((await store.get(key)).value).toEqual({ units: ['a'] });
  });

  it('takes an empty key', async () => {
    await store.put(at(''), 1);
    expect(await store.list(partition)).toMatchObject([{ key: at(''), value: 1 }]);
  });

  it('never repeats a revision, even for the same value after a deletion', async () => {
    await store.put(key, 1);
    const first = await revision();
    await store.delete(key);
    await store.put(key, 1);
    expect(await store.put(key, 2, { ifRevision: first })).toBe(false);
  });

  it.each(['creating', 'replacing', 'deleting'])('lets one of 20 rivals win at %s an item', async (race) => {
    if (race !== 'creating') await store.put(key, 'old');
    const ifRevision = race === 'creating' ? null : await revision();
    const rivals = Array.from({ length: 20 }, (_, rival) =>
      race === 'deleting' ? store.delete(key, { ifRevision }) : store.put(key, rival, { ifRevision }),
    );
    const won = await Promise.all(rivals);
    expect(won.filter(Boolean)).toHaveLength(1);
    expect((await store.get(key))?.value).toBe(race === 'deleting' ? undefined : won.indexOf(true));
  });

  it('fails a condition on an item that is not there', async () => {
    expect(await store.put(key, 1, { ifRevision: 'gone' })).toBe(false);
    expect(await store.delete(key, { ifRevision: 'gone' })).toBe(false);
    expect(await store.delete(key)).toBe(true);
    expect(await store.list(partition)).toEqual([]);
    expect(await store.put(key, 1, { ifRevision: null })).toBe(true);
  });

  it('counts an item as absent from the millisecond that it expires, for conditions too', async () => {
    await store.put(key, 'lease', { expiresAt: now + 1500 });
    now += 1499;
    const ifRevision = await revision();
    expect(await store.put(key, 'rival', { ifRevision: null })).toBe(false);
    now += 1;
    expect(await store.get(key)).toBeUndefined();
    expect(await store.list(partition)).toEqual([]);
    expect(await store.put(key, 'renewed', { ifRevision })).toBe(false);
    expect(await store.delete(key, { ifRevision })).toBe(false);
    expect(await store.put(key, 'rival', { ifRevision: null })).toBe(true);
    now += 1e9;
    expect((await store.get(key)).value).toBe('rival');
  });

  it('lists one partition in the order of its bytes', async () => {
    for (const sort of ['b/2', 'é', 'a', 'b/10', 'B']) await store.put(at(sort), sort);
    await store.put({ partition: `${partition}x`, sort: 'b/3' }, 'elsewhere');
    expect(await sorts()).toEqual(['B', 'a', 'b/10', 'b/2', 'é']);
    expect(await sorts({ prefix: 'b/' })).toEqual(['b/10', 'b/2']);
    expect(await sorts({ descending: true, limit: 2 })).toEqual(['é', 'b/2']);
    expect(await sorts({ limit: 0 })).toEqual([]);
  });

  it('fills a limit from beyond expired and deleted items', async () => {
    for (const sort of 'abcdef') await store.put(at(sort), sort, sort < 'c' ? { expiresAt: now } : {});
    await store.delete(at('c'));
    expect(await sorts({ limit: 2 })).toEqual(['d', 'e']);
  });

  it('lists several megabytes of the largest items', async () => {
    for (const sort of 'abcdefg') await store.put(at(sort), 'x'.repeat(MAX_ITEM_BYTES - 2));
    expect(await sorts()).toEqual([...'abcdefg']);
  });

  it('refuses a value or a key that is too large, and keeps what it had', async () => {
    const tooLarge = { failure: { hop: 'store', fault: 'too-large' } };
    await store.put(key, 'kept');
    await expect(store.put(key, 'é'.repeat(MAX_ITEM_BYTES / 2))).rejects.toMatchObject(tooLarge);
    await expect(store.get(at('x'.repeat(MAX_KEY_BYTES + 1)))).rejects.toMatchObject(tooLarge);
    expect((await store.get(key)).value).toBe('kept');
  });
}
