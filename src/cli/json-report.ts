import type { Finding } from '../diagnosis/finding';
import type { Examination } from '../collect/examine';

export const SCHEMA_VERSION = 1;

export function findingJson(finding: Finding): object {
  const { check, severity, applications, units, machines, summary, impact, cause, avoid, evidence } = finding;
  return {
    id: finding.id,
    check,
    severity,
    applications,
    units,
    machines,
    summary,
    impact,
    cause,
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

/** Other programs rely on this shape: keys may be added, and never renamed or removed. */
export function jsonReport({ snapshot: { model, status }, diagnosis }: Examination): object {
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
