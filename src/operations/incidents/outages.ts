// Silence must not mean that all is well, so a failure to look is an alarm of its own.
import type { Severity } from '../../diagnosis/finding';
import { groupBy } from '../../snapshot/collections';
import { matchesModel } from '../../snapshot/model-pattern';
import type { Alarm } from '../surveys/alarms';
import { failureHiding, failuresFor, type ListFailure } from '../surveys/failures';
import type { SurveyResults } from '../surveys/readings';
import type { Scope } from './record';

export const outageChecks = { model: 'model-unread', pods: 'pods-unread' } as const;

export function outageAlarm(what: keyof typeof outageChecks, reason: string, severity: Severity, since: number): Alarm {
  return { check: outageChecks[what], applications: [], units: 0, sources: [], severity, summary: reason, since };
}

export interface Outage extends Scope {
  readonly outage: string;
  readonly alarm: Alarm;
}

const nameOf = ({ controller }: Pick<ListFailure, 'controller'>): string => controller ?? 'a proxy';

/** Critical where no model of a controller could be read. */
function ofModels(results: SurveyResults, now: number): Outage[] {
  const { readings } = results;
  const readable = new Set(readings.flatMap(({ model, reading }) => ('look' in reading ? [model.controller] : [])));
  return readings.flatMap(({ model, reading }) => {
    if ('failure' in reading) {
      const severity = readable.has(model.controller) ? 'warning' : 'critical';
      const outage = nameOf(failureHiding(model, results) ?? model);
      return [{ model, outage, alarm: outageAlarm('model', reading.failure, severity, now) }];
    }
    const { partial } = reading;
    return partial === undefined
      ? []
      : [{ model, outage: 'a cluster', alarm: outageAlarm('pods', partial, 'warning', now) }];
  });
}

/** A controller that may hold models of the pattern, but is not known to; or a name that no longer fits any model. */
function ofPattern(pattern: string, results: SurveyResults, known: readonly Outage[], now: number): Outage[] {
  const failures = failuresFor([pattern], results);
  const warn = (outage: string, reason: string): Outage => ({
    pattern,
    outage,
    alarm: { ...outageAlarm('model', reason, 'warning', now), subjects: [`outage:${outage}`] },
  });
  if (failures.length === 0) {
    const isMissing = !pattern.includes('*') && !results.readings.some(({ model }) => matchesModel([pattern], model));
    return isMissing ? [warn(pattern, `No controller lists ${pattern}.`)] : [];
  }
  const told = new Set(known.flatMap(({ model, outage }) => (model && matchesModel([pattern], model) ? [outage] : [])));
  return [...groupBy(failures, nameOf)].flatMap(([outage, [{ reason }]]) =>
    told.has(outage) ? [] : [warn(outage, reason)],
  );
}

export function outagesOf(patterns: readonly string[], results: SurveyResults, now: number): Outage[] {
  const known = ofModels(results, now);
  return [...known, ...patterns.flatMap((pattern) => ofPattern(pattern, results, known, now))];
}
