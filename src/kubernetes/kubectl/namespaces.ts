import { excerpt } from '../../input/text';
import { InputError } from '../../ports/input-error';

/** The namespace that a model has among these, if it has one. A controller's own is named after the controller. */
export function namespaceOf(model: string | undefined, names: readonly string[]): string | undefined {
  const ofController = model === 'controller' ? names.filter((name) => name.startsWith('controller-')) : [];
  return ofController.length === 1 ? ofController[0] : names.find((name) => name === model);
}

/**
 * Given the namespace of each thing in an output, where it has one, gives a test for those of the model. Another
 * model's pods would make every unit of this one look as if its pod were gone.
 */
export function inModel(
  namespaces: readonly (string | undefined)[],
  model: string | undefined,
): (namespace: string | undefined) => boolean {
  const names = [...new Set(namespaces)].filter((name) => name !== undefined);
  const wanted = namespaceOf(model, names) ?? model;
  if (names.length === 0 || (wanted === undefined && names.length === 1)) return () => true;
  if (wanted !== undefined && (names.includes(wanted) || namespaces.includes(undefined))) {
    return (namespace = wanted) => namespace === wanted;
  }
  const found = names.length === 1 ? `the namespace ${excerpt(names.join())}` : `${names.length} namespaces`;
  const but = wanted === undefined ? '' : `, but the model is ${excerpt(wanted)}`;
  throw new InputError(`The list is of ${found}${but}. Run kubectl with -n and the model's name.`);
}
