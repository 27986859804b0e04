import { setImmediate } from 'node:timers/promises';
import * as z from 'zod';
import { TooLargeError } from '../http/exchange';
import { StatusError } from './transport';

/** The most pods, or events, that are read from one namespace. */
export const MAX_NAMESPACE_OBJECTS = 30_000;

export const PAGE_SIZE = 500;

const MAX_RESTARTS = 2;

/** Gives a page as JSON text. */
type ListPage = (query: Record<string, string>) => Promise<string>;

const headSchema = z.object({ metadata: z.object({ continue: z.string().nullish() }) });
const itemsSchema = z.object({ items: z.array(z.unknown()) });

/** An API server writes a page's metadata before its items, so the token is had without parsing megabytes. */
function tokenOf(page: string): string {
  const head = /^\{[^[]{1,10000}?\}(?=,"items":\[)/.exec(page)?.[0];
  return headSchema.parse(JSON.parse(head === undefined ? page : `${head}}`)).metadata.continue ?? '';
}

async function listOnce<T>(list: ListPage, convert: (raw: unknown) => T): Promise<T[]> {
  const objects: T[] = [];
  const limit = String(PAGE_SIZE);
  const add = async (page: string): Promise<void> => {
    // The request for the next page leaves first, and this one is parsed while that is on its way.
    await setImmediate();
    const { items } = itemsSchema.parse(JSON.parse(page));
    if (objects.length + items.length > MAX_NAMESPACE_OBJECTS) {
      throw new TooLargeError(`over ${MAX_NAMESPACE_OBJECTS} objects`);
    }
    for (const item of items) objects.push(convert(item));
  };
  let page: string | undefined = await list({ limit });
  while (page !== undefined) {
    // A short or empty page does not end a list: only an empty token does.
    const token: string = tokenOf(page);
    [page] = await Promise.all([token === '' ? undefined : list({ limit, continue: token }), add(page)]);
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
