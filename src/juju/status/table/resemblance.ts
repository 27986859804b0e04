import type { Header } from './headers';
import { AGENT, ENDPOINT, MACHINE, MACHINE_STATE, NAME, SCALE, UNIT, WORKLOAD } from './shapes';

/** Whether cells start right under two or more of the header's columns, after the padding that prose does not have. */
function linesUp(line: string, { section, gaps }: Header): boolean {
  const starts = gaps.filter((gap) => line.endsWith('  ', gap + 1) && (line[gap + 1] ?? ' ') !== ' ');
  return section !== 'other' && section !== 'offer' && starts.length >= 2;
}

/**
 * Whether a line that could not be read may yet be a row, and so cannot be passed over. With the header of the section
 * that it lies in, fainter signs count too.
 */
export function resemblesRow(line: string, header: Header | undefined): boolean {
  const words = line.trim().split(/[\s|,;]+/, 7);
  const hasPair = (among: string[], next: RegExp): boolean =>
    among.slice(1, 4).some((word, index) => WORKLOAD.test(word) && next.test(among[index + 2] ?? ''));
  const lowered = words.map((word) => word.toLowerCase());
  if (hasPair(lowered, AGENT) || hasPair(words, SCALE)) return true;

  const [first = '', second = ''] = words;
  const isShort = words.length < 4;
  const hasColumns = /^\S+ {2}/.test(line.trim());
  if (header && linesUp(line, header)) return true;
  switch (header?.section) {
    case 'unit':
      return (UNIT.test(first) && (isShort || hasColumns)) || (WORKLOAD.test(first) && AGENT.test(second));
    case 'app':
    case 'saas':
      return NAME.test(first) && (hasColumns || (isShort && words.slice(1).some((word) => WORKLOAD.test(word))));
    case 'machine':
      return MACHINE.test(first)
        ? isShort || hasColumns
        : hasColumns && [first, second].some((word) => MACHINE_STATE.test(word));
    case 'relation':
      return ENDPOINT.test(first);
    default:
      return false;
  }
}
