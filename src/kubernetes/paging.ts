import { setImmediate } from 'node:timers/promises';
import * as z from 'zod';
import { TooLargeError } from '../http/exchange';
import { StatusError } from './transport';

/** The most pods, or events, that are read from one namespace. */
export const MAX_NAMESPACE_OBJECTS = 30_000;

export const PAGE_SIZE = 500;

const MAX_RESTARTS = 2;

type ListPage = (query: Record<string, string>) => Promise<unknown>;

const pageSchema = z.object({ metadata: z.object({ continue: z.string().nullish() }), items: z.array(z.unknown()) });

async function listOnce<T>(list: ListPage, convert: (raw: unknown) => T): Promise<T[]> {
  const objects: T[] = [];
  const limit = String(PAGE_SIZE);
  const add = async (items: readonly unknown[]): Promise<void> => {
    // The request for the next page leaves first, and this one is converted while that is on its way.
    await setImmediate();
    for (const item of items) objects.push(convert(item));
  };
  let page = await list({ limit });
  while (page !== undefined) {
    const { metadata, items } = pageSchema.parse(page);
    if (objects.length + items.length > MAX_NAMESPACE_OBJECTS) {
      throw new TooLargeError(`over ${MAX_NAMESPACE_OBJECTS} objects`);
    }
    // A short or empty page does not end a list: only an empty token does.
    [page] = await Promise.all([
      metadata.continue ? list({ limit, continue: metadata.continue }) : undefined,
      add(items),
    ]);
  }
  return objects;
}

/** Reads every page. When the cluster has forgotten the list (410), it starts again so as not to mix two moments. */
export async function listAll<T>(list: ListPage, convert: (raw: unknown) => T): Promise<T[]> {
  for (let restarts = 0; ; restarts++) {
    try {
      return await listOnce(list, convert);
    } catch (error) {
      if (!(error instanceof StatusError) || error.status !== 410 || restarts === MAX_RESTARTS) throw error;
    }
  }
}
