import * as z from 'zod';
import { doubtSchema } from '../../diagnosis/doubt';
import { compareSeverity, severities, type Severity } from '../../diagnosis/finding';
import type { Group } from '../../snapshot/collections';
import { modelSchema } from '../../snapshot/model';
import { lastTimeSchema } from '../incidents/accounts';
import { hasEnded, incidentStates, isUnder, timeDown, type Incident } from '../incidents/record';
import { shownFindingSchema } from '../reports/report';
import type { People } from '../settings';
import { faultSchema, faultsOf, type Fault } from '../surveys/shared-faults';

const MAX_FAULTS = 10;
const MODELS_NAMED = 5;

/** All that an alert's message shows, kept so that a press of Acknowledge can draw it again. */
export const alertViewSchema = z.object({
  /** One finding; many that came at once; or a failure to look. */
  kind: z.enum(['finding', 'storm', 'outage']),
  /** `unwatched` is no longer watched in its channel. */
  state: z.enum(incidentStates),
  severity: z.enum(severities),
  summary: z.string(),
  cause: z.string().optional(),
  doubt: doubtSchema,
  holdsUp: z.string().optional(),
  finding: shownFindingSchema.optional(),
  /** Beside `finding`: whether its model's logs may be shown, and the last incident like it. */
  logs: z.boolean().optional(),
  lastTime: lastTimeSchema.optional(),
  /** How its units are, while its finding is gone and they are not well. */
  lingering: z.string().optional(),
  /** The first few of `faultCount`, and of `modelCount`. */
  faults: z.array(faultSchema),
  faultCount: z.number(),
  models: z.array(modelSchema),
  modelCount: z.number(),
  problems: z.number(),
  since: z.number(),
  /** When it ended or, until then, when it was drawn. */
  at: z.number(),
  /** The longest that any of its incidents has been down. */
  downMs: z.number(),
  flapping: z.boolean(),
  mention: z.object({ users: z.array(z.string()), groups: z.array(z.string()) }),
});

export type AlertView = z.infer<typeof alertViewSchema>;

/** Whom a watch mentions, for the incidents under its pattern. */
export interface MentionRule {
  readonly pattern: string;
  readonly mention?: People & { readonly severity: Severity };
}

export function whomToMention(incidents: readonly Incident[], rules: readonly MentionRule[]): AlertView['mention'] {
  const called = rules.flatMap(({ pattern, mention }) => {
    const calls = (incident: Incident): boolean =>
      mention !== undefined &&
      compareSeverity(incident.alarm.severity, mention.severity) <= 0 &&
      isUnder([pattern], incident);
    return mention && incidents.some(calls) ? [mention] : [];
  });
  const all = (key: keyof People): string[] => [...new Set(called.flatMap((people) => people[key]))];
  return { users: all('users'), groups: all('groups') };
}

export function faultsAmong(incidents: readonly Incident[]): Fault[] {
  return faultsOf(incidents.flatMap(({ model, alarm }) => (model ? [{ model, alarm }] : [])));
}

/** It is about the members that are open or, if none is, those that are quiet, or else all of them. */
export function alertViewOf(
  kind: AlertView['kind'],
  members: Group<Incident>,
  rules: readonly MentionRule[],
  now: number,
): AlertView {
  const open = members.filter(({ state }) => state === 'open');
  const [first, ...rest] = open.length > 0 ? open : members.filter((incident) => !hasEnded(incident));
  const about: Group<Incident> = first ? [first, ...rest] : members;
  const worst = about.reduce((a, b) => (compareSeverity(b.alarm.severity, a.alarm.severity) < 0 ? b : a));
  const faults = faultsAmong(about);
  const leading = faults.flatMap(({ models }) => models.slice(0, 1));
  const models = new Map([...leading, ...about.flatMap(({ model }) => model ?? [])].map((each) => [each.uuid, each]));
  const { severity, summary, cause, doubt, holdsUp } = worst.alarm;
  return {
    kind,
    state: about.some(({ state }) => state === 'cleared') ? 'cleared' : worst.state,
    severity,
    summary,
    cause,
    doubt,
    holdsUp,
    lingering: kind === 'finding' ? worst.lingering?.state : undefined,
    faults: kind === 'storm' ? faults.slice(0, MAX_FAULTS) : [],
    faultCount: faults.length,
    models: [...models.values()].slice(0, MODELS_NAMED),
    modelCount: models.size,
    problems: about.length,
    since: members.reduce((earliest, { alarm }) => Math.min(earliest, alarm.since), now),
    at: members.reduce((latest, { endedAt = now }) => Math.max(latest, endedAt), 0),
    downMs: members.reduce((longest, incident) => Math.max(longest, timeDown(incident, now)), 0),
    flapping: open.some(({ flappingUntil }) => flappingUntil !== undefined),
    mention: whomToMention(open, rules),
  };
}
