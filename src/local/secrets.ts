import { readFile, stat } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { HopError } from '../ports/hop-error';
import type { Secrets } from '../ports/runtime';

export const MAX_SECRET_BYTES = 65_536;

/** Reads `file:PATH` and `env:NAME` anew at each use. */
export const localSecrets: Secrets = {
  async get(reference) {
    const secret = (await read(reference)).trim();
    if (secret === '') throw unusable(`The secret ${reference} is empty or not set.`, 'Give it a value.');
    return secret;
  },
};

async function read(reference: string): Promise<string> {
  if (reference.startsWith('env:')) return process.env[reference.slice('env:'.length)] ?? '';
  if (reference.startsWith('file:')) return readSecretFile(reference.slice('file:'.length));
  if (reference.startsWith('ssm:')) {
    throw unusable(`The secret ${reference} can be read only on AWS.`, 'Use file:PATH or env:NAME here.');
  }
  // Not quoted, since it may be the secret itself.
  throw unusable('A setting that should refer to a secret does not.', 'Write file:PATH or env:NAME.');
}

async function readSecretFile(path: string): Promise<string> {
  try {
    if ((await stat(path)).size <= MAX_SECRET_BYTES) return legacyHookDecode(await readFile(path));
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? String(error.code) : 'unknown error';
    throw unusable(`The secret file ${path} cannot be read (${code}).`, 'Check its path and its permissions.');
  }
  throw unusable(`The secret file ${path} is over ${MAX_SECRET_BYTES} bytes.`, 'Check that it is the right file.');
}

function unusable(problem: string, next: string): HopError {
  return new HopError({ hop: 'secrets', fault: 'not-found', problem, next });
}
