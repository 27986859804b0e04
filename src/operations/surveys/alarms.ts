import * as z from 'zod';
import { tiesOf, tiesSchema } from '../../checks/across-models/ties';
import { markOf, markSchema, traceOf, traceSchema } from '../../diagnosis/change';
import { doubtOf, doubtSchema } from '../../diagnosis/doubt';
import { isAlarm, type Effect, type Finding } from '../../diagnosis/finding';
import { sourcesInReach } from '../../diagnosis/reach';
import { modelSchema, type Model } from '../../snapshot/model';
import type { Snapshot } from '../../snapshot/snapshot';
import { machineNamed, unitNamed } from '../../snapshot/statuses';
import { shorten } from '../../text/wording';
import type { Examination } from '../../collect/examine';
import { namesIfFew, locationSchema, unwellSchema, unwellUnits } from './unwell';

const MAX_SUMMARY = 160;
const MAX_CAUSE = 300;

/** Keeps a look within one stored item. The rest are among its `others`, so they are never called fixed. */
const MAX_ALARMS = 300;

/** An alarm, as digests, watches and maintenance windows remember it. A failure to look has no `id`, `variety` or `cause`. */
export const alarmSchema = markSchema.extend({
  ...locationSchema.shape,
  id: z.string().optional(),
  variety: z.string().optional(),
  summary: z.string(),
  cause: z.string().optional(),
  doubt: doubtSchema,
  ties: tiesSchema.optional(),
  /** Its dependants in other models, as far as one reader may know of them. */
  holdsUp: z.string().optional(),
  heldUpModels: z.array(modelSchema).optional(),
  since: z.number(),
  snoozed: z.boolean().optional(),
  /** Juju has lost an agent of its units or machines, as it does of all for some seconds when a controller restarts. */
  agentLost: z.boolean().optional(),
});

export type Alarm = z.infer<typeof alarmSchema>;

/** One alarm in a list that spans models. */
export interface ModelAlarm {
  readonly model: Model;
  readonly alarm: Alarm;
}

export const lookSchema = z.object({
  alarms: z.array(alarmSchema),
  snoozed: z.array(alarmSchema),
  /** The effects of alarms, and the alarms that are ignored. */
  others: z.array(traceSchema),
  remarks: z.array(traceSchema),
  unwell: z.array(unwellSchema),
  sources: z.array(z.string()),
});

/** What one examination of a model found, small enough to store. */
export type FoundInModel = z.infer<typeof lookSchema>;

function hasLostAgent({ units, machines }: Finding, snapshot: Snapshot): boolean {
  return (
    units.some((unit) => unitNamed(snapshot, unit)?.agent.value === 'lost') ||
    machines.some((id) => machineNamed(snapshot, id)?.agent.value === 'down')
  );
}

function alarmOf(finding: Finding, snapshot: Snapshot, now: number): Alarm {
  return {
    ...markOf(finding, snapshot),
    unitNames: namesIfFew(finding.units),
    id: finding.id,
    variety: finding.variety,
    summary: shorten(finding.summary, MAX_SUMMARY),
    cause: shorten(finding.cause, MAX_CAUSE),
    doubt: doubtOf(finding),
    ties: tiesOf(snapshot, finding),
    since: finding.since === undefined ? now : Math.min(Date.parse(finding.since), now),
    agentLost: hasLostAgent(finding, snapshot) || undefined,
  };
}

const withEffects = (findings: readonly Finding[]): Effect[] => findings.flatMap((each) => [each, ...each.effects]);

/** `shown` are the findings that no snooze or ignore rule hides. */
export function toLook(
  examination: Examination,
  { shown, snoozed }: Record<'shown' | 'snoozed', readonly Finding[]>,
  now: number,
): FoundInModel {
  const {
    snapshot,
    diagnosis: { findings },
  } = examination;
  const open = shown.filter(isAlarm).slice(0, MAX_ALARMS);
  const quiet = snoozed.filter(isAlarm).slice(0, MAX_ALARMS - open.length);
  const listed = new Set<Effect>([...open, ...quiet]);
  const alarming = withEffects(findings.filter(isAlarm));
  return {
    alarms: open.map((finding) => alarmOf(finding, snapshot, now)),
    snoozed: quiet.map((finding) => ({ ...alarmOf(finding, snapshot, now), snoozed: true })),
    others: alarming.filter((each) => !listed.has(each)).map(traceOf),
    remarks: withEffects(findings.filter((finding) => !isAlarm(finding))).map(traceOf),
    unwell: unwellUnits(examination, new Set(alarming.flatMap(({ units }) => units))),
    sources: sourcesInReach(snapshot),
  };
}
