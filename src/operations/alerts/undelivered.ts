import * as z from 'zod';
import type { Key, Store } from '../../ports/store';
import { DAY } from '../../text/time';
import { Records } from '../storage/records';

const undeliveredSchema = z.object({
  channel: z.string(),
  /** Where only one watch of the channel fails. */
  pattern: z.string().optional(),
  problem: z.string(),
  next: z.string(),
  /** When it first failed, and when it last did. */
  since: z.number(),
  at: z.number(),
});

/** A channel or a watch whose alerts are not getting through. It is kept for `doctor`, until they do or for a day. */
export type Undelivered = z.infer<typeof undeliveredSchema>;

const UNDELIVERED = 'undelivered';

export const undelivered = new Records(undeliveredSchema, ({ at }) => at + DAY);

export function undeliveredKey({ channel, pattern = '' }: Pick<Undelivered, 'channel' | 'pattern'>): Key {
  return { partition: UNDELIVERED, sort: `${channel}#${pattern}` };
}

export function allUndelivered(store: Store): Promise<Undelivered[]> {
  return undelivered.list(store, UNDELIVERED);
}
