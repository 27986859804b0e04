// Tries a thousand patterns on a text for little more than the cost of one. RE2's own sets slow down on varied text, so
// one pass finds the fixed strings that each pattern needs, and only a pattern whose strings are all there is run.
import { RE2JS, RE2Set } from 're2js';
import * as z from 'zod';
import { groupBy, memoized } from '../snapshot/collections';
import { linearFinder } from './linear-patterns';

/** Gives those of its patterns that a text holds. */
export type PatternSet = (text: string) => string[];

/** RE2JS's record of the strings without which a pattern cannot match: one string, all of several parts, or any. */
interface Required {
  readonly type: number;
  readonly str: string;
  readonly subs: readonly Required[];
}

const [ONE, ALL] = [1, 2];

const requiredSchema: z.ZodType<Required> = z.object({
  type: z.literal([1, 2, 3]),
  str: z.string().toLowerCase(),
  subs: z.lazy(() => z.array(requiredSchema)),
});

/** RE2JS keeps the record only for what is compiled to respect letter case. */
function requiredBy(pattern: string): Required | undefined {
  return requiredSchema.safeParse(RE2JS.compile(pattern.replace(/^\(\?i\)/, '')).re2().prefilter).data;
}

function isIn(text: string, { type, str, subs }: Required): boolean {
  if (type === ONE) return text.includes(str);
  return type === ALL ? subs.every((each) => isIn(text, each)) : subs.some((each) => isIn(text, each));
}

const stringsOf = ({ type, str, subs }: Required): string[] => (type === ONE ? [str] : subs.flatMap(stringsOf));

/** Strings of which a matching text holds at least one, as cheap to follow up as can be. */
function keysOf({ type, str, subs }: Required, costOf: (key: string) => number): string[] {
  if (type === ONE) return [str];
  const parts = subs.map((each) => keysOf(each, costOf));
  const total = (keys: readonly string[]): number => keys.reduce((sum, key) => sum + costOf(key), 0);
  return type === ALL ? parts.reduce((best, keys) => (total(keys) < total(best) ? keys : best)) : parts.flat();
}

interface Filtered {
  readonly pattern: string;
  readonly required: Required;
}

/** A tree of keys by their characters' codes, with the patterns whose key ends at each node. */
interface KeyNode {
  readonly next: (KeyNode | undefined)[];
  readonly patterns: Filtered[];
}

function keyTreeOf(all: readonly Filtered[]): KeyNode {
  const users = groupBy(
    all.flatMap(({ required }) => stringsOf(required)),
    (key) => key,
  );
  // A short key is in many lines, and a shared one brings up many patterns.
  const costOf = (key: string): number => (users.get(key)?.length ?? 1) / key.length ** 3;
  const root: KeyNode = { next: [], patterns: [] };
  for (const each of all) {
    for (const key of keysOf(each.required, costOf)) {
      let node = root;
      for (let at = 0; at < key.length; at++) node = node.next[key.charCodeAt(at)] ??= { next: [], patterns: [] };
      node.patterns.push(each);
    }
  }
  return root;
}

function candidatesIn(text: string, root: KeyNode): Filtered[] {
  const reached = new Set<KeyNode>();
  for (let start = 0; start < text.length; start++) {
    let node: KeyNode | undefined = root;
    for (let at = start; node && at < text.length; at++) {
      node = node.next[text.charCodeAt(at)];
      if (node?.patterns.length) reached.add(node);
    }
  }
  return [...new Set([...reached].flatMap(({ patterns }) => patterns))].filter(({ required }) => isIn(text, required));
}

export function patternSetOf(patterns: readonly string[]): PatternSet {
  const all = patterns.map((pattern) => ({ pattern, required: requiredBy(pattern) }));
  const keyTree = keyTreeOf(all.flatMap(({ pattern, required }) => (required ? { pattern, required } : [])));
  const finderOf = memoized(linearFinder);

  const unfiltered = all.flatMap(({ pattern, required }) => (required ? [] : pattern));
  const set = new RE2Set(RE2Set.UNANCHORED, RE2JS.CASE_INSENSITIVE);
  for (const pattern of unfiltered) set.add(pattern);

  return (text) => [
    ...candidatesIn(text.toLowerCase(), keyTree).flatMap(({ pattern }) => (finderOf(pattern)(text) ? pattern : [])),
    ...(unfiltered.length > 0 ? set.match(text).flatMap((index) => unfiltered[index] ?? []) : []),
  ];
}
