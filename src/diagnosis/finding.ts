import type { AdviceKind } from '../knowledge/advice-kind';
import type { Lookup } from '../snapshot/sources';
import type { Button } from './remedy-request';
import type { Subject } from './subjects';
import type { Unsettled } from './unsettled';

/** Worst first. */
export const severities = ['critical', 'warning', 'info'] as const;

export type Severity = (typeof severities)[number];

/** One thing that a person can do about a finding. */
export interface Advice extends AdviceKind {
  readonly title: string;
  readonly commands: readonly string[];
  /** Where the bot can draw up a plan or a runbook for it. */
  readonly button?: Button;
}

export type { Lookup };

/** `shown`: the evidence states the cause. `likely`: it is inferred. `unknown`: only the symptom is known. */
export const certainties = ['shown', 'likely', 'unknown'] as const;

export type Certainty = (typeof certainties)[number];

/** Of a cause that is made of several. */
export function jointCertainty(parts: readonly Pick<Finding, 'certainty'>[]): Certainty {
  return certainties.find((each) => parts.every(({ certainty }) => certainty === each)) ?? 'likely';
}

/** In characters. To quote everything is not to name the cause. */
export const LONGEST_CAUSE = 700;

export const trailSources = [
  // What a check saw, where nothing was followed from it.
  'check',
  'status',
  'kubernetes',
  'log',
  'container-log',
  'history',
  'configuration',
  'relation-data',
  'secrets',
  'charm',
] as const;

/** One step from a symptom to its cause. */
export interface TrailStep {
  /** The unit, application, address or other thing that it is about. */
  readonly subject: string;
  /** It names its subject, so it can be read alone. */
  readonly fact: string;
  /** A line of a log, as it is quoted. `fact` then says where the line is from. */
  readonly quote?: string;
  readonly source: (typeof trailSources)[number];
}

export function stepText({ fact, quote }: TrailStep): string {
  return quote === undefined ? fact : `${fact}: ${quote}`;
}

export interface Effect {
  readonly check: string;
  /** Its own, before it was folded. */
  readonly severity: Severity;
  readonly applications: readonly string[];
  readonly units: readonly string[];
}

/** All its text is plain, with no markup, and may quote what a charm or a pod said. */
export interface Finding extends Effect {
  /** Made of the model, the check and the subjects above the unit level, so it is the same from one look to the next. */
  readonly id: string;
  /** What is at fault. `applications`, `units` and `machines` also name what that takes down with it. */
  readonly subjects: readonly Subject[];
  readonly machines: readonly string[];
  /** Tells apart the faults that one check finds, by nothing that is particular to a model. Empty if it finds only one. */
  readonly variety: string;
  /** One line that starts with its subject, as in `wordpress: 62 dead units`. */
  readonly summary: string;
  /** When its episode began, where that is known. */
  readonly since?: string;
  /** Empty where it would only say what is true of every such finding. */
  readonly impact: string;
  readonly cause: string;
  readonly certainty: Certainty;
  /** From the symptom to the cause. Empty where nothing was followed, and `evidence` shows all there is. */
  readonly trail: readonly TrailStep[];
  /** A tempting action that would do harm. */
  readonly avoid?: string;
  readonly evidence: readonly string[];
  readonly effects: readonly Effect[];
  /** The finding in another model that it follows from. */
  readonly causedIn?: { readonly model: string; readonly id: string };
  /** What it holds up in other models, through its offers. */
  readonly dependants?: readonly { readonly model: string; readonly applications: readonly string[] }[];
  /** Best first. */
  readonly advice: readonly Advice[];
  readonly lookups: readonly Lookup[];
}

export interface NotChecked {
  readonly check: string;
  readonly reason: string;
}

/** Worst first. Only `healthy` is green. */
export const verdicts = ['problems', 'unsettled', 'partial', 'healthy'] as const;

export type Verdict = (typeof verdicts)[number];

export interface Diagnosis {
  readonly verdict: Verdict;
  /** What the root causes ask for, the worst finding's first. A healthy model has none. */
  readonly lookups: readonly Lookup[];
  /** Worst first, in an order that depends on nothing but the snapshot. */
  readonly findings: readonly Finding[];
  readonly notChecked: readonly NotChecked[];
  /** The parts of the model that have not come to rest. A status that a user's rule calls normal has. */
  readonly unsettled: readonly Unsettled[];
  /** What a watch keeps for the snapshot of its next look. Empty when all is well. */
  readonly firstSeen: Readonly<Record<string, string>>;
}

export function isAlarm({ severity }: Pick<Finding, 'severity'>): boolean {
  return severity !== 'info';
}

/** Negative when `a` is worse than `b`. */
export function compareSeverity(a: Severity, b: Severity): number {
  return a === b ? 0 : severities.indexOf(a) - severities.indexOf(b);
}

export function worstSeverity(all: readonly Pick<Finding, 'severity'>[]): Severity {
  return severities.find((severity) => all.some((each) => each.severity === severity)) ?? 'info';
}
