import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';

const root = join(import.meta.dirname, '../../../shared');

export const sharedPath = (...parts) => join(root, ...parts);

/** A suite that reads the corpus, cases or schemas beside the checkout. Without them it skips and says so. */
export function describeShared(title, folder, suite) {
  if (existsSync(sharedPath(folder))) return void describe(title, suite);
  // The default reporter shows no title of a skipped test.
  process.stderr.write(`Skipping "${title}": ../shared/${folder} is not beside this checkout.\n`);
  it.skip(title);
}
