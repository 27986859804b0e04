import * as z from 'zod';
import { isAlarm, severities, verdicts, type Finding, type NotChecked } from '../../diagnosis/finding';
import { remedyRequestSchema } from '../../remedies/plan';
import { groupBy } from '../../snapshot/collections';
import { fullName, modelSchema, type Model } from '../../snapshot/model';
import { shorten } from '../../text/wording';
import type { Examination } from '../../collect/examine';
import { gapsOf, looksCut } from './gaps';
import { unsaidOf } from './unsaid';

const MAX_FINDINGS = 25;
const MAX_ADVICE = 4;
const MAX_COMMANDS = 8;
const MAX_EVIDENCE = 3;
const MAX_GAPS = 3;
const MAX_TEXT = 500;

export const shownFindingSchema = z.object({
  id: z.string(),
  check: z.string(),
  severity: z.enum(severities),
  /** With `check`, finds the finding again in a later diagnosis. Empty for a fault of the whole model. */
  application: z.string(),
  /** The application or machine to show for it, and the unit whose log tells most. */
  part: z.string().optional(),
  logOf: z.string().optional(),
  summary: z.string(),
  impact: z.string(),
  cause: z.string(),
  avoid: z.string().optional(),
  /** Empty where the text above names them. */
  units: z.string(),
  /** The other applications that suffer from it. */
  affects: z.string(),
  evidence: z.array(z.string()),
  advice: z.array(
    z.object({
      title: z.string(),
      commands: z.array(z.string()),
      moreCommands: z.number(),
      button: z.object({ label: z.string(), request: remedyRequestSchema }).optional(),
    }),
  ),
});

/** A diagnosis cut down to what one message shows, and small enough to store. */
export const reportSchema = z.object({
  /** Absent for a paste, which gets no buttons. */
  model: modelSchema.optional(),
  name: z.string().optional(),
  version: z.string().optional(),
  verdict: z.enum(verdicts),
  applications: z.number(),
  units: z.number(),
  alarms: z.number(),
  worst: z.enum(severities).optional(),
  /** `findings` starts at this place in the `total` that are not hidden. */
  from: z.number(),
  total: z.number(),
  findings: z.array(shownFindingSchema),
  notChecked: z.array(z.object({ checks: z.array(z.string()), reason: z.string() })),
  /** What else the diagnosis lacks. */
  gaps: z.array(z.string()),
  cut: z.boolean(),
  /** The cluster of a Kubernetes model could not be read. */
  partial: z.boolean(),
  snoozed: z.number(),
  ignored: z.number(),
});

export type Report = z.infer<typeof reportSchema>;
export type ShownFinding = z.infer<typeof shownFindingSchema>;

/** The findings that a report shows, and counts of those that it hides. */
export interface Sifted {
  readonly findings: readonly Finding[];
  readonly snoozed: number;
  readonly ignored: number;
}

const brief = (text: string): string => shorten(text, MAX_TEXT);

function showFinding(finding: Finding): ShownFinding {
  const { units, affects, evidence } = unsaidOf(finding);
  return {
    id: finding.id,
    check: finding.check,
    severity: finding.severity,
    application: finding.applications[0] ?? '',
    part:
      finding.subjects.find(({ kind }) => kind === 'application' || kind === 'machine')?.name ??
      finding.applications[0],
    logOf: finding.lookups.find((lookup) => lookup.kind === 'unit-log')?.unit,
    summary: brief(finding.summary),
    impact: brief(finding.impact),
    cause: brief(finding.cause),
    avoid: finding.avoid && brief(finding.avoid),
    units: brief(units),
    affects: brief(affects),
    evidence: evidence.slice(0, MAX_EVIDENCE).map(brief),
    advice: finding.advice.slice(0, MAX_ADVICE).map(({ title, commands, button }) => {
      // A command that is cut short could still run, and do something else.
      const whole = commands.filter((command) => command.length <= MAX_TEXT).slice(0, MAX_COMMANDS);
      return { title: brief(title), commands: whole, moreCommands: commands.length - whole.length, button };
    }),
  };
}

function byReason(notChecked: readonly NotChecked[]): Report['notChecked'] {
  return [...groupBy(notChecked, ({ reason }) => reason)].map(([reason, alike]) => ({
    reason: brief(reason),
    checks: alike.map(({ check }) => check),
  }));
}

export function toReport({ snapshot, diagnosis }: Examination, sifted: Sifted, model?: Model, from = 0): Report {
  const { findings, snoozed, ignored } = sifted;
  const { applications } = snapshot.status;
  const name = fullName(snapshot.model);
  const version = snapshot.status.model.version;
  return {
    model,
    name: name && brief(name),
    version: version && shorten(version, 30),
    verdict: diagnosis.verdict,
    applications: applications.length,
    units: applications.reduce((sum, { units }) => sum + units.length, 0),
    alarms: findings.filter(isAlarm).length,
    worst: findings[0]?.severity,
    from,
    total: findings.length,
    findings: findings.slice(from, from + MAX_FINDINGS).map(showFinding),
    notChecked: byReason(diagnosis.notChecked),
    gaps: gapsOf({ snapshot, diagnosis }).slice(0, MAX_GAPS).map(brief),
    cut: looksCut(snapshot),
    partial: snapshot.clusterFailure !== undefined,
    snoozed,
    ignored,
  };
}
