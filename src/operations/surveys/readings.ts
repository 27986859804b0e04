import * as z from 'zod';
import { verdicts } from '../../diagnosis/finding';
import type { Key, Store } from '../../ports/store';
import type { Model } from '../../snapshot/model';
import { expiringSchema } from '../digests/certificates';
import { riskSchema } from '../digests/risks';
import { lookSchema } from './alarms';
import type { ListOutcome } from './failures';
import { Records } from '../storage/records';

const readingSchema = z.union([
  z.object({
    look: lookSchema,
    verdict: z.enum(verdicts),
    snoozed: z.number(),
    ignored: z.number(),
    /** Why its cluster was not read. */
    partial: z.string().optional(),
    expiring: z.array(expiringSchema).optional(),
    risks: z.array(riskSchema).optional(),
  }),
  z.object({ failure: z.string() }),
]);

/** What one look at a model found, or why there was none. */
export type SurveyReading = z.infer<typeof readingSchema>;

export interface ModelReading {
  readonly model: Model;
  readonly reading: SurveyReading;
}

export interface SurveyResults extends ListOutcome {
  readonly readings: readonly ModelReading[];
  /** For a round: the patterns all of whose models it covers. */
  readonly watched?: readonly string[];
}

/** One job's readings share an item, which is filed under the first of their models. */
const batchSchema = z.object({ batch: z.array(z.tuple([z.string(), readingSchema])) });

export type Batch = z.infer<typeof batchSchema>['batch'];

const batchKey = (survey: string, uuid: string): Key => ({ partition: `readings#${survey}`, sort: uuid });

const batches = new Records(batchSchema);

export async function batchFrom(store: Store, survey: string, { uuid }: Model): Promise<Batch | undefined> {
  return (await batches.get(store, batchKey(survey, uuid)))?.batch;
}

export async function saveBatch(store: Store, survey: string, batch: Batch, expiresAt: number): Promise<void> {
  if (batch[0]) await store.put(batchKey(survey, batch[0][0]), { batch }, { expiresAt });
}

/** By model UUID. */
export async function readingsOf(store: Store, survey: string): Promise<Map<string, SurveyReading>> {
  const stored = await batches.list(store, batchKey(survey, '').partition);
  return new Map(stored.flatMap(({ batch }) => batch));
}
