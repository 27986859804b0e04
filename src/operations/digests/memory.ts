import * as z from 'zod';
import type { Key } from '../../ports/store';
import { modelSchema } from '../../snapshot/model';
import { DAY } from '../../text/time';
import type { ScheduleContext } from '../schedule-context';
import { loadChunks, saveInChunks } from '../storage/chunks';
import { Records } from '../storage/records';
import { alarmSchema } from '../surveys/alarms';

const MEMORY_DAYS = 35;

const memorySchema = z.array(
  z.object({ model: modelSchema, alarms: z.array(alarmSchema), risks: z.array(z.string()).optional() }),
);

/** What a channel was last told: each model that it follows, healthy or not, with its alarms and the keys of its risks. */
export type Memory = z.infer<typeof memorySchema>;

const latest = new Records(z.object({ pages: z.string(), at: z.number() }), ({ at }) => at + MEMORY_DAYS * DAY);

function keyOf(channel: string): Key {
  return { partition: `digest-memory#${channel}`, sort: 'latest' };
}

export async function recall({ store }: ScheduleContext, channel: string): Promise<Memory> {
  const pointer = await latest.get(store, keyOf(channel));
  return (pointer && (await loadChunks(store, pointer.pages, memorySchema))) ?? [];
}

/** Stores a memory without making it the channel's, which must wait until its digest has been posted. */
export function stage({ store, clock }: ScheduleContext, memory: Memory): Promise<string> {
  return saveInChunks(store, memory, clock.now() + MEMORY_DAYS * DAY);
}

export async function adopt({ store }: ScheduleContext, channel: string, pages: string, at: number): Promise<void> {
  await latest.update(store, keyOf(channel), (current) => (current && current.at > at ? undefined : { pages, at }));
}

export async function forget({ store }: ScheduleContext, channel: string): Promise<void> {
  await store.delete(keyOf(channel));
}
