import { BadSyntax } from './bad-syntax';
import { opensJson, parseJsonLines } from './json';
import { parseYamlLines } from './yaml';

/** JSON or YAML whose values may be secrets that the mask does not know: an error gives the line, and no text. */
export function parseWithoutQuoting(lines: readonly string[], start: number): unknown {
  try {
    return opensJson(lines[start] ?? '') ? parseJsonLines(lines, start) : parseYamlLines(lines, start);
  } catch (error) {
    throw error instanceof BadSyntax ? new BadSyntax(error.fault) : error;
  }
}
