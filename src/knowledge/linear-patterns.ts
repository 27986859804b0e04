// Users' patterns run on RE2, which takes time in step with the text, so that none can hang the program.
import { RE2JS, RE2JSException, RE2Set } from 're2js';
import type { Finder } from './matcher';

/** What is wrong with a pattern, if anything is. */
export function syntaxErrorIn(pattern: string): string | undefined {
  try {
    new RE2Set(RE2Set.UNANCHORED, RE2JS.CASE_INSENSITIVE).add(pattern);
    return undefined;
  } catch (error) {
    if (error instanceof RE2JSException) return error.message;
    throw error;
  }
}

export function linearFinder(pattern: string): Finder {
  const compiled = RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE);
  const names = Object.keys(compiled.namedGroups());
  return (text) => {
    if (!compiled.test(text)) return undefined;
    const matcher = compiled.matcher(text);
    return names.length > 0 && matcher.find()
      ? Object.fromEntries(names.map((name) => [name, matcher.group(name) ?? undefined]))
      : {};
  };
}
