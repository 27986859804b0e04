import { randomUUID } from 'node:crypto';
import type * as z from 'zod';
import type { Store } from '../../ports/store';

/** At three bytes a character this still fits one item. */
const CHUNK_CHARACTERS = 100_000;

/** Stores a value of any size under a new name. Nobody has the name until it is whole, and it never changes. */
export async function saveInChunks(store: Store, value: unknown, expiresAt: number): Promise<string> {
  const partition = `pages#${randomUUID()}`;
  const json = JSON.stringify(value);
  const chunks = Array.from({ length: Math.ceil(json.length / CHUNK_CHARACTERS) }, (_, index) =>
    json.slice(index * CHUNK_CHARACTERS, (index + 1) * CHUNK_CHARACTERS),
  );
  await Promise.all(
    chunks.map((chunk, index) => store.put({ partition, sort: String(index).padStart(5, '0') }, chunk, { expiresAt })),
  );
  return partition;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Nothing, once they have expired. Chunks that do not make a whole value are set aside. */
export async function loadChunks<Value>(
  store: Store,
  name: string,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  const chunks = await store.list(name);
  if (chunks.length === 0) return undefined;
  const result = schema.safeParse(parsed(chunks.map(({ value }) => String(value)).join('')));
  if (!result.success)
    await Promise.all(chunks.map((chunk) => store.setAside(chunk, 'its chunks make no valid value')));
  return result.data;
}
