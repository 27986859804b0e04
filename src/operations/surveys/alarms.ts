import * as z from 'zod';
import { markOf, markSchema, traceOf, traceSchema } from '../../diagnosis/change';
import { isAlarm, type Finding } from '../../diagnosis/finding';
import { sourcesInReach } from '../../diagnosis/reach';
import { shorten } from '../../text/wording';
import type { Examination } from '../../collect/examine';

const MAX_SUMMARY = 160;
const MAX_CAUSE = 300;

/** Keeps a look within one stored item. The rest are among its `others`, so they are never called fixed. */
const MAX_ALARMS = 300;

/** An alarm, as digests, watches and maintenance windows remember it. A failure to look has no `id`, `variety` or `cause`. */
export const alarmSchema = markSchema.extend({
  id: z.string().optional(),
  variety: z.string().optional(),
  summary: z.string(),
  cause: z.string().optional(),
  since: z.number(),
});

export type Alarm = z.infer<typeof alarmSchema>;

export const lookSchema = z.object({
  alarms: z.array(alarmSchema),
  others: z.array(traceSchema),
  sources: z.array(z.string()),
});

/** `shown` are the findings that no snooze or ignore rule hides. */
export function toLook(
  { snapshot, diagnosis }: Examination,
  shown: readonly Finding[],
  now: number,
): z.infer<typeof lookSchema> {
  const listed = new Set<unknown>(shown.filter(isAlarm).slice(0, MAX_ALARMS));
  const alarms = shown
    .filter((finding) => listed.has(finding))
    .map((finding) => ({
      ...markOf(finding, snapshot),
      id: finding.id,
      variety: finding.variety,
      summary: shorten(finding.summary, MAX_SUMMARY),
      cause: shorten(finding.cause, MAX_CAUSE),
      since: now,
    }));
  const everything = diagnosis.findings.flatMap((finding) => [finding, ...finding.effects]);
  const others = everything.filter((each) => !listed.has(each)).map(traceOf);
  return { alarms, others, sources: sourcesInReach(snapshot) };
}
