import { checks } from '../../checks';
import { stepText, type Finding } from '../../diagnosis/finding';
import type { Examination } from '../../collect/examine';
import type { JsonOf, reportSchema } from './schemas';

export const SCHEMA_VERSION = 1;

type JsonReport = JsonOf<typeof reportSchema>;

export function findingJson(finding: Finding): JsonReport['findings'][number] {
  const { check, severity, applications, units, machines, summary, impact, cause, avoid, evidence } = finding;
  const symptom = {
    subject: units[0] ?? applications[0] ?? 'model',
    fact: evidence[0] ?? summary,
    source: 'check',
  } as const;
  return {
    id: finding.id,
    check,
    severity,
    applications,
    units,
    machines,
    summary,
    since: finding.since,
    // A report leaves out what is true of every such finding, but a program has no `explain` beside it.
    impact: impact || (checks.find(({ id }) => id === check)?.explanation.matters ?? ''),
    cause,
    certainty: finding.certainty,
    trail: (finding.trail.length > 0 ? finding.trail : [symptom]).map((step) => ({
      subject: step.subject,
      fact: stepText(step),
      source: step.source,
    })),
    causedIn: finding.causedIn,
    dependants: finding.dependants,
    avoid,
    evidence,
    effects: finding.effects.map((effect) => ({
      check: effect.check,
      applications: effect.applications,
      units: effect.units,
    })),
    remedies: finding.advice.map(({ title, commands }) => ({ title, commands })),
  };
}

export function jsonReport({ snapshot: { model, status }, diagnosis }: Examination): JsonReport {
  return {
    schemaVersion: SCHEMA_VERSION,
    model: { name: model.name ?? null, version: status.model.version ?? null },
    verdict: diagnosis.verdict,
    counts: {
      applications: status.applications.length,
      units: status.applications.reduce((sum, { units }) => sum + units.length, 0),
    },
    findings: diagnosis.findings.map(findingJson),
    notChecked: diagnosis.notChecked.map(({ check, reason }) => ({ check, reason })),
    gaps: status.gaps,
  };
}
