import * as z from 'zod';
import type { Conversion } from './conversion';

/** Version 0.1 listed all that it found as `CHECK#APPLICATION`. */
const oldTraceSchema = z.string().transform((key) => {
  const [check, application = ''] = key.split('#');
  return { check, applications: application === '' ? [] : [application] };
});

const oldLookSchema = z
  .looseObject({ present: z.array(oldTraceSchema).optional() })
  .transform(({ present, ...look }) => ({ others: present, snoozed: [], remarks: [], unwell: [], ...look }));

/** Version 0.1 gave no verdict, so none of its models is known to be healthy. */
const oldReadingSchema = z.union([
  z.looseObject({ look: oldLookSchema, verdict: z.string().default('partial') }),
  z.object({ failure: z.string() }),
]);

const oldBatchSchema = z.object({ batch: z.array(z.tuple([z.string(), oldReadingSchema])) });

/** Version 0.1 gave each reading an item of its own. */
export const convertReadings: Conversion = ({ key, value }) =>
  oldBatchSchema.safeParse(value).data ?? oldBatchSchema.safeParse({ batch: [[key.sort, value]] }).data;

/** It does not say which controllers listed their models, so a proxy that failed may hide any. */
export const convertSurvey: Conversion = ({ value }) =>
  z.looseObject({ answered: z.array(z.string()).default([]) }).safeParse(value).data;

const oldReportSchema = z.looseObject({
  /** Only a report with alarms was stored. */
  verdict: z.string().default('problems'),
  findings: z.array(z.looseObject({ id: z.string().default('') })),
  gaps: z.array(z.string()).default([]),
  cut: z.boolean().default(false),
});

export const convertReport: Conversion = ({ value }) => oldReportSchema.safeParse(value).data;
