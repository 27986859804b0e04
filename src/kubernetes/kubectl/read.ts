import { opensJson, parseCleanJson, parseJsonLines } from '../../input/json';
import { pastedLines } from '../../input/paste';
import { decodeText, excerpt } from '../../input/text';
import { parseYamlLines } from '../../input/yaml';
import { InputError } from '../../ports/input-error';
import { readLists, type ListName, type Lists } from './lists';
import { inModel } from './namespaces';
import { MAX_KUBECTL_LINES, opensKubectlText, scanKubectlText, type KubectlText } from './scan';

/** What one file holds of a model. Text has ages and no labels, so `combine` finishes reading it. */
export interface KubectlOutput extends KubectlText {
  readonly lists: Lists;
}

/** For each use of a file, the kinds of which it must show one. */
const fitting = {
  pods: ['pods', 'services', 'claims'],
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

function ofModel({ rows, descriptions, wholeTables }: KubectlText, model: string | undefined): KubectlText {
  const namespaced = [...rows, ...descriptions].filter(({ kind }) => kind !== 'nodes' && kind !== 'Node');
  const isOurs = inModel(
    (namespaced.length > 0 ? namespaced : wholeTables).map(({ namespace }) => namespace),
    model,
  );
  const keep = ({ kind, namespace }: { kind: string; namespace?: string }): boolean =>
    kind === 'nodes' || isOurs(namespace);
  return { rows: rows.filter(keep), descriptions: descriptions.filter(keep), wholeTables: wholeTables.filter(keep) };
}

/** Reads lines that `pastedLines` has cleaned. */
export function readKubectlLines(lines: readonly string[], expected: ListName, model?: string): KubectlOutput {
  const start = lines.findIndex((line) => opensJson(line) || opensYaml(line) || opensKubectlText(line));
  const first = lines[start] ?? '';
  if (opensJson(first)) return { ...NO_TEXT, lists: readLists(parseJsonLines(lines, start), expected, model) };
  if (opensYaml(first)) return { ...NO_TEXT, lists: readLists(parseYamlLines(lines, start), expected, model) };
  const document = lines.findIndex((line) => line === '{' || line.startsWith('apiVersion:'));
  if (document >= 0) {
    throw new InputError(
      `Line ${document + 1} starts JSON or YAML after kubectl's text. Give it in a file of its own.`,
    );
  }
  return { ...ofModel(scanKubectlText(lines, expected), model), lists: {} };
}

/** Only JSON and YAML may be longer than kubectl's text, and the reader of that refuses one line too many. */
function linesOf(text: string): string[] {
  const head = pastedLines(text, MAX_KUBECTL_LINES + 1);
  const goesOn = head.length > MAX_KUBECTL_LINES && head.some((line) => opensJson(line) || opensYaml(line));
  return goesOn ? pastedLines(text) : head;
}

function shows({ lists, rows, descriptions, wholeTables }: KubectlOutput, name: ListName): boolean {
  return (
    lists[name] !== undefined ||
    [...wholeTables, ...rows].some(({ kind }) => kind === name) ||
    descriptions.some(({ kind }) => name === 'events' || describedKinds[kind] === name)
  );
}

/**
 * The JSON, YAML or text of `kubectl get`, or the text of `kubectl describe`. `model` picks among namespaces, as
 * `--all-namespaces` gives. Throws an `InputError`.
 */
export function readKubectl(input: string | Uint8Array, expected: keyof typeof fitting, model?: string): KubectlOutput {
  const text = decodeText(input);
  const clean = parseCleanJson(text);
  const output =
    clean === undefined
      ? readKubectlLines(linesOf(text), expected, model)
      : { ...NO_TEXT, lists: readLists(clean, expected, model) };
  if (fitting[expected].some((name) => shows(output, name))) return output;
  throw new InputError(
    `This is not a list of ${expected}. It starts ${excerpt(text.slice(0, 1000))}. Give the output of kubectl get ${expected}, best with -o json.`,
  );
}
