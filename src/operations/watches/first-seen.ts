// When the rounds first saw each state that has lasted since. Juju resets its own times, and dates no lost agent.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { HopError } from '../../ports/hop-error';
import type { Key, Store } from '../../ports/store';
import type { Model } from '../../snapshot/model';
import { MINUTE, SECOND } from '../../text/time';
import type { ScheduleContext } from '../schedule-context';
import { Records } from '../storage/records';

/** A unit may have recovered during a longer gap in the rounds. */
const ROUNDS_KEPT = 6;
const SHORTEST_KEEP = 10 * MINUTE;

const sightingsSchema = z.object({ uuid: z.string(), times: z.record(z.string(), z.string()), until: z.number() });

/** Only a model with something unwell has one. */
export type Sightings = z.infer<typeof sightingsSchema>;

const FIRST_SEEN = 'first-seen';

const stored = new Records(sightingsSchema, ({ until }) => until);

const keyOf = (uuid: string): Key => ({ partition: FIRST_SEEN, sort: uuid });

/** A report can do without them, so a store that fails gives none. */
export async function firstSeenIn(store: Store, { uuid }: Model): Promise<Sightings['times'] | undefined> {
  const sightings = await HopError.caught(stored.get(store, keyOf(uuid)));
  return sightings instanceof HopError ? undefined : sightings?.times;
}

/** By model UUID, in one request, which may also give other models'. */
export async function sightingsOfAny(store: Store, [first, second]: readonly Model[]): Promise<Map<string, Sightings>> {
  const all = await stored.list(store, FIRST_SEEN, first && !second ? { prefix: first.uuid } : {});
  return new Map(all.map((each) => [each.uuid, each]));
}

/** Writes only what has changed, or is halfway to its expiry. */
export async function saveSightings(
  { store, clock, settings }: ScheduleContext,
  { uuid }: Model,
  times: Sightings['times'],
  before?: Sightings,
): Promise<void> {
  const keep = Math.max(ROUNDS_KEPT * settings.timing.watchSeconds * SECOND, SHORTEST_KEEP);
  const until = clock.now() + keep;
  if (Object.keys(times).length === 0) {
    if (before) await store.delete(keyOf(uuid));
  } else if (!before || !isDeepStrictEqual(before.times, times) || Math.abs(until - before.until) >= keep / 2) {
    await stored.put(store, keyOf(uuid), { uuid, times, until });
  }
}
