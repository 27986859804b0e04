import * as z from 'zod';
import { linearFinder, syntaxErrorIn } from './linear-patterns';
import { matchStatus } from './matcher';
import { pattern, ruleId, whenShape } from './rule-schema';
import { statusRuleSchema } from './schema';

const MAX_RULES = 1000;

const linearPattern = pattern.superRefine((source, context) => {
  const error = syntaxErrorIn(source);
  if (error === undefined) return;
  const message = `${error} (the syntax is RE2's, with no look-around or back-references)`;
  context.addIssue({ code: 'custom', message, continue: false });
});

const names = z.array(z.string().regex(/^[a-z\d*-]{1,200}$/i, 'expected a name, where * stands for anything')).min(1);

/** A built-in rule with no button, which may also name applications, read the log, or be a check of its own. */
const userRuleShape = statusRuleSchema
  .omit({ action: true })
  .partial({ means: true, examples: true })
  .extend({
    id: ruleId.describe("With no `means`, the finding's check."),
    charms: names.optional(),
    applications: names.optional(),
    when: z.strictObject({ ...whenShape, message: linearPattern.optional(), log: linearPattern.optional() }),
    severity: z.enum(['critical', 'warning', 'info']).default('warning'),
  });

export type UserRule = z.infer<typeof userRuleShape>;

/** Each mistake that the keys' own types cannot show, with the path of its key. */
function* mistakesIn(rule: UserRule): Iterable<[string, ...(string | number)[]]> {
  const { means, when, cause, examples = [], lookAlikes = [] } = rule;
  if (means === undefined) {
    if (cause === undefined) yield ['is required, unless the rule has `means`', 'cause'];
    for (const key of ['endpoint', 'beside', 'holdsRollout'] as const) if (key in rule) yield ['needs `means`', key];
  } else {
    if (when.log !== undefined) yield ['cannot go with `means`, which is about a status', 'when', 'log'];
    if ((when.status ?? when.message) === undefined) yield ['needs a status or a message', 'when'];
  }
  const fits = ({ status, message }: (typeof examples)[number]): boolean =>
    matchStatus([rule], { value: status, message }, linearFinder) !== undefined;
  for (const [at, each] of examples.entries()) if (!fits(each)) yield ['does not fit the rule', 'examples', at];
  for (const [at, each] of lookAlikes.entries()) if (fits(each)) yield ['fits the rule', 'lookAlikes', at];
}

const userRuleSchema = userRuleShape.superRefine((rule, context) => {
  for (const [message, ...path] of mistakesIn(rule)) context.addIssue({ code: 'custom', message, path });
});

export const rulesFileSchema = z.strictObject({
  /** Set where the file is read, so that a later error can name it. */
  file: z.string().optional(),
  rules: z.array(userRuleSchema).max(MAX_RULES),
});

export type RulesFile = z.infer<typeof rulesFileSchema>;
