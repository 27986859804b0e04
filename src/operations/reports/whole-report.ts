import type { Examination } from '../../collect/examine';
import type { Finding, Severity } from '../../diagnosis/finding';
import { groupBy } from '../../snapshot/collections';
import type { Excerpt } from './evidence';
import { showFinding, toReport, type Report, type ShownFinding } from './report';

/** Past this many findings, a report gives the first of each kind in full, and counts the rest. */
const MAX_FINDINGS = 15;
const MAX_NAMED_PER_KIND = 3;

const ROOMY = { text: 1000, advice: Infinity, commands: 100, command: 2000, evidence: 8 };
const CROWDED = { ...ROOMY, commands: 5 };

export type Excerpts = ReadonlyMap<Finding, readonly Excerpt[]>;

/** A report for a terminal or a file, which have more room than a message and no buttons. */
export interface WholeReport extends Report {
  readonly findings: (ShownFinding & { readonly excerpts: readonly Excerpt[] })[];
  /** The findings that are only counted, with the first few summaries of each kind. */
  readonly rest: readonly { check: string; severity: Severity; count: number; summaries: string[] }[];
}

const kindOf = ({ severity, check }: Finding): string => `${severity} ${check}`;

/** The findings to give in full: all of a few, and of many the worst of each kind. */
export function inFull(findings: readonly Finding[]): readonly Finding[] {
  if (findings.length <= MAX_FINDINGS) return findings;
  return [...groupBy(findings, kindOf).values()].map(([first]) => first).slice(0, MAX_FINDINGS);
}

export function wholeReport(examination: Examination, excerpts?: Excerpts): WholeReport {
  const { findings } = examination.diagnosis;
  const shown = new Set(inFull(findings));
  const rest = findings.filter((finding) => !shown.has(finding));
  return {
    ...toReport(examination, { findings, snoozed: 0, ignored: 0 }, undefined, findings.length),
    from: 0,
    findings: [...shown].map((finding) => ({
      ...showFinding(finding, rest.length > 0 ? CROWDED : ROOMY),
      excerpts: excerpts?.get(finding) ?? [],
    })),
    rest: [...groupBy(rest, kindOf).values()].map((alike) => ({
      check: alike[0].check,
      severity: alike[0].severity,
      count: alike.length,
      summaries: alike.slice(0, MAX_NAMED_PER_KIND).map(({ summary }) => summary),
    })),
  };
}
