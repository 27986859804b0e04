import { CORE_SCHEMA, load, YAMLException, type LoadOptions } from 'js-yaml';
import { InputError } from '../ports/input-error';
import { BadSyntax } from './bad-syntax';
import { indentOf, isTerminalNoise } from './paste';
import { countOf, excerpt } from './text';

export const MAX_YAML_NESTING = 50;

/** How many characters aliases may add to a document. Juju and kubectl write none, but other tools that save YAML do. */
export const MAX_YAML_ALIAS_GROWTH = 1_000_000;

const options: LoadOptions & { maxDepth: number } = { schema: CORE_SCHEMA, maxDepth: MAX_YAML_NESTING };

const isTooDeep = (error: unknown): boolean => error instanceof YAMLException && error.reason.includes('maxDepth');
const tooDeep = (): InputError => new InputError(`The YAML is nested over ${MAX_YAML_NESTING} deep.`);

/** The line with the widest margin and the most brackets, under the lines that it hangs from. */
function deepestBranch(lines: readonly string[]): string[] {
  let [deepest, most] = [0, 0];
  lines.forEach((line, at) => {
    const depth = line.search(/[^ -]/) + countOf('[', line) + countOf('{', line);
    if (depth > most) [deepest, most] = [at, depth];
  });
  const branch: string[] = [];
  for (let [at, below] = [deepest, Infinity]; at >= 0; at--) {
    const line = lines[at] ?? '';
    const indent = indentOf(line);
    // A list's items may stand level with their key.
    const level = indent + (line[indent] === '-' ? 0.5 : 0);
    if (level >= below || indent === line.length) continue;
    branch.push(line);
    below = level;
  }
  return branch.reverse();
}

/**
 * The parser would build all that comes before a deep part, which may be more than the heap. It is asked about one
 * branch first, since only it can tell nesting from the margins and brackets of a message.
 */
function refuseDeepBranch(lines: readonly string[]): void {
  try {
    load(deepestBranch(lines).join('\n'), options);
  } catch (error) {
    // Any other fault may come of the lines left out.
    if (isTooDeep(error)) throw tooDeep();
  }
}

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
  const own = lines.slice(start, lines.findLastIndex(isOwn) + 1);
  refuseDeepBranch(own);
  const text = own.join('\n');
  let document: unknown;
  try {
    document = load(text, options);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (isTooDeep(error)) throw tooDeep();
    if (error.reason.includes('single document'))
      throw new InputError('The YAML has several documents. Give just one.');
    const line = Math.min(start + error.mark.line + 1, lines.length);
    if (error.reason === 'duplicated mapping key')
      throw new InputError(`Line ${line} repeats a key of the YAML. Give each output a file of its own.`);
    throw new BadSyntax(`Line ${line} is not valid YAML`, `: ${excerpt(error.reason)}`);
  }
  if (text.includes('*')) refuseAliasGrowth(document, text.length);
  return document;
}
