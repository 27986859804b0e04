/** Worst first. */
export const safetyVerdicts = ['unsafe', 'disrupts', 'unknown', 'safe'] as const;

export type SafetyVerdict = (typeof safetyVerdicts)[number];

/** What a change would do to one application, or with none, why the model as a whole cannot be vouched for. */
export interface SafetyReason {
  readonly application?: string;
  readonly verdict: SafetyVerdict;
  /** Whole sentences, which do not start with the application's name. */
  readonly why: string;
  /** Commands that tell what we cannot see. */
  readonly commands?: readonly string[];
  /** Its service would stop or pause, so its clients would feel it. */
  readonly pauses?: boolean;
}

export function worstFirst<Item extends { readonly verdict: SafetyVerdict }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => safetyVerdicts.indexOf(a.verdict) - safetyVerdicts.indexOf(b.verdict));
}

export function worstVerdict(items: readonly { readonly verdict: SafetyVerdict }[]): SafetyVerdict {
  return safetyVerdicts.find((verdict) => items.some((item) => item.verdict === verdict)) ?? 'safe';
}
