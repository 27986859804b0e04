import { stepText, type Finding, type TrailStep } from '../../diagnosis/finding';
import { count, listOf, shorten, unitRanges } from '../../text/wording';

const MAX_RANGES = 200;

/** What a finding's summary and cause leave out. A report adds only this, so that it says nothing twice. */
export interface Unsaid {
  readonly impact: string;
  readonly trail: readonly string[];
  readonly units: string;
  readonly machines: string;
  /** The other applications that suffer from it. */
  readonly affects: string;
  readonly evidence: readonly string[];
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\w/-]+/g) ?? [];

function unitsLine(units: readonly string[]): string {
  const ranges = unitRanges(units);
  return ranges.length > MAX_RANGES ? `${count(units.length, 'unit')}: ${shorten(ranges, MAX_RANGES)}` : ranges;
}

/** A step without a quotation that was already given. What is left says where the quotation is from. */
function newsIn(step: TrailStep, said: string): string[] {
  // The cause may have quoted more of the same line.
  const isQuoted = step.quote?.split(/[“…”]/).every((piece) => said.includes(piece.trim()));
  const news = isQuoted ? step.fact : stepText(step);
  return news === step.subject || said.includes(news) ? [] : [news];
}

export function unsaidOf(finding: Finding): Unsaid {
  const { summary, cause, applications, units, machines, effects, evidence } = finding;
  const impact = isMostlySaid(finding.impact, finding) ? '' : finding.impact;
  const trail = finding.trail.flatMap((step) => newsIn(step, `${summary} ${cause}`));
  const said = [summary, impact, cause, ...trail, ''].join(' ');
  const words = new Set(wordsOf(said));
  const isSaid = (name: string): boolean => words.has(name);
  const ranges = unitsLine(units);
  const areUnitsSaid = units.every(isSaid) || (units.length > 1 && said.includes(ranges));
  const areMachinesSaid = machines.every(isSaid) && (isSaid('machine') || isSaid('machines'));
  const others = new Set(effects.flatMap((effect) => effect.applications));
  for (const own of applications) others.delete(own);
  return {
    impact,
    trail,
    units: areUnitsSaid ? '' : ranges,
    machines: areMachinesSaid ? '' : listOf(machines, 20),
    affects: listOf([...others].filter((name) => !isSaid(name))),
    evidence: evidence.filter((line) => {
      // A trail has taken the place of the statuses that it starts from.
      if (finding.trail.length > 0 && isMostlySaid(line, { summary, cause: said })) return false;
      const quote = line.slice(line.indexOf('“'));
      return !(quote.startsWith('“') && said.includes(quote));
    }),
  };
}

/** Whether a line tells again, in nearly the same words, what the summary and the cause have told. */
export function isMostlySaid(line: string, { summary, cause }: Pick<Finding, 'summary' | 'cause'>): boolean {
  const [said, words] = [new Set(wordsOf(`${summary} ${cause}`)), wordsOf(line)];
  return words.filter((word) => said.has(word)).length > (2 / 3) * words.length;
}
