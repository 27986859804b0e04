// How much a line says by itself, whichever charm or program wrote it.
import { isHarmlessLine, logRuleFor } from '../knowledge/log-rules';
import type { Match } from '../knowledge/matcher';
import type { LogRule } from '../knowledge/schema';
import type { Application } from '../snapshot/status';
import type { Line } from './lines';
import type { LogLine } from './runs';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'gi');

/** Words that name what went wrong, and mean the same anywhere. */
const SIGNATURE = anyOf(
  /\[Errno -?\d{1,3}\]|\bx509\b|\bSQLSTATE\b|\bsyntax error|\bpanic:|\bsegmentation fault|\bsignal: \w/,
  /\bnot (?:found|installed|available|supported|allowed|permitted|valid|set|defined|enabled|recogni[sz]ed|writable|match)/,
  /\b(?:does|do|did|is|are)(?: not|n't) (?:exist|match|support|contain|have|include|accept|a valid)|\bno such \w/,
  /\bno (?:\w{1,20} ){1,3}(?:found|available|left|matches|provided|specified|defined)\b|\bhas no \w/,
  /\b(?:denied|refused|forbidden|unauthori[sz]ed|rejected|revoked|expired|exceed(?:s|ed)|exhausted|unreachable)\b/,
  /\b(?:invalid|illegal|malformed|corrupt(?:ed)?|mismatch(?:ed)?|incompatible|unsupported|undefined|insufficient)\b/,
  /\b(?:duplicate[ds]?|repeated|conflicts?|deadlock|missing|unknown (?!error)\w{1,20}|unrecogni[sz]ed|unexpected (?!error)\w{1,20})\b/,
  /\balready (?:exists?|in use|registered|taken)|\btoo (?:many|few|long|large|big|small|low|high|old|short|quickly)\b/,
  /\bout of (?:memory|range|space|sync)|\bonly one\b|\bmust (?:be|have|not)\b|\bis required\b|\brequires \w|\btimed out\b/,
  /\b(?:cannot|can't|could not|unable to|failed to) (?:parse|verify|resolve|decode|decrypt|unmarshal|bind|allocate|find)\b/,
  /\b(?:incorrect|wrong|dubious|inconsistent)\b|\bnot in \w{1,20} format|\b(?:larger|smaller|less|more|newer|older) than\b/,
  /\b(?:is|was) not (?:running|active|started)\b|\bread-only\b/,
);

const FAILURE =
  /(?<![\w-])errors?\b|[a-z](?:error|exception)\b|\bfail|\bfatal|\bcannot\b|\bcan't\b|\bcould not\b|\bunable to\b|\babort|^E: |\bkilled\b/i;

/** It says only that something else failed. */
const WRAPPER = anyOf(
  /non-zero exit|exit (?:status|code):? \d|exited (?:quickly )?with|subprocess-exited|did not run successfully/,
  /^(?:Uncaught exception|Hook error)|cannot perform the following|originates from a subprocess|errors? ignored/,
  /is not recoverable|errors were encountered|returned (?:status|an error)|see .{0,60}(?:for details|below|above)/,
  /Traceback \(most recent call last|background on this error|for further information|will log errors/,
  /^[\w.]{1,200}:?$/,
);

/** It has a signature's word, and names nothing. */
const VAGUE = /^(?:[\w.]{1,200}: )?(?:invalid|missing|incorrect) [\w -]{0,40}(?:config|configuration|data|state)\.?$/i;

/** A wrapper that carries what the command printed is more than a wrapper. */
const WITH_OUTPUT = /\b(?:output|stderr) ?[=:] ?b?['"]?(?!None\b|b')[\w/]/;

/** Each outweighs the one before by enough to matter beside nearness and depth. */
export const strengths = { none: 0, failure: 1, signature: 3, explained: 4 } as const;

export interface Signature {
  readonly strength: number;
  readonly isWrapper: boolean;
  readonly known?: Match<LogRule>;
  /** Where its telling part starts. */
  readonly at: number;
}

export function tellsOfFailure(text: string): boolean {
  return FAILURE.test(text);
}

/** Whether healthy units are known to log it. */
export function isHarmless({ opening, heading, level }: LogLine): boolean {
  if (level === 'CRITICAL') return false;
  return isHarmlessLine(opening) || (heading !== undefined && isHarmlessLine(heading));
}

export function signatureOf({ text, exception, chain }: Line, application: Application | undefined): Signature {
  // What Juju answered means little without the hook tool that was asked, which the exception before it names.
  const asked = exception && text.includes('ModelError') ? chain[chain.indexOf(exception) - 1]?.text : undefined;
  const known = logRuleFor(application, asked === undefined ? text : `${text} ${asked}`);
  // Each layer of a program puts its own words before those of the layer below, so the last are the deepest.
  const last = [...text.matchAll(SIGNATURE)].at(-1)?.index;
  if (known && known.rule.weight !== 'wrapper') {
    const at = text.search(new RegExp(known.rule.when.log, 'i'));
    // A rule about a value goes by the exception's type, which says no more than any signature does.
    const strength =
      known.rule.follow === 'data' && exception?.text === text ? strengths.signature : strengths.explained;
    return { strength, isWrapper: false, known, at: Math.max(at, last ?? 0) };
  }
  if (VAGUE.test(text) && !known) return { strength: strengths.failure, isWrapper: false, at: 0 };
  if (last !== undefined) return { strength: strengths.signature, isWrapper: false, known, at: last };
  const isWrapper = (known !== undefined || text.search(WRAPPER) >= 0) && !WITH_OUTPUT.test(text);
  const isFailure = !isWrapper && (exception?.text === text || FAILURE.test(text));
  return { strength: isFailure ? strengths.failure : strengths.none, isWrapper, known, at: text.length };
}
