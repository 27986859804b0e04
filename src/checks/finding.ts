export const checkIds = [
  'stuck-init',
  'missing-certificates-relation',
  'stale-terminated-units',
  'hook-failed',
  'hook-hung',
  'agent-lost',
  'agent-failed',
  'agent-not-started',
  'machine-down',
  'credential-suspended',
  'vault-not-ready',
  'missing-relation',
  'relation-broken',
  'offer-gone',
  'image-pull',
  'crash-loop',
  'out-of-memory',
  'unschedulable',
  'storage-pending',
  'scale-mismatch',
  'workload-status',
] as const;

export type CheckId = (typeof checkIds)[number];

/** Worst first. */
export const severities = ['critical', 'warning', 'info'] as const;

export type Severity = (typeof severities)[number];

export const remedyIds = [
  'remove-stale-units',
  'restart-operator',
  'relate-certificates',
  'retry-hook',
  'skip-hook',
] as const;

/** Asks for a plan. It is worked out afresh from the model, so this names no pod, unit or hook. */
export interface RemedyRequest {
  readonly remedy: (typeof remedyIds)[number];
  /** For `relate-certificates`, any one of the applications that lack the relation. */
  readonly application: string;
  readonly provider?: string;
}

/** One thing that a person can do about a finding. */
export interface Advice {
  readonly title: string;
  readonly commands: readonly string[];
  /** Where the bot can draw up a plan or a runbook for it. */
  readonly button?: { readonly label: string; readonly request: RemedyRequest };
}

/** More that a live model could tell about a finding. */
export type Lookup =
  | { readonly kind: 'unit-log'; readonly unit: string }
  | { readonly kind: 'status-history'; readonly unit: string }
  | { readonly kind: 'container-log'; readonly pod: string; readonly container: string; readonly previous: boolean }
  | { readonly kind: 'charms' };

export interface Effect {
  readonly check: CheckId;
  readonly applications: readonly string[];
  readonly units: readonly string[];
}

/** All its text is plain, with no markup, and may quote what a charm or a pod said. */
export interface Finding extends Effect {
  readonly severity: Severity;
  readonly machines: readonly string[];
  /** One line that starts with its subject, as in `wordpress: 62 dead units`. */
  readonly summary: string;
  readonly impact: string;
  readonly cause: string;
  /** A tempting action that would do harm. */
  readonly avoid?: string;
  readonly evidence: readonly string[];
  readonly effects: readonly Effect[];
  /** Best first. */
  readonly advice: readonly Advice[];
  readonly lookups: readonly Lookup[];
}

export interface NotChecked {
  readonly check: CheckId;
  readonly reason: string;
}

export interface Diagnosis {
  /** Worst first, in an order that depends on nothing but the snapshot. */
  readonly findings: readonly Finding[];
  readonly notChecked: readonly NotChecked[];
}

export function isAlarm({ severity }: Pick<Finding, 'severity'>): boolean {
  return severity !== 'info';
}

/** Negative when `a` is worse than `b`. */
export function compareSeverity(a: Severity, b: Severity): number {
  return severities.indexOf(a) - severities.indexOf(b);
}
