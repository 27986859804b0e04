import { opensJson, parseCleanJson, parseJsonLines } from '../../input/json';
import { pastedLines } from '../../input/paste';
import { decodeText } from '../../input/text';
import { parseYamlLines } from '../../input/yaml';
import type { Status } from '../../snapshot/status';
import { fromDocument } from './document';
import { readHeader } from './table/headers';
import { fromTable } from './table/read';

function opensYaml(line: string): boolean {
  return /^(?:model|machines|applications|application-endpoints):(?: \{.*)?$|^(?:environment|apiVersion): \S+$/.test(
    line.trim(),
  );
}

/** `juju status` as a table, JSON or YAML, or a raw FullStatus, told apart by content. Throws an `InputError`. */
export function readStatus(input: string | Uint8Array): Status {
  const text = decodeText(input);
  const clean = parseCleanJson(text);
  if (clean !== undefined) return fromDocument(clean);

  const lines = pastedLines(text);
  const start = lines.findIndex((line) => opensJson(line) || opensYaml(line) || readHeader(line) !== undefined);
  const first = lines[start] ?? '';
  if (opensJson(first)) return fromDocument(parseJsonLines(lines, start));
  if (opensYaml(first)) return fromDocument(parseYamlLines(lines, start));
  return fromTable(lines);
}
