import type { Item } from '../../ports/store';

export type Stored = Pick<Item, 'key' | 'value'>;

/** Gives the value in today's shape, or nothing if the item has no shape that it knows. */
export type Conversion = (item: Stored) => unknown;

/** For an item that has become several, or has another key. Its parts are converted in their turn. */
export type Split = (item: Stored) => Stored[] | undefined;
