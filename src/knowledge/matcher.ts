import { memoized } from '../snapshot/collections';

/** The named groups of a pattern that was found. */
export type Captures = Readonly<Record<string, string | undefined>>;

/** Finds one pattern in a text. */
export type Finder = (text: string) => Captures | undefined;

export interface Match<Rule> {
  readonly rule: Rule;
  readonly captures: Captures;
}

/** Patterns read no more of a message than this, which bounds their cost on hostile text. */
export const MOST_READ = 600;

/** For our own patterns, which a test holds to bounded backtracking. Users' patterns go through RE2 instead. */
export const nativeFinder = memoized((pattern: string): Finder => {
  const expression = new RegExp(pattern, 'i');
  return (text) => {
    const found = expression.exec(text);
    return found ? (found.groups ?? {}) : undefined;
  };
});

interface Conditional {
  readonly when: { readonly status?: readonly string[]; readonly message?: string; readonly log?: string };
}

export function matchStatus<Rule extends Conditional>(
  rules: Iterable<Rule>,
  { value, message }: { readonly value: string; readonly message: string },
  finderOf = nativeFinder,
): Match<Rule> | undefined {
  const text = message.slice(0, MOST_READ);
  for (const rule of rules) {
    const { status, message: pattern } = rule.when;
    if (status && !status.includes(value)) continue;
    const captures = pattern === undefined ? {} : finderOf(pattern)(text);
    if (captures) return { rule, captures };
  }
  return undefined;
}

export function matchLog<Rule extends Conditional>(
  rules: Iterable<Rule>,
  text: string,
  finderOf = nativeFinder,
): Match<Rule> | undefined {
  for (const rule of rules) {
    const captures = rule.when.log === undefined ? undefined : finderOf(rule.when.log)(text);
    if (captures) return { rule, captures };
  }
  return undefined;
}
