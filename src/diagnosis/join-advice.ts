import { groupBy } from '../snapshot/collections';
import type { Advice } from './finding';

/** Joins the steps that several applications share, under one title each. */
export function joinAdvice(advice: readonly Advice[]): Advice[] {
  return [...groupBy(advice, ({ title, button }) => button ?? title).values()].map((alike) => ({
    ...alike[0],
    commands: [...new Set(alike.flatMap(({ commands }) => commands))],
  }));
}
