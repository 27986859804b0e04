// How a finding has changed between two looks. Snoozes, watches, digests, maintenance and plans all ask here.
import * as z from 'zod';
import { append, type Group } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import { compareSeverity, severities, type Effect, type Severity } from './finding';
import { sourcesRead } from './reach';
import { lastingKeys, type Subject } from './subjects';

/** Enough to know a finding again. One with no `subjects`, such as an effect, is known by its applications. */
export const traceSchema = z.object({
  check: z.string(),
  applications: z.array(z.string()),
  subjects: z.array(z.string()).optional(),
});

/** What is stored of a finding, to compare it with a later look. */
export const markSchema = traceSchema.extend({
  severity: z.enum(severities),
  /** Absent where it was not measured. */
  units: z.number().optional(),
  /** What had been read, beside Juju's status, when it was found. */
  sources: z.array(z.string()),
});

export type Trace = z.infer<typeof traceSchema>;
export type Mark = z.infer<typeof markSchema>;

type Traceable = Effect & { readonly subjects?: readonly Subject[] };

export function traceOf({ check, applications, subjects }: Traceable): Trace {
  return { check, applications: [...applications], subjects: subjects && lastingKeys(subjects) };
}

export function markOf(finding: Traceable & { readonly severity: Severity }, snapshot: Snapshot): Mark {
  return {
    ...traceOf(finding),
    severity: finding.severity,
    units: finding.units.length,
    sources: sourcesRead(snapshot),
  };
}

/** A fault of the whole model is filed under the empty name. */
export function applicationsOf({ applications }: Pick<Effect, 'applications'>): readonly string[] {
  return applications.length > 0 ? applications : [''];
}

/** A machine, node or relation tells findings apart even where they take the same application down. */
function placesOf(subjects: readonly string[]): readonly string[] {
  const places = subjects.filter((key) => !key.startsWith('application:'));
  return places.length > 0 ? places : subjects;
}

/** Two traces are of one finding if one of the earlier's `keysToSeek` is among the later's `keysToFile`. */
function keysToFile(trace: Trace): string[] {
  const { check, subjects } = trace;
  return [
    ...(subjects ? placesOf(subjects) : applicationsOf(trace).map((name) => `only ${name}`)).map(
      (key) => `${check} ${key}`,
    ),
    ...applicationsOf(trace).map((name) => `${check} on ${name}`),
  ];
}

function keysToSeek(trace: Trace): string[] {
  const { check, subjects } = trace;
  const keys = subjects
    ? [...placesOf(subjects), ...applicationsOf(trace).map((name) => `only ${name}`)]
    : applicationsOf(trace).map((name) => `on ${name}`);
  return keys.map((key) => `${check} ${key}`);
}

/** Gives, for an earlier trace, those of `later` that are the same finding. */
export function indexBySameFinding<Later extends Trace>(later: readonly Later[]): (earlier: Trace) => Later[] {
  const index = new Map<string, Group<Later>>();
  for (const trace of later) for (const key of keysToFile(trace)) append(index, key, trace);
  return (earlier) => [...new Set(keysToSeek(earlier).flatMap((key) => index.get(key) ?? []))];
}

export type Movement = 'same' | 'worse' | 'better';

/** Worse if it is more severe or has more units or subjects, whatever else got better. It takes two measured marks. */
export function changeOf(earlier: Mark, now: Mark): Movement {
  if (earlier.units === undefined || now.units === undefined) return 'same';
  const growth = [
    compareSeverity(earlier.severity, now.severity),
    now.units - earlier.units,
    earlier.subjects && now.subjects ? now.subjects.length - earlier.subjects.length : 0,
  ];
  if (growth.some((amount) => amount > 0)) return 'worse';
  return growth.some((amount) => amount < 0) ? 'better' : 'same';
}

/** Whether a look with these sources in reach could have seen what the earlier one saw. */
export function couldSee(inReach: readonly string[], earlier: Pick<Mark, 'sources'>): boolean {
  return earlier.sources.every((source) => inReach.includes(source));
}

/** One look at a model. */
export interface CurrentFindings<Alarm extends Mark> {
  readonly alarms: readonly Alarm[];
  /** All else that was found: effects, remarks and what is snoozed or ignored. */
  readonly others: readonly Trace[];
  /** From `sourcesInReach`. */
  readonly sources: readonly string[];
}

export interface Comparison<Earlier, Alarm> {
  readonly fresh: Alarm[];
  /** An `alarm` keeps the sources that the earlier one had and this look lacked. */
  readonly open: { readonly alarm: Alarm; readonly earlier: Earlier; readonly change: Movement }[];
  /** A look at the same sources finds no trace of these. */
  readonly gone: Earlier[];
  /** Still there, but no longer an alarm of their own. */
  readonly hidden: Earlier[];
  /** Not found, by a look that lacked one of their sources. */
  readonly unseen: Earlier[];
}

const isUnmoved = (earlier: Mark, now: Mark): boolean => earlier.subjects?.join() === now.subjects?.join();

/** From the closest match to the loosest, so that no alarm is taken by a neighbour of the one that it continues. */
const pairings = [
  (earlier: Mark, now: Mark) => isUnmoved(earlier, now) && changeOf(earlier, now) === 'same',
  isUnmoved,
  () => true,
];

/** Pairs each earlier alarm with at most one of the look's. */
export function compare<Earlier extends Mark, Alarm extends Mark>(
  remembered: readonly Earlier[],
  look: CurrentFindings<Alarm>,
): Comparison<Earlier, Alarm> {
  const [alarmsLike, othersLike] = [indexBySameFinding(look.alarms), indexBySameFinding(look.others)];
  const unpaired = new Set(remembered);
  const pairs = new Map<Alarm, Earlier>();
  for (const fits of pairings) {
    for (const earlier of unpaired) {
      const alarm = alarmsLike(earlier).find((each) => !pairs.has(each) && fits(earlier, each));
      if (!alarm) continue;
      pairs.set(alarm, earlier);
      unpaired.delete(earlier);
    }
  }

  const changes: Comparison<Earlier, Alarm> = { fresh: [], open: [], gone: [], hidden: [], unseen: [] };
  for (const alarm of look.alarms) {
    const earlier = pairs.get(alarm);
    if (!earlier) {
      changes.fresh.push(alarm);
      continue;
    }
    const lacked = earlier.sources.filter((source) => !look.sources.includes(source));
    const sources = [...new Set([...alarm.sources, ...lacked])];
    changes.open.push({ alarm: { ...alarm, sources }, earlier, change: changeOf(earlier, alarm) });
  }
  for (const earlier of unpaired) {
    if (othersLike(earlier).length + alarmsLike(earlier).length > 0) changes.hidden.push(earlier);
    else changes[couldSee(look.sources, earlier) ? 'gone' : 'unseen'].push(earlier);
  }
  return changes;
}
