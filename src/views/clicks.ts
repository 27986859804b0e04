import * as z from 'zod';
import { remedyRequestSchema } from '../diagnosis/remedy-request';
import { questionSchema } from '../operations/questions/question';
import { findingRefSchema } from '../operations/reports/finding-ref';
import { mentionSchema } from '../operations/watches/record';

/** As many UUIDs as a button's value has room for. */
export const MAX_WINDOWS_AT_ONCE = 30;

const model = z.string().min(1).max(100);
/** Where in a list to go on. */
const from = z.int().nonnegative();
const finding = findingRefSchema.extend({ model });

/** What a button asks for. Anyone can forge one, so it grants nothing: each click is authorised afresh. */
const clickSchema = z.union([
  z.object({ do: z.literal('check'), model, from: from.optional() }),
  z.object({ do: z.literal('watch'), model, mention: mentionSchema.optional() }),
  z.object({ do: z.literal('history'), model: model.optional(), from: from.optional() }),
  z.object({ do: z.literal('models'), patterns: z.array(z.string()).readonly(), from }),
  z.object({ do: z.literal('fleet'), survey: z.string().max(100), from }),
  z.object({ do: z.literal('end-maintenance'), window: z.string().max(100) }),
  z.object({ do: z.literal('command'), text: z.string() }),
  questionSchema.and(z.object({ model })),
  z.object({ do: z.literal('find'), pattern: z.string().min(1).max(1000) }),
  finding.extend({ do: z.enum(['evidence', 'lift']) }),
  finding.extend({ do: z.literal('snooze'), span: z.enum(['day', 'week', 'change']).optional() }),
  remedyRequestSchema.extend({ do: z.literal('propose'), model }),
  z.object({
    do: z.literal('maintain'),
    models: z.array(model).min(1).max(MAX_WINDOWS_AT_ONCE),
    reason: z.string().min(1).max(200),
  }),
  z.object({ do: z.literal('incidents'), patterns: z.array(z.string()), span: z.number().positive(), from }),
  z.object({ do: z.literal('incident'), id: z.string().max(100), model: model.optional() }),
  z.object({ do: z.literal('acknowledge'), alert: z.string().min(1).max(100) }),
  z.object({ do: z.enum(['confirm', 'approve', 'cancel', 'stop', 'progress']), plan: z.string().min(1).max(200) }),
]);

export type Click = z.infer<typeof clickSchema>;

function fieldsOf(value: string): unknown {
  try {
    return value.startsWith('{') ? JSON.parse(value) : { plan: value };
  } catch {
    return undefined;
  }
}

/** The reverse of `encodeClick`. */
export function decodeClick(action: string, value: string): Click | undefined {
  return clickSchema.safeParse(Object.assign({}, fieldsOf(value), { do: action.split('.')[0] })).data;
}
