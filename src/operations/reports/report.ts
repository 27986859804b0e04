import * as z from 'zod';
import { doubtOf, doubtSchema } from '../../diagnosis/doubt';
import { isAlarm, severities, verdicts, type Finding, type NotChecked } from '../../diagnosis/finding';
import { remedyRequestSchema } from '../../diagnosis/remedy-request';
import { groupBy } from '../../snapshot/collections';
import { fullName, modelSchema, type Model } from '../../snapshot/model';
import { shorten } from '../../text/wording';
import type { Examination } from '../../collect/examine';
import { gapsOf, looksCut, notCheckedThatMatters, unreachedSources } from './gaps';
import { unsaidOf } from './unsaid';

const MAX_FINDINGS = 25;
const MAX_GAPS = 3;
const MAX_TRAIL = 4;
const MAX_TEXT = 500;

/** How much of a finding is shown: the lengths of a text and of a command, and the numbers of the rest. */
type Limits = Readonly<Record<'text' | 'command' | 'advice' | 'commands' | 'evidence', number>>;

const IN_A_MESSAGE: Limits = { text: 700, command: MAX_TEXT, advice: 4, commands: 8, evidence: 3 };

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
  doubt: doubtSchema,
  trail: z.array(z.string()).optional(),
  avoid: z.string().optional(),
  /** Empty where the text above names them. */
  units: z.string(),
  machines: z.string().optional(),
  /** The other applications that suffer from it. */
  affects: z.string(),
  evidence: z.array(z.string()),
  moreEvidence: z.number().optional(),
  moreAdvice: z.number().optional(),
  advice: z.array(
    z.object({
      title: z.string(),
      commands: z.array(z.string()),
      moreCommands: z.number(),
      button: z
        .object({ label: z.string(), request: remedyRequestSchema, premature: z.boolean().optional() })
        .optional(),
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
export interface VisibleFindings {
  readonly findings: readonly Finding[];
  readonly snoozed: number;
  readonly ignored: number;
}

const brief = (text: string): string => shorten(text, MAX_TEXT);

export function showFinding(finding: Finding, limits: Limits): ShownFinding {
  const { impact, trail, units, machines, affects, evidence } = unsaidOf(finding);
  const cut = (text: string): string => shorten(text, limits.text);
  return {
    id: finding.id,
    check: finding.check,
    severity: finding.severity,
    application: finding.applications[0] ?? '',
    part:
      finding.subjects.find(({ kind }) => kind === 'application' || kind === 'machine')?.name ??
      finding.applications[0],
    logOf: finding.lookups.find((lookup) => lookup.kind === 'unit-log')?.unit,
    summary: cut(finding.summary),
    impact: cut(impact),
    cause: cut(finding.cause),
    doubt: doubtOf(finding),
    // The last steps are nearest to the cause.
    trail: trail.slice(-MAX_TRAIL).map(cut),
    avoid: finding.avoid && cut(finding.avoid),
    units: cut(units),
    machines: cut(machines),
    affects: cut(affects),
    evidence: evidence.slice(0, limits.evidence).map(cut),
    moreEvidence: Math.max(0, evidence.length - limits.evidence),
    moreAdvice: Math.max(0, finding.advice.length - limits.advice),
    advice: finding.advice.slice(0, limits.advice).map(({ title, commands, button }) => {
      // A command that is cut short could still run, and do something else.
      const whole = commands.filter((command) => command.length <= limits.command).slice(0, limits.commands);
      return { title: cut(title), commands: whole, moreCommands: commands.length - whole.length, button };
    }),
  };
}

function byReason(notChecked: readonly NotChecked[]): Report['notChecked'] {
  return [...groupBy(notChecked, ({ reason }) => reason)].map(([reason, alike]) => ({
    reason: brief(reason),
    checks: alike.map(({ check }) => check),
  }));
}

export function toReport(
  { snapshot, diagnosis }: Examination,
  visible: VisibleFindings,
  model?: Model,
  from = 0,
): Report {
  const { findings, snoozed, ignored } = visible;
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
    findings: findings.slice(from, from + MAX_FINDINGS).map((finding) => showFinding(finding, IN_A_MESSAGE)),
    notChecked: byReason(notCheckedThatMatters({ snapshot, diagnosis })).slice(0, MAX_GAPS),
    gaps: [...gapsOf({ snapshot, diagnosis }), ...unreachedSources({ snapshot, diagnosis })]
      .slice(0, MAX_GAPS)
      .map(brief),
    cut: looksCut(snapshot),
    partial: snapshot.clusterFailure !== undefined,
    snoozed,
    ignored,
  };
}
