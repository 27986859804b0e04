import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that is removed when the test ends or, given `afterAll`, the file. */
export function scratchFolder(atEnd = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'juju-check-'));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A scratch folder with these files, by path. */
export function folderOf(files) {
  const folder = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
