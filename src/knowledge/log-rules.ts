import { knowledge } from 'virtual:knowledge';
import { memoized } from '../snapshot/collections';
import type { Application } from '../snapshot/status';
import { charmNameOf, familyOf } from './families';
import { matchLog, type Match } from './matcher';
import type { Family, LogRule } from './schema';

/** A rule that names a cause comes before one that knows only what wraps it, and of each the charm's own come first. */
const rulesOf = memoized((family: Family | undefined) => {
  const all = [...(family?.exceptions ?? []), ...knowledge.logLines].filter(({ weight }) => weight !== 'harmless');
  return all.sort((a, b) => Number(a.weight === 'wrapper') - Number(b.weight === 'wrapper'));
});

/** The rule that explains one line of an application's log. */
export function logRuleFor(application: Application | undefined, line: string): Match<LogRule> | undefined {
  const charm = application ? charmNameOf(application) : '';
  const rules = rulesOf(familyOf(application)).filter(({ charms }) => charms?.includes(charm) ?? true);
  return matchLog(rules, line);
}

export function isHarmlessLine(line: string): boolean {
  const rules = knowledge.logLines.filter(({ weight }) => weight === 'harmless');
  return matchLog(rules, line) !== undefined;
}
