import { checks as ownChecks } from '../checks/index';
import type { Check } from '../diagnosis/check';
import { nearestTo } from '../operations/access/resolve-name';
import { InputError } from '../ports/input-error';
import { explanationView } from '../views/answers';
import { printMessage } from './answer';
import { readRules, type RuleOptions } from './rules';
import { paintFor, print } from './terminal';

export function checkNamed(name: string, checks: readonly Check[]): Check {
  const check = checks.find(({ id }) => id === name.toLowerCase());
  if (check) return check;
  const [nearest] = nearestTo(name, checks, ({ id }) => id);
  const next = nearest ? `Did you mean ${nearest.id}?` : 'Run juju-check explain to list them.';
  throw new InputError(`There is no check called "${name}". ${next}`);
}

/** With no name, lists every check. */
export async function runExplain(name: string | undefined, { rules }: RuleOptions): Promise<void> {
  const checks = [...ownChecks, ...(await readRules(rules)).checks];
  if (name === undefined) {
    const paint = paintFor(process.stdout);
    print(checks.map(({ id, explanation }) => `${paint('bold', id)}\n  ${explanation.finds}`).join('\n'));
    return;
  }
  printMessage(explanationView({ kind: 'explanation', check: checkNamed(name, checks) }));
}
