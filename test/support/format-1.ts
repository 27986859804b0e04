import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './scratch';

/** Items as format 1 wrote them. The file never changes: a later format must open it, as it is or by a migration. */
export const formatOneItems = JSON.parse(
  readFileSync(new URL('../fixtures/store-format-1.json', import.meta.url), 'utf8'),
);

/** A state directory that holds these items in format 1. */
export function stateOfFormatOne(items) {
  const directory = scratchFolder();
  const lines = items.map(({ key, value, expiresAt }, revision) => {
    const row = { json: JSON.stringify(value), revision: String(revision), expiresAt };
    return `${JSON.stringify({ format: 1, ...key, row })}\n`;
  });
  writeFileSync(join(directory, 'store.jsonl'), lines.join(''));
  return directory;
}
