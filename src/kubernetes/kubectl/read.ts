import { opensJson, parseCleanJson } from '../../input/json';
import { pastedLines } from '../../input/paste';
import { excerpt } from '../../input/text';
import { parseWithoutQuoting } from '../../input/secret-document';
import { InputError } from '../../ports/input-error';
import { listedIn, type ListedObjects, type ListName, type Lists } from './lists';
import { inModel, namespaceOf } from './namespaces';
import { MAX_KUBECTL_LINES, opensKubectlText, scanKubectlText, type KubectlText } from './scan';

/** Each row becomes an object of a kilobyte or two. A table of all namespaces may have more. */
export const MAX_MODEL_ROWS = 50_000;

/** What one file holds of a model. Text has ages and no labels, so `combine` finishes reading it. */
export interface KubectlOutput extends KubectlText {
  readonly lists: Lists;
}

/** What kubectl printed, of any number of namespaces. */
export interface KubectlFile {
  /** Of its objects, but for nodes. */
  readonly names: readonly string[];
  /** Whether it shows nodes or volumes, which are in no namespace. */
  readonly isOfCluster: boolean;
  /** Whether it shows any kind of object that is of use, if only by an empty list of them. */
  readonly isOfUse: boolean;
  /** Whether it names this model's namespace. */
  readonly isOfModel: (model: string | undefined) => boolean;
  /** Throws an `InputError` if it is of other namespaces only. */
  readonly of: (model: string | undefined) => KubectlOutput;
}

/** For each use of a file, the kinds of which it must show one. */
const fitting = {
  pods: ['pods', 'services', 'claims', 'budgets', 'volumes'],
  events: ['events'],
  nodes: ['nodes'],
} satisfies Record<string, ListName[]>;

const describedKinds: Record<string, ListName> = {
  Pod: 'pods',
  Service: 'services',
  PersistentVolumeClaim: 'claims',
  Node: 'nodes',
};

const NO_TEXT: KubectlText = { rows: [], descriptions: [], wholeTables: [] };

const opensYaml = (line: string): boolean => /^(?:apiVersion|items|kind):/.test(line.trimStart());

interface Parsed extends KubectlText {
  readonly listed?: ListedObjects;
}

/** Reads lines that `pastedLines` has cleaned. */
function parseLines(lines: readonly string[], expected: keyof typeof fitting | undefined): Parsed {
  const start = lines.findIndex((line) => opensJson(line) || opensYaml(line) || opensKubectlText(line));
  const first = lines[start] ?? '';
  if (opensJson(first) || opensYaml(first)) {
    // A list may hold Secrets, and a pod its environment.
    const document = parseWithoutQuoting(lines, start);
    return { ...NO_TEXT, listed: listedIn(document, expected) };
  }
  const document = lines.findIndex((line) => line === '{' || line.startsWith('apiVersion:'));
  if (document >= 0) {
    throw new InputError(
      `Line ${document + 1} starts JSON or YAML after kubectl's text. Give it in a file of its own.`,
    );
  }
  return scanKubectlText(lines, expected);
}

/** Only JSON and YAML may be longer than kubectl's text, and the reader of that refuses one line too many. */
function linesOf(text: string): string[] {
  const head = pastedLines(text, MAX_KUBECTL_LINES + 1);
  const goesOn = head.length > MAX_KUBECTL_LINES && head.some((line) => opensJson(line) || opensYaml(line));
  return goesOn ? pastedLines(text) : head;
}

function shows({ listed, rows, descriptions, wholeTables }: Parsed, name: ListName): boolean {
  return (
    listed?.shows(name) ??
    ([...wholeTables, ...rows].some(({ kind }) => kind === name) ||
      descriptions.some(({ kind }) => name === 'events' || describedKinds[kind] === name))
  );
}

function toFile(parsed: Parsed): KubectlFile {
  const { listed, rows, descriptions, wholeTables } = parsed;
  const objects =
    listed?.namespaced ?? [...rows, ...descriptions].filter(({ kind }) => kind !== 'nodes' && kind !== 'Node');
  const namespaces = [...new Set((objects.length > 0 ? objects : wholeTables).map(({ namespace }) => namespace))];
  const named = namespaces.filter((name) => name !== undefined);
  return {
    names: objects.flatMap(({ name }) => name ?? []),
    isOfCluster: shows(parsed, 'nodes') || shows(parsed, 'volumes'),
    isOfUse: Object.values(fitting)
      .flat()
      .some((name) => shows(parsed, name)),
    isOfModel: (model) => namespaceOf(model, named) !== undefined,
    of(model) {
      const isOurs = inModel(namespaces, model);
      const keep = ({ kind, namespace }: { kind: string; namespace?: string }): boolean =>
        kind === 'nodes' || isOurs(namespace);
      const own = rows.filter(keep);
      if (own.length > MAX_MODEL_ROWS) {
        throw new InputError(
          `The input is over the limit of ${MAX_MODEL_ROWS.toLocaleString('en')} rows for one model.`,
        );
      }
      return {
        rows: own,
        descriptions: descriptions.filter(keep),
        wholeTables: wholeTables.filter(keep),
        lists: listed?.within(isOurs) ?? {},
      };
    },
  };
}

/**
 * The JSON, YAML or text of `kubectl get`, or the text of `kubectl describe`. An empty list is taken for the `expected`
 * kind, and with `mustShow` any other kind is refused. Throws an `InputError`.
 */
export function openKubectl(text: string, expected?: keyof typeof fitting, { mustShow = false } = {}): KubectlFile {
  const clean = parseCleanJson(text);
  const parsed =
    clean === undefined ? parseLines(linesOf(text), expected) : { ...NO_TEXT, listed: listedIn(clean, expected) };
  if (!mustShow || !expected || fitting[expected].some((name) => shows(parsed, name))) return toFile(parsed);
  // A document of another kind may be a Secret.
  const start = parsed.listed ? '' : ` It starts ${excerpt(text.slice(0, 1000))}.`;
  throw new InputError(
    `This is not a list of ${expected}.${start} Give the output of kubectl get ${expected}, best with -o json.`,
  );
}
