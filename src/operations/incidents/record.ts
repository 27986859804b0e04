import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { markSchema } from '../../diagnosis/change';
import { doubtSchema } from '../../diagnosis/doubt';
import type { Key } from '../../ports/store';
import { modelSchema } from '../../snapshot/model';
import { matchesModel } from '../../snapshot/model-pattern';
import { Records } from '../storage/records';
import { alarmSchema, type Alarm } from '../surveys/alarms';

const scopeSchema = z.object({
  model: modelSchema.optional(),
  /** In place of a model, where no model of a watched pattern is known. */
  pattern: z.string().optional(),
  /** For a failure to look: what failed, such as a controller. The incidents of one outage share one alert. */
  outage: z.string().optional(),
});

/** `quiet` is snoozed, ignored, in maintenance, explained by another finding or no more than a remark. */
export const incidentStates = ['open', 'quiet', 'cleared', 'vanished', 'unwatched'] as const;

const eventSchema = z.object({
  at: z.number(),
  what: z.enum([...incidentStates, 'began', 'back', 'worse', 'changed', 'moved']),
  /** The alarm as it then was or, for `moved`, the model's new name. */
  summary: z.string().optional(),
  cause: z.string().optional(),
  doubt: doubtSchema,
});

export const incidentSchema = scopeSchema.extend({
  id: z.string(),
  /** As it was at its last change, but with the time when the incident began. */
  alarm: alarmSchema,
  /** When `alarm` was last brought up to date. */
  wordedAt: z.number().optional(),
  /** Its finding's check, id and sole application when it began. The finding's own change as it spreads. */
  began: z.object({ check: z.string(), finding: z.string().optional(), application: z.string().optional() }),
  state: z.enum(incidentStates),
  endedAt: z.number().optional(),
  /** It has been seen often enough to be worth an alert. */
  lasting: z.boolean(),
  /** How long the fault was there before its last absence, and since when it has been there again. */
  downMs: z.number(),
  downSince: z.number().optional(),
  /** How many times it has gone and come back, and until when that makes it flapping. */
  returns: z.number(),
  flappingUntil: z.number().optional(),
  /** How many looks in a row have not found it, while it flaps. */
  misses: z.number(),
  /** While its finding is gone but its units are not well. */
  lingering: z.object({ since: z.number(), state: z.string().optional() }).optional(),
  /** The last look had news of it that rests on a lost agent, which counts only if the next look agrees. */
  doubted: z.boolean().optional(),
  worsenings: z.number(),
  /** What it was before it got better. For a while, going back to that is not worse. */
  peak: z.object({ mark: markSchema, until: z.number() }).optional(),
  /** How often it has taken a cause or a unit that it had not had, and the checks and units that it has had. */
  shifts: z.number(),
  seen: z.array(z.string()),
  timeline: z.array(eventSchema),
  /** The survey that last changed it, so that a job that is delivered again counts no look twice. */
  survey: z.string(),
});

/** One fault of a watched model over time, whichever channels hear of it. */
export type Incident = z.infer<typeof incidentSchema>;
export type IncidentEvent = z.infer<typeof eventSchema>;
export type Scope = z.infer<typeof scopeSchema>;

export const INCIDENTS = 'incidents';

export const incidents = new Records(incidentSchema);

export const incidentKey = ({ id }: Pick<Incident, 'id'>): Key => ({ partition: INCIDENTS, sort: id });

export function newIncident(scope: Scope, alarm: Alarm, survey: string): Incident {
  const { check, id: finding, applications, since, summary, cause, doubt } = alarm;
  return {
    ...scope,
    id: randomBytes(8).toString('hex'),
    alarm,
    began: { check, finding, application: applications.length === 1 ? applications[0] : undefined },
    state: 'open',
    lasting: false,
    ...{ downMs: 0, downSince: since, returns: 0, misses: 0, worsenings: 0, shifts: 0, seen: [] },
    timeline: [{ at: since, what: 'began', summary, cause, doubt }],
    survey,
  };
}

/** Of an incident, or of the alert that shows it. */
export function hasEnded({ state }: Pick<Incident, 'state'>): boolean {
  return state !== 'open' && state !== 'quiet';
}

/** How long its fault has been there, leaving out the times between its returns. */
export function timeDown({ downMs, downSince }: Incident, now: number): number {
  return downMs + Math.max(now - (downSince ?? now), 0);
}

export function isUnder(patterns: readonly string[], { model, pattern }: Scope): boolean {
  return model ? matchesModel(patterns, model) : patterns.some((each) => each === pattern);
}
