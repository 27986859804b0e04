import * as z from 'zod';
import { stateSchema } from './status';

/** One entry of a unit's status history. A failed hook is an `agent` entry whose value is `error`. */
export const pastStateSchema = stateSchema.extend({ of: z.enum(['workload', 'agent']).optional() });

export const historySchema = z.object({
  /** Oldest first, as Juju dates them. */
  states: z.array(pastStateSchema),
  /** Juju gave as many entries as it was asked for, so there may be earlier ones. */
  isCut: z.boolean().optional(),
  /** Why some may be missing. */
  gap: z.string().optional(),
});

export type PastState = z.infer<typeof pastStateSchema>;
export type History = z.infer<typeof historySchema>;
