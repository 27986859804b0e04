import type { Snapshot } from '../snapshot/snapshot';
import type { CheckId, Finding } from './finding';
import type { Thresholds } from './thresholds';

type Defaulted = 'machines' | 'lookups';

/** What a check reports. The engine adds the check's id, sorts the names and folds effects. */
export type Draft = Omit<Finding, 'check' | 'effects' | Defaulted> &
  Partial<Pick<Finding, Defaulted>> & {
    /** Words it again without these units and applications, which have another cause. Absent, it folds whole or not at all. */
    readonly without?: (explained: ReadonlySet<string>) => Draft;
  };

export interface Check {
  readonly id: CheckId;
  /** The text of `explain CHECK`: plain, and a sentence or two each. */
  readonly explanation: { readonly finds: string; readonly matters: string; readonly fix: string };
  /** Why this snapshot lacks something that the check needs. `find` still runs, on what there is. */
  readonly lacks?: (snapshot: Snapshot) => string | undefined;
  readonly find: (snapshot: Snapshot, thresholds: Thresholds) => Iterable<Draft>;
}
