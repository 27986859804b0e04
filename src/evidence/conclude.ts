// Words a cause from a telling line and the clues that it led to. A rule explains the line, and never replaces it.
import type { Wording } from '../diagnosis/draft';
import type { Certainty } from '../diagnosis/finding';
import { joinWarnings } from '../diagnosis/join-advice';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { isTelling, type Candidate } from './candidates';
import { explanationOf, type Clue } from './lead';
import { furtherQuotations, quotationOf, trailStepOf } from './quotation';

/** What is known of one way of being unwell. */
export interface Gathered {
  readonly snapshot: Snapshot;
  readonly application: string;
  /** The first is the one whose log was followed. */
  readonly units: readonly Unit[];
  readonly hook?: string;
  readonly telling?: Candidate;
  readonly clues: readonly Clue[];
}

export type Conclusion = Required<Pick<Wording, 'cause' | 'certainty' | 'trail' | 'advice'>> & Pick<Wording, 'avoid'>;

/** As many whole sentences as fit, the earlier first. */
function fitted(sentences: readonly (string | undefined)[], room: number): string {
  return [...new Set(sentences)].reduce<string>(
    (text, next) => (next && text.length + next.length < room ? `${text} ${next}`.trimStart() : text),
    '',
  );
}

function certaintyOf(telling: Candidate | undefined, decisive: Clue | undefined): Certainty {
  // That any other line is why something failed is an inference.
  const isProven = !telling || telling.isFailure === true;
  if (decisive?.certainty) return isProven ? decisive.certainty : 'likely';
  if (!telling || telling.signature.isWrapper) return 'unknown';
  const { usually, follow } = telling.signature.known?.rule ?? {};
  return isProven && isTelling(telling) && usually === undefined && follow !== 'data' ? 'shown' : 'likely';
}

/** `told` is what the check could say without the logs. It comes first unless the evidence says more. */
export function conclude(gathered: Gathered, told: Wording, room: number): Conclusion {
  const { snapshot, application, units, hook, telling, clues } = gathered;
  const toldCertainty = told.certainty;
  const tied = telling?.isTied ? telling : undefined;
  // The exception around the telling line says what was being done.
  const wrapper = tied?.ending?.signature.known?.rule.weight === 'wrapper' ? tied.ending : undefined;
  const fitting = tied?.signature.known ? tied : wrapper;
  const rule = fitting && explanationOf(snapshot, application, units, fitting);
  const { usually, weight, there } = fitting?.signature.known?.rule ?? {};
  const around = wrapper && explanationOf(snapshot, application, units, wrapper);
  const decisive = clues.find(({ certainty }) => certainty);
  const said = clues.filter((clue) => clue !== decisive).map(({ says }) => says);
  const quotation = telling && quotationOf(telling, hook, room);
  const found = [
    ...clues.flatMap(({ advice = [] }) => advice),
    ...(decisive?.advice?.length ? [] : [...((there && around?.advice) || []), ...(rule?.advice ?? [])]),
  ];
  const trail = [
    ...(told.trail ?? []),
    ...(tied ? [trailStepOf(tied, hook)] : []),
    ...clues.flatMap((clue) => clue.trail ?? []),
  ];

  const avoid = joinWarnings([told.avoid, rule?.avoid]);
  // That something does not answer is only a symptom, of which the check may know more.
  const isDeeper = toldCertainty === 'likely' && tied !== undefined && isTelling(tied) && there === undefined;
  const saysMore = toldCertainty === 'unknown' || isDeeper;
  if (!decisive && !(tied && saysMore && (tied.quotable || rule?.cause))) {
    const cause =
      fitted([told.cause, quotation, tied?.quotable ? undefined : rule?.cause, ...said], room) || told.cause;
    return { cause, certainty: toldCertainty, trail, avoid, advice: [...told.advice, ...found] };
  }

  const isExplained = decisive !== undefined || (rule?.cause !== undefined && weight !== 'wrapper');
  const isGuessing = !decisive && (weight !== 'wrapper' || tied?.signature.isWrapper === true);
  const opening = [around?.cause, decisive?.says ?? rule?.cause, quotation];
  const roomLeft = room - fitted([...opening, ...said], room).length;
  const sentences = [
    ...opening,
    tied && !decisive ? fitted(furtherQuotations(tied, room), roomLeft - 1) : undefined,
    ...said,
    isGuessing ? usually && `Usual causes: ${usually}.` : undefined,
    isExplained || toldCertainty === 'unknown' ? undefined : told.cause,
  ];
  return {
    cause: fitted(sentences, room),
    certainty: certaintyOf(tied, decisive),
    trail,
    avoid,
    advice: [...found, ...told.advice],
  };
}
