import { perObject } from '../snapshot/collections';
import type { Advice, Finding } from './finding';

/** What folding and ranking go by. The subjects are the applications unless it says otherwise, or else the model. */
export interface Facts
  extends
    Pick<Finding, 'severity' | 'applications' | 'units'>,
    Partial<Pick<Finding, 'machines' | 'subjects' | 'variety'>> {
  /** The same draft without these units and applications, which have another cause. Absent, it folds whole or not at all. */
  readonly without?: (explained: ReadonlySet<string>) => Draft;
  /** What its cause must still say once this is folded under it: a sentence of impact, and a last step. */
  readonly whenFolded?: () => { readonly impact?: string; readonly advice?: Advice };
}

export type Wording = Pick<Finding, 'summary' | 'cause' | 'certainty' | 'avoid' | 'evidence' | 'advice'> &
  Partial<Pick<Finding, 'impact' | 'trail' | 'lookups' | 'since'>>;

/** What a check reports. One that can report thousands gives `word`, which is called only for those that are read. */
export type Draft = Facts & (Wording | { readonly word: () => Wording });

export const wordingOf = perObject((draft: Draft): Wording => ('word' in draft ? draft.word() : draft));
