import { stepText, type Finding } from '../../diagnosis/finding';
import type { Examination } from '../../collect/examine';
import type { JsonOf, reportSchema } from './schemas';

export const SCHEMA_VERSION = 1;

type JsonReport = JsonOf<typeof reportSchema>;

export function findingJson(finding: Finding): JsonReport['findings'][number] {
  const { check, severity, applications, units, machines, summary, impact, cause, avoid, evidence } = finding;
  return {
    id: finding.id,
    check,
    severity,
    applications,
    units,
    machines,
    summary,
    since: finding.since,
    impact,
    cause,
    certainty: finding.certainty,
    trail: finding.trail.map((step) => ({ subject: step.subject, fact: stepText(step), source: step.source })),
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
