import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that is removed when the test ends or, given `afterAll`, the file. */
export function scratchFolder(atEnd = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'juju-check-'));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
