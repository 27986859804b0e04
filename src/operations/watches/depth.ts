import * as z from 'zod';
import type { Model } from '../../snapshot/model';
import { HOUR } from '../../text/time';
import type { Bot } from '../bot';
import { incidents, INCIDENTS } from '../incidents/record';
import { Records } from '../storage/records';

const DEEP_KEY = { partition: 'watch-round', sort: 'deep' };

const deepRounds = new Records(z.object({ survey: z.string(), at: z.number() }));

/**
 * Which models a round reads the log and certificates of: all of them once an hour, and otherwise those with an
 * incident, which a look that did not read them could take for cleared.
 */
export async function deepModelsOf({ store, clock }: Bot, survey: string): Promise<(model: Model) => boolean> {
  const [last, known] = await Promise.all([deepRounds.get(store, DEEP_KEY), incidents.list(store, INCIDENTS)]);
  if (last?.survey === survey) return () => true;
  if (!last || Math.abs(clock.now() - last.at) >= HOUR) {
    await deepRounds.put(store, DEEP_KEY, { survey, at: clock.now() });
    return () => true;
  }
  const ailing = new Set(known.map(({ model }) => model?.uuid));
  return ({ uuid }) => ailing.has(uuid);
}
