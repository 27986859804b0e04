import { nearestTo } from '../../operations/access/resolve-name';
import { InputError } from '../../ports/input-error';
import { fullName } from '../../snapshot/model';
import { fits, splitPattern } from '../../snapshot/model-pattern';
import type { Snapshot } from '../../snapshot/snapshot';
import { listOf } from '../../text/wording';

const nameOf = ({ model }: Snapshot): string => fullName(model) ?? 'a model with no name';

/** Saved output seldom names a model's owner, and may name no controller or no model. What it does not say fits anything. */
export function fitsSaved(pattern: string, { model }: Snapshot): boolean {
  const wanted = splitPattern(pattern);
  return (['controller', 'owner', 'name'] as const).every((part) => {
    const own = model[part];
    return own === undefined || fits(wanted[part], own);
  });
}

/** The one model that `[CONTROLLER:][OWNER/]NAME` names. Throws an `InputError`. */
export function chooseModel(name: string, snapshots: readonly Snapshot[]): Snapshot {
  const fitting = snapshots.filter((snapshot) => fitsSaved(name, snapshot));
  const named = fitting.filter(({ model }) => model.name !== undefined);
  const [chosen, second] = named.length > 0 ? named : fitting;
  if (second)
    throw new InputError(`"${name}" fits several models: ${listOf(named.map(nameOf), 10)}. Give one in full.`);
  if (chosen) return chosen;
  const nearest = nearestTo(splitPattern(name).name, snapshots, ({ model }) => model.name ?? '');
  const choices = listOf([...new Set([...nearest, ...snapshots])].map(nameOf), 10);
  throw new InputError(`The files hold no model "${name}". They hold ${choices}.`);
}
