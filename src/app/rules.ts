import { checkIds } from '../checks/index';
import { checkOfRule, loggedLinesBy } from '../checks/user-rules';
import { ConfigError } from '../config/load';
import type { Check } from '../diagnosis/check';
import type { Keep } from '../juju/log/keeper';
import { patternSetOf, type PatternSet } from '../knowledge/pattern-set';
import type { RulesFile } from '../knowledge/user-rules';
import { perObject } from '../snapshot/collections';

/** Every rule's `when.log`, or nothing where no rule has one. */
const logPatternsOf = perObject((files: readonly RulesFile[]): PatternSet | undefined => {
  const patterns = new Set(files.flatMap(({ rules }) => rules.flatMap(({ when }) => when.log ?? [])));
  return patterns.size === 0 ? undefined : patternSetOf([...patterns]);
});

/** The checks that users' rules make. Snoozes and ignores go by id, so none may be taken twice. */
export function userChecksOf(files: readonly RulesFile[]): Check[] {
  const owners = new Map(checkIds.map((id) => [id, 'a check of juju-check']));
  const logged = loggedLinesBy(logPatternsOf(files) ?? (() => []));
  return files.flatMap(({ file = 'the configuration', rules }) =>
    rules.map((rule, index) => {
      const owner = owners.get(rule.id);
      if (owner !== undefined)
        throw new ConfigError(`Cannot use ${file}: rules[${index}].id: ${rule.id} is already ${owner}`);
      owners.set(rule.id, `a rule in ${file}`);
      return checkOfRule(rule, logged);
    }),
  );
}

/** A log's reader keeps few lines below WARNING, unless a rule looks for them. */
export function linesWantedBy(files: readonly RulesFile[]): Keep | undefined {
  const patternsIn = logPatternsOf(files);
  return patternsIn && ((message) => patternsIn(message).length > 0);
}
