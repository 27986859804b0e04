import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { localSecrets, MAX_SECRET_BYTES } from '../../src/local/secrets';
import { scratchFolder } from '../support/scratch';

afterEach(() => vi.unstubAllEnvs());

function fileHolding(text, path = join(scratchFolder(), 'token')) {
  writeFileSync(path, text);
  return path;
}

it('reads a file anew each time, without its newline', async () => {
  const path = fileHolding('first\n');
  expect(await localSecrets.get(`file:${path}`)).toBe('first');
  fileHolding('second\n', path);
  expect(await localSecrets.get(`file:${path}`)).toBe('second');
});

it('reads a file that PowerShell saved', async () => {
  expect(await localSecrets.get(`file:${fileHolding(Buffer.from('\uFEFFfirst\r\n', 'utf16le'))}`)).toBe('first');
});

it('reads the environment', async () => {
  vi.stubEnv('A_TOKEN', 'value');
  expect(await localSecrets.get('env:A_TOKEN')).toBe('value');
});

it.each([
  ['an unset variable', () => 'env:NO_SUCH_TOKEN', /env:NO_SUCH_TOKEN is empty or not set/],
  ['an empty file', () => `file:${fileHolding('\n')}`, /is empty/],
  ['a missing file', () => `file:${scratchFolder()}/absent`, /absent cannot be read \(ENOENT\)/],
  ['a huge file', () => `file:${fileHolding('x'.repeat(MAX_SECRET_BYTES + 1))}`, /is over 65536 bytes/],
  ['a parameter', () => 'ssm:/token', /only on AWS/],
  ['a pasted secret, without quoting it', () => 'xoxb-123', /^A setting that should refer to a secret does not. Write/],
])('refuses %s', async (_, reference, message) => {
  await expect(localSecrets.get(reference())).rejects.toThrow(message);
});
