import * as z from 'zod';
import { opensJson, parseCleanJson, parseJsonLines } from '../input/json';
import { pastedLines } from '../input/paste';
import { isRecord, parseShape } from '../input/shape';
import { decodeText, excerpt } from '../input/text';
import { parseYamlLines } from '../input/yaml';
import { InputError } from '../ports/input-error';

type Kind = 'Pod' | 'Event';

const itemsSchema = z.array(
  z.looseObject({
    kind: z.string().optional(),
    metadata: z.looseObject({ name: z.unknown().optional(), namespace: z.string().optional() }).nullish(),
  }),
);

type Item = z.infer<typeof itemsSchema>[number];

function notAList(kind: Kind): InputError {
  const plural = `${kind.toLowerCase()}s`;
  return new InputError(`This is not a list of ${plural}. Give the output of kubectl get ${plural} -o json.`);
}

function parseDocument(text: string, kind: Kind): unknown {
  const clean = parseCleanJson(text);
  if (clean !== undefined) return clean;
  const lines = pastedLines(text);
  const start = lines.findIndex((line) => opensJson(line) || /^(?:apiVersion|items|kind):/.test(line.trimStart()));
  if (start < 0) throw notAList(kind);
  return opensJson(lines[start] ?? '') ? parseJsonLines(lines, start) : parseYamlLines(lines, start);
}

function itemsOf(document: unknown, kind: Kind): unknown {
  if (Array.isArray(document)) return document;
  if (!isRecord(document)) throw notAList(kind);
  if (document.kind === kind) return [document];
  const isOtherList = typeof document.kind === 'string' && !['List', `${kind}List`].includes(document.kind);
  if (isOtherList || !('items' in document)) throw notAList(kind);
  return document.items ?? [];
}

/** Another model's pods would make every unit of this one look as if its pod were gone. */
function inNamespace(items: Item[], namespace: string | undefined): Item[] {
  const names = [...new Set(items.flatMap(({ metadata }) => metadata?.namespace ?? []))];
  const ofController = namespace === 'controller' ? names.filter((name) => name.startsWith('controller-')) : [];
  const wanted = ofController.length === 1 ? ofController[0] : namespace;
  if (names.length === 0 || (wanted === undefined && names.length === 1)) return items;
  if (wanted !== undefined && names.includes(wanted)) {
    return items.filter(({ metadata }) => (metadata?.namespace ?? wanted) === wanted);
  }
  const found = names.length === 1 ? `the namespace ${excerpt(names.join())}` : `${names.length} namespaces`;
  const model = wanted === undefined ? '' : `, but the model is ${excerpt(wanted)}`;
  throw new InputError(`The list is of ${found}${model}. Run kubectl with -n and the model's name.`);
}

/** A pod is tied to its unit by name, so one that an editor changed would make that unit look dead. */
function refuseAlteredName({ metadata }: Item): void {
  const name = metadata?.name;
  if (typeof name === 'string' && !/^[a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?$/.test(name)) {
    throw new InputError(`The pod's name ${excerpt(name)} has a character that Kubernetes does not allow there.`);
  }
}

/** The objects of one kind in what `kubectl get` printed. Other kinds, as in `kubectl get all`, are passed over. */
export function readList<T>(
  input: string | Uint8Array,
  kind: Kind,
  namespace: string | undefined,
  convert: (raw: unknown) => T,
): T[] {
  const all = parseShape(itemsSchema, itemsOf(parseDocument(decodeText(input), kind), kind), 'the list', ['items']);
  const items = all.filter((item) => (item.kind ?? kind) === kind);
  if (items.length === 0 && all.length > 0) throw notAList(kind);
  return inNamespace(items, namespace).map((item) => {
    try {
      if (kind === 'Pod') refuseAlteredName(item);
      return convert(item);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`Item ${all.indexOf(item) + 1} of the list: ${error.message}`, { cause: error });
    }
  });
}
