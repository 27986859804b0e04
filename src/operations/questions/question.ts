import * as z from 'zod';
import type { Watch } from '../watches/record';
import { plannedChangeSchema } from '../../safety/planned-change';

/** What can be asked about one model, as a button carries it. */
export const questionSchema = z.discriminatedUnion('do', [
  z.object({ do: z.enum(['show', 'logs']), name: z.string().min(1).max(1000) }),
  z.object({
    do: z.literal('changes'),
    span: z.number().positive().max(1e13).optional(),
    /** When an incident began, to look back from there. */
    since: z.number().nonnegative().max(1e13).optional(),
  }),
  plannedChangeSchema.extend({ do: z.literal('safe') }),
]);

export type Question = z.infer<typeof questionSchema>;

/** What a person wanted of a model whose name was unclear. */
export type Intent = 'check' | 'history' | { do: 'watch'; mention?: Watch['mention'] } | Question;
