import type { UserStatusRule } from '../knowledge/messages';
import type { Snapshot } from '../snapshot/snapshot';
import type { ReportedStatus } from '../snapshot/statuses';
import type { Draft } from './draft';
import type { Lookup } from './finding';
import type { CheckInput } from './needs';
import type { Thresholds } from './thresholds';

export interface Check {
  readonly id: string;
  /** The text of `explain CHECK`: plain, and a sentence or two each. */
  readonly explanation: { readonly finds: string; readonly matters: string; readonly fix: string };
  /** Without one of these it is "not checked". `find` still runs, on what there is. */
  readonly needs: readonly CheckInput[] | ((snapshot: Snapshot) => readonly CheckInput[]);
  /** Its name as a cause in the table of causes, where that cannot know its id. */
  readonly knownAs?: string;
  /** Set for a user's rule that says what a status means, which every check then reads it by. */
  readonly statusRule?: UserStatusRule;
  /** What it must have fetched before it can find anything. Findings ask for their own look-ups. */
  readonly asksFor?: (snapshot: Snapshot) => readonly Lookup[];
  /** The active statuses whose age it goes by. Their histories are fetched, and a watch remembers when it first saw them. */
  readonly times?: (snapshot: Snapshot, thresholds: Thresholds) => readonly ReportedStatus[];
  readonly find: (snapshot: Snapshot, thresholds: Thresholds) => Iterable<Draft>;
}
