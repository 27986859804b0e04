import { createHash } from 'node:crypto';
import * as z from 'zod';
import { markOf, markSchema, type Mark } from '../../diagnosis/change';
import { compareSeverity, type Finding } from '../../diagnosis/finding';
import type { Key } from '../../ports/store';
import { sortedNames, type Group } from '../../snapshot/collections';
import { modelSchema, type Model } from '../../snapshot/model';
import type { Snapshot } from '../../snapshot/snapshot';
import { DAY } from '../../text/time';
import { findingRefSchema, type FindingRef } from '../reports/finding-ref';
import type { ScheduleContext } from '../schedule-context';
import { Records } from '../storage/records';

const termsSchema = z.object({
  model: modelSchema,
  by: z.string(),
  at: z.number(),
  /** Absent for "until it changes". */
  until: z.number().optional(),
});

const snoozeSchema = z.object({
  ...termsSchema.shape,
  ...findingRefSchema.shape,
  /** The finding as it was when it was snoozed. */
  mark: markSchema,
  digest: z.string(),
  /**
   * Until a look has found its finding, which may be under any of these checks. Meanwhile it has an empty `id`, and its
   * `digest` covers only the units of its `application`.
   */
  unmatched: z.object({ checks: z.array(z.string()) }).optional(),
});

export type Snooze = z.infer<typeof snoozeSchema>;

export const SNOOZES = 'snoozes';

export const snoozes = new Records(snoozeSchema, ({ at, until }) => until ?? at + 365 * DAY);

export function snoozeKey(uuid: string, { check, application, id }: FindingRef): Key {
  return { partition: SNOOZES, sort: [uuid, check, application, ...(id === '' ? [] : [id])].join('#') };
}

/** One request, which may also give other models' snoozes. */
export function snoozesOnAny(
  { store }: ScheduleContext,
  [first, second]: readonly Pick<Model, 'uuid'>[],
): Promise<Snooze[]> {
  return snoozes.list(store, SNOOZES, first && !second ? { prefix: `${first.uuid}#` } : {});
}

export function digestOf(names: readonly string[]): string {
  return createHash('sha256').update(names.join()).digest('hex').slice(0, 16);
}

/** Measures the findings that continue one another together. The digest tells when other units have it, though no more. */
export function measure(findings: Group<Finding>, snapshot: Snapshot): { mark: Mark; digest: string } {
  const worst = findings.reduce((a, b) => (compareSeverity(b.severity, a.severity) < 0 ? b : a));
  const all = (key: 'applications' | 'units' | 'machines'): string[] =>
    sortedNames(findings.flatMap((each) => each[key]));
  const subjects = findings.flatMap((finding) => finding.subjects);
  const mark = markOf({ ...worst, subjects, applications: all('applications'), units: all('units') }, snapshot);
  return { mark, digest: digestOf([...all('units'), ...all('machines')]) };
}

export function newSnooze(
  { model, by, at, until }: z.infer<typeof termsSchema>,
  findings: Group<Finding>,
  snapshot: Snapshot,
): Snooze {
  const [{ check, id, applications }] = findings;
  return { model, by, at, until, check, id, application: applications[0] ?? '', ...measure(findings, snapshot) };
}
