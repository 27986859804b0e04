import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { JOURNAL_SLACK_BYTES } from '../../src/local/journal';
import { LocalStore } from '../../src/local/store';
import { systemClock } from '../../src/ports/runtime';
import { STORE_FORMAT } from '../../src/ports/store';
import { scratchFolder } from '../support/scratch';
import { storeContract } from '../support/store-contract';

const at = (sort) => ({ partition: 'p', sort });
const values = async (store) => (await store.list('p')).map(({ value }) => value);

function open(directory, clock = systemClock) {
  const store = new LocalStore({ clock, directory });
  onTestFinished(() => store.close());
  return store;
}

async function folderHolding(...sorts) {
  const directory = scratchFolder();
  const store = open(directory);
  for (const sort of sorts) await store.put(at(sort), sort);
  store.close();
  return { directory, file: join(directory, 'store.jsonl') };
}

describe('the store in memory', () => storeContract((clock) => new LocalStore({ clock })));

describe('the store on disk', () => {
  storeContract((clock) => open(scratchFolder(), clock));

  it('keeps values, revisions and deletions over a restart, in a private file', async () => {
    const { directory, file } = await folderHolding('a', 'b');
    const first = open(directory);
    await first.delete(at('b'));
    const before = await first.list('p');
    first.close();
    expect(await open(directory).list('p')).toEqual(before);
    expect(before).toHaveLength(1);
    expect(statSync(file).mode & 0o077).toBe(0);
  });

  it('drops a last write that was torn at any byte, and carries on', async () => {
    const { directory, file } = await folderHolding('a', 'é');
    const whole = readFileSync(file);
    for (let length = whole.indexOf('\n') + 1; length < whole.length; length += 7) {
      writeFileSync(file, whole.subarray(0, length));
      const mended = open(directory);
      await mended.put(at('b'), 'b');
      mended.close();
      const next = open(directory);
      expect(await values(next)).toEqual(['a', 'b']);
      next.close();
    }
  });

  it.each([
    ['a later format', `{"format":${STORE_FORMAT + 1}}\n`, /format 2.*upgrade juju-check/],
    ['a damaged line', 'not JSON\n', /Line 2 of .*store.jsonl is damaged/],
  ])('refuses a file with %s, and leaves it as it is', async (_, line, message) => {
    const { directory, file } = await folderHolding('a');
    appendFileSync(file, line);
    const before = readFileSync(file, 'utf8');
    expect(() => open(directory)).toThrow(message);
    expect(readFileSync(file, 'utf8')).toBe(before);
  });

  it('does not grow with what is overwritten or has expired', async () => {
    const { directory, file } = await folderHolding('a');
    let now = 0;
    const store = open(directory, { now: () => now++ });
    for (let turn = 0; turn < 40; turn++) {
      await store.put(at('same'), 'x'.repeat(100_000));
      await store.put(at(`brief-${turn}`), 'x'.repeat(100_000), { expiresAt: now });
    }
    expect(statSync(file).size).toBeLessThan(1.5 * JOURNAL_SLACK_BYTES);
  });

  it('refuses a second process, and loses no confirmed write when the first is killed', async () => {
    const directory = scratchFolder();
    const outfile = join(scratchFolder(), 'writer.mjs');
    // The padding makes it rewrite the file every few turns, so that some kills land in a rewrite.
    const contents = `
      import { writeSync } from 'node:fs';
      import { LocalStore } from './src/local/store';
      const store = new LocalStore({ clock: Date, directory: process.argv[2] });
      const key = { partition: 'p', sort: 'count' };
      for (let count = (await store.get(key))?.value.count ?? 0; ; count++) {
        await store.put(key, { count, padding: 'x'.repeat(300_000) });
        writeSync(1, count + ' ');
      }`;
    await build({ stdin: { contents, resolveDir: '.' }, bundle: true, platform: 'node', format: 'esm', outfile });

    for (const writes of [2, 9, 20]) {
      const writer = spawn(process.execPath, [outfile, directory]);
      onTestFinished(() => writer.kill('SIGKILL'));
      let confirmed = '';
      writer.stdout.on('data', (chunk) => (confirmed += chunk));
      await vi.waitFor(() => expect(confirmed.split(' ').length).toBeGreaterThan(writes), { timeout: 60_000 });
      expect(() => open(directory)).toThrow(`Process ${writer.pid} is using ${directory}`);
      writer.kill('SIGKILL');
      await once(writer, 'close');
      const store = open(directory);
      const [{ count }] = await values(store);
      expect(count - Number(confirmed.trim().split(' ').at(-1))).toBeOneOf([0, 1]);
      store.close();
    }
  });
});
