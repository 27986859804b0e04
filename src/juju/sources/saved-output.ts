// A command's output as someone saved it: perhaps under a prompt, in colour, or in a code fence.
import { parseCleanJson } from '../../input/json';
import { isTerminalNoise, pastedLines, straightenQuotes } from '../../input/paste';
import { parseWithoutQuoting } from '../../input/secret-document';

const OPENING_LINES = 40;
const OPENING_LENGTH = 4000;

function firstLineOfOutput(lines: readonly string[]): number {
  const isOutput = (line: string): boolean => !/^(?:$|#|---|```|juju )/.test(line.trim()) && !isTerminalNoise(line);
  return Math.max(lines.findIndex(isOutput), 0);
}

/** Its first words, without the punctuation by which JSON differs from YAML. */
export function openingOf(text: string): string {
  const lines = pastedLines(text.slice(0, OPENING_LENGTH), OPENING_LINES);
  const opening = straightenQuotes(
    lines
      .slice(firstLineOfOutput(lines))
      .map((line) => line.split(' #', 1).join())
      .join(' '),
  );
  return opening
    .replace(/"/g, '')
    .replace(/[\s{}[\],]+/g, ' ')
    .replace(/: /g, ':')
    .trim();
}

export function documentIn(text: string): unknown {
  const clean = parseCleanJson(text);
  if (clean !== undefined) return clean;
  const lines = pastedLines(text);
  return parseWithoutQuoting(lines, firstLineOfOutput(lines));
}
