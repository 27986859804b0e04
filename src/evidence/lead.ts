import type { Advice, Certainty, Lookup, TrailStep } from '../diagnosis/finding';
import { joinAdvice } from '../diagnosis/join-advice';
import { fillExplanation, type FilledExplanation } from '../knowledge/advice';
import { groupBy } from '../snapshot/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { applicationOf } from '../snapshot/units';
import type { Candidate } from './candidates';
import { quoteAround } from './quote';

/** Of one fault on many applications, this many get their own commands. */
const MOST_APPLICATIONS = 3;

/** Units that are unwell in the same way, and the line that tells most about it. */
export interface Inquiry {
  readonly snapshot: Snapshot;
  readonly application: Application;
  /** The unit whose log was followed. */
  readonly unit: Unit;
  /** All the finding's units, of any application. */
  readonly units: readonly Unit[];
  /** The hook that has failed, if one has. */
  readonly hook?: string;
  /** Only a line that is tied to the fault. */
  readonly telling?: Candidate;
}

/** What following one lead has found. Its text holds nothing of a log that may not be quoted. */
export interface Clue {
  readonly trail?: readonly TrailStep[];
  /** A sentence or two for the cause. */
  readonly says?: string;
  /** Set where `says` is the cause itself, which then comes first. */
  readonly certainty?: Exclude<Certainty, 'unknown'>;
  readonly advice?: readonly Advice[];
  /** The unit or application whose own fault, if it has one, explains this. See `leadsToSuspects`. */
  readonly suspect?: string;
  /** What would let it go further. */
  readonly lookups?: readonly Lookup[];
}

/** Follows one kind of name that a line, a message or a frame can hold. */
export type Lead = (inquiry: Inquiry) => Clue | undefined;

/** The telling line with all that was raised with it, where the names to follow may be. */
export function textAround({ line, ending, beside = [] }: Candidate): string {
  const chain = (ending?.line ?? line).chain.map(({ text }) => text);
  return [line.text, line.heading ?? '', ...chain.toReversed(), ...beside.map((each) => each.line.text)].join('\n');
}

export function quoteOf({ line, signature }: Pick<Candidate, 'line' | 'signature'>, most: number): string {
  return quoteAround(line.text, signature.at, most);
}

/** What the rule that fits a line says, with its commands aimed at these units. */
export function explanationOf(
  snapshot: Snapshot,
  application: string,
  units: readonly Unit[],
  { signature: { known } }: Pick<Candidate, 'signature'>,
): FilledExplanation {
  const fill = (name: string, own: readonly Unit[]): FilledExplanation =>
    fillExplanation({ snapshot, application: name, units: own }, known?.rule ?? {});
  const each = [...groupBy(units, ({ name }) => applicationOf(name))]
    .slice(0, MOST_APPLICATIONS)
    .map(([name, own]) => fill(name, own));
  const [first = fill(application, [])] = each;
  return each.length < 2 ? first : { ...first, advice: joinAdvice(each.flatMap(({ advice }) => advice)) };
}
