import { CORE_SCHEMA, load, YAMLException, type LoadOptions } from 'js-yaml';
import { InputError } from '../ports/input-error';
import { indentOf, isTerminalNoise } from './paste';
import { excerpt } from './text';

export const MAX_YAML_NESTING = 50;

/** How many characters aliases may add to a document. Juju and kubectl write none, but other tools that save YAML do. */
export const MAX_YAML_ALIAS_GROWTH = 1_000_000;

const options: LoadOptions & { maxDepth: number } = { schema: CORE_SCHEMA, maxDepth: MAX_YAML_NESTING };

/** The parser shares an aliased value, so the cost of a chain or a loop of aliases would fall on whoever reads it. */
function refuseAliasGrowth(document: unknown, length: number): void {
  let room = length + MAX_YAML_ALIAS_GROWTH;
  const waiting = [document];
  while (waiting.length > 0) {
    const value = waiting.pop();
    room -= typeof value === 'string' ? value.length : 0;
    if (typeof value === 'object' && value !== null) {
      for (const [key, child] of Object.entries(value)) {
        room -= Array.isArray(value) ? 1 : key.length + 1;
        waiting.push(child);
      }
    }
    if (room < 0) {
      throw new InputError(
        `The YAML's aliases add over ${MAX_YAML_ALIAS_GROWTH.toLocaleString('en')} characters to it.`,
      );
    }
  }
}

/** The YAML document that starts at the line `start`, however far it is indented and whatever prompt follows it. */
export function parseYamlLines(lines: readonly string[], start: number): unknown {
  const margin = indentOf(lines[start] ?? '');
  const isOwn = (line: string): boolean =>
    line.trim() !== '' &&
    !isTerminalNoise(line) &&
    (indentOf(line) > margin || /^(?:- |[a-z][\w-]*:)/.test(line.trim()));
  const text = lines.slice(start, lines.findLastIndex(isOwn) + 1).join('\n');
  let document: unknown;
  try {
    document = load(text, options);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) throw new InputError(`The YAML is nested over ${MAX_YAML_NESTING} deep.`);
    if (error.reason.includes('single document'))
      throw new InputError('The YAML has several documents. Give just one.');
    const line = Math.min(start + error.mark.line + 1, lines.length);
    throw new InputError(`Line ${line} is not valid YAML: ${excerpt(error.reason)}. Save the command's output again.`);
  }
  if (text.includes('*')) refuseAliasGrowth(document, text.length);
  return document;
}
