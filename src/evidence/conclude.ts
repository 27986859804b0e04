// Words a cause from a telling line and the clues that it led to. A rule explains the line, and never replaces it.
import type { Wording } from '../diagnosis/draft';
import type { Certainty, TrailStep } from '../diagnosis/finding';
import type { Snapshot } from '../snapshot/snapshot';
import type { Unit } from '../snapshot/status';
import { isTelling, type Candidate } from './candidates';
import { explanationOf, quoteOf, type Clue } from './lead';
import { charmFrameOf, frameText } from './lines';

/** Of a cause's length, a quotation may take this share. */
const QUOTED_SHARE = 0.43;
const QUOTED_IN_TRAIL = 120;

/** What is known of one way of being unwell. */
export interface Findings {
  readonly snapshot: Snapshot;
  readonly application: string;
  /** The first is the one whose log was followed. */
  readonly units: readonly Unit[];
  readonly hook?: string;
  readonly telling?: Candidate;
  readonly clues: readonly Clue[];
}

export type Conclusion = Required<Pick<Wording, 'cause' | 'certainty' | 'trail' | 'advice'>> & Pick<Wording, 'avoid'>;

const capitalised = (text: string): string =>
  text.replace(/^the |^container /, (word) => word.charAt(0).toUpperCase() + word.slice(1));

function stepOf({ hook }: Findings, { line, author, ending, quotable, signature }: Candidate): TrailStep {
  const frame = quotable ? charmFrameOf((ending?.line ?? line).chain) : undefined;
  const where = `${capitalised(author)}${hook === undefined ? '' : `, ${hook} hook`}${frame ? `, ${frameText(frame)}` : ''}`;
  const what = quotable ? quoteOf(ending ?? { line, signature }, QUOTED_IN_TRAIL) : 'an error that is not quoted here';
  return { subject: author, fact: `${where}: ${what}`, source: line.by === 'container' ? 'container-log' : 'log' };
}

function quotationOf({ hook }: Findings, telling: Candidate, room: number): string | undefined {
  const { line, author, ending, isTied, quotable } = telling;
  if (!quotable) return undefined;
  const quote = quoteOf(telling, Math.floor(room * QUOTED_SHARE));
  if (!isTied) return `${capitalised(author)} has logged ${quote}, which may be unrelated.`;
  const during = line.endpoint === undefined ? '' : ` as it handles ${line.endpoint}`;
  if (hook === undefined || line.by === 'container') return `${capitalised(author)} logs ${quote}${during}.`;
  return line.heading === undefined && line.chain === ending?.line.chain && line.exception
    ? `The hook raised ${quote}.`
    : `The hook printed ${quote}.`;
}

/** As many whole sentences as fit, the earlier first. */
function fitted(sentences: readonly (string | undefined)[], room: number): string {
  return [...new Set(sentences)].reduce<string>(
    (text, next) => (next && text.length + next.length < room ? `${text} ${next}`.trimStart() : text),
    '',
  );
}

function certaintyOf({ hook, telling, clues }: Findings, isGuessing: boolean): Certainty {
  const decisive = clues.find(({ certainty }) => certainty)?.certainty;
  if (decisive) return hook === undefined && telling ? 'likely' : decisive;
  if (!telling || telling.signature.isWrapper) return 'unknown';
  // Only a hook's own run and a crash show that a line is why something failed. Any other tie is an inference.
  const isProven = hook !== undefined || telling.line.by === 'container';
  return isProven && isTelling(telling) && !isGuessing && telling.signature.known?.rule.follow !== 'data'
    ? 'shown'
    : 'likely';
}

/** `told` is what the check could say without the logs. It stands unless the evidence says more. */
export function conclude(findings: Findings, told: Wording, room: number): Conclusion {
  const { snapshot, application, units, telling, clues } = findings;
  const { certainty: toldCertainty = 'likely' } = told;
  const tied = telling?.isTied ? telling : undefined;
  // Where no rule fits the telling line, the exception around it still says what was being done.
  const fitting = tied?.signature.known ? tied : tied?.ending?.signature.isWrapper ? tied.ending : undefined;
  const rule = fitting && explanationOf(snapshot, application, units, fitting);
  const decisive = clues.find(({ certainty }) => certainty);
  const said = clues.filter((clue) => clue !== decisive).map(({ says }) => says);
  const { usually: guesses, weight, there } = fitting?.signature.known?.rule ?? {};
  const isNarrowed = decisive !== undefined || (weight === 'wrapper' && !tied?.signature.isWrapper);
  // That something does not answer is only a symptom, of which the check may know more.
  const isSymptom = there !== undefined && toldCertainty !== 'unknown';
  const usually = isNarrowed || isSymptom ? undefined : guesses;

  const isSaid = tied !== undefined && (tied.quotable || rule?.cause !== undefined);
  const outranks =
    decisive !== undefined || (isSaid && ((isTelling(tied) && !isSymptom) || toldCertainty === 'unknown'));
  const quotation = telling && quotationOf(findings, telling, room);
  const lead = outranks ? (decisive?.says ?? rule?.cause) : told.cause;
  // A line out of an exception's long message is some program's output, and the exception says whose.
  const around =
    tied?.line.heading && tied.ending?.signature.isWrapper ? tied.ending.signature.known?.rule.cause : undefined;
  const sentences = [
    around,
    lead,
    quotation,
    ...(outranks ? [] : [rule?.cause]),
    ...said,
    usually && `Usual causes: ${usually}.`,
  ];

  const found = [
    ...clues.flatMap(({ advice = [] }) => advice),
    ...(decisive?.advice?.length ? [] : (rule?.advice ?? [])),
  ];
  return {
    cause: fitted(sentences, room) || told.cause,
    certainty: outranks ? certaintyOf({ ...findings, telling: tied }, usually !== undefined) : toldCertainty,
    trail: [
      ...(told.trail ?? []),
      ...(tied ? [stepOf(findings, tied)] : []),
      ...clues.flatMap(({ trail = [] }) => trail),
    ],
    avoid: (outranks ? rule?.avoid : undefined) ?? told.avoid,
    advice: outranks ? [...found, ...told.advice] : [...told.advice, ...found],
  };
}
