import { distinct, groupBy } from '../snapshot/collections';
import type { Advice } from './finding';

/** Joins the steps that several applications share, under one title each. */
export function joinAdvice(advice: readonly Advice[]): Advice[] {
  return [...groupBy(advice, ({ title, button }) => button ?? title).values()].map((alike) => ({
    ...alike[0],
    commands: [...new Set(alike.flatMap(({ commands }) => commands))],
  }));
}

/** The first of the steps that run the same commands. */
export function distinctAdvice(advice: readonly Advice[]): Advice[] {
  return distinct(advice, ({ title, commands }) => commands.join() || title);
}

/** One `avoid` for steps that come from several places, each with its own. */
export function joinWarnings(warnings: readonly (string | undefined)[]): string | undefined {
  return distinct(warnings.filter(Boolean)).join(' ') || undefined;
}
