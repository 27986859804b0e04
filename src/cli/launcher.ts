#!/usr/bin/env node
// Turns on Node's compile cache, which must be done before the program is loaded.
import { lstatSync, mkdirSync } from 'node:fs';
import module from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Node 20 has none. */
const { enableCompileCache } = module as { enableCompileCache?: (folder: string) => unknown };

/** Cached code is run, so on a shared host the folder must be closed to everyone else. */
function isOurs(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = lstatSync(folder);
    return uid === process.getuid?.() && (mode & 0o022) === 0;
  } catch {
    return false;
  }
}

const folder = join(tmpdir(), 'node-compile-cache');
if (enableCompileCache && isOurs(folder)) enableCompileCache(folder);

void import('./main');
