import { DAY, HOUR, MINUTE, SECOND } from './time';

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** `a, b and c`, or `a, b and 7 more`. */
export function listOf(names: readonly string[], most = 6): string {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1) ?? ''}`;
}

/** Rounded down, to the largest unit of which there are at least two. */
export function duration(ms: number): string {
  const sizes = [
    ['day', DAY],
    ['hour', HOUR],
    ['minute', MINUTE],
  ] as const;
  const [name, size] = sizes.find(([, each]) => ms >= 2 * each) ?? ['second', SECOND];
  return count(Math.max(0, Math.floor(ms / size)), name);
}

function ranges(numbers: number[]): string {
  const runs: [number, number][] = [];
  for (const number of new Float64Array(numbers).sort()) {
    const run = runs.at(-1);
    if (run && number <= run[1] + 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`)).join(', ');
}

/** `wordpress/82–137, 139–144; mysql/0`. */
export function unitRanges(units: readonly string[]): string {
  const numbers = new Map<string, number[]>();
  for (const unit of units) {
    const application = unit.slice(0, unit.lastIndexOf('/'));
    const own = numbers.get(application) ?? [];
    own.push(Number(unit.slice(application.length + 1)));
    numbers.set(application, own);
  }
  return [...numbers].map(([application, own]) => `${application}/${ranges(own)}`).join('; ');
}

/** Cuts by code point, so that no emoji is split. The result's `length` is at most `most`. */
export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function oneLine(text: string, most = 400): string {
  return shorten(text, most).replace(/\s+/g, ' ').trim();
}

/** A quotation that ends in a full stop ends its sentence too. */
export function withoutDoubleStops(text: string): string {
  return text.replaceAll('.”.', '.”');
}

export function quoted(text: string, most = 140): string {
  return `“${oneLine(text, most)}”`;
}
