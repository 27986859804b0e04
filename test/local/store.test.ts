import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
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

function open(directory, clock = systemClock, log = undefined) {
  const store = new LocalStore({ clock, directory, log });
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

/** A program that opens `store` in the directory that it is given. */
async function programOf(body) {
  const outfile = join(scratchFolder(), 'writer.mjs');
  const contents = `
    import { LocalStore } from './src/local/store';
    const store = new LocalStore({ clock: Date, directory: process.argv[2] });
    ${body}`;
  await build({ stdin: { contents, resolveDir: '.' }, bundle: true, platform: 'node', format: 'esm', outfile });
  return outfile;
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

  it('refuses a file of a later format, and leaves it as it is', async () => {
    const { directory, file } = await folderHolding('a');
    appendFileSync(file, `{"format":${STORE_FORMAT + 1}}\n`);
    const before = readFileSync(file, 'utf8');
    expect(() => open(directory)).toThrow(/format 3.*upgrade juju-check/);
    expect(readFileSync(file, 'utf8')).toBe(before);
  });

  it.each([
    ['is not JSON', () => 'not JSON', 'line 2 of store.jsonl'],
    ['holds a value that is not JSON', (line) => line.replace('\\"b\\"', '{b'), 'p/b'],
    ['has a misspelt key', (line) => line.replace('"row"', '"rpw"'), 'p/b'],
  ])('keeps aside a line that %s, logs it once, and serves the rest', async (_, damage, name) => {
    const { directory, file } = await folderHolding('a', 'b', 'c');
    const lines = readFileSync(file, 'utf8').split('\n');
    writeFileSync(file, lines.with(1, damage(lines[1])).join('\n'));
    const log = { error: vi.fn() };
    open(directory, systemClock, log).close();
    const store = open(directory, systemClock, log);
    expect(await values(store)).toEqual(['a', 'c']);
    expect((await store.keptAside()).names).toEqual([name]);
    expect(JSON.parse(readFileSync(join(directory, 'kept-aside.jsonl'), 'utf8')).text).toBe(damage(lines[1]));
    expect(log.error.mock.calls).toMatchObject([[{ item: name }, 'A damaged item was set aside']]);
  });

  it('does not go back to an older value of an item whose last change is damaged', async () => {
    const { directory, file } = await folderHolding('a', 'b', 'a');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/.{9}\n$/, '\n'));
    expect(await values(open(directory))).toEqual(['b']);
  });

  it.each([
    ['its directory is removed', ({ directory }) => rmSync(directory, { recursive: true })],
    ['its file is removed', ({ file }) => rmSync(file)],
    ['its file is emptied', ({ file }) => writeFileSync(file, '')],
  ])('has all that it confirmed on the disk after %s', async (_, remove) => {
    const place = await folderHolding('a');
    const store = open(place.directory);
    remove(place);
    await store.put(at('b'), 'b');
    expect(() => open(place.directory)).toThrow(/is using/);
    store.close();
    expect(await values(open(place.directory))).toEqual(['a', 'b']);
  });

  it('confirms nothing once its file is replaced, and leaves the new one alone', async () => {
    const [{ directory, file }, backup] = [await folderHolding('a'), await folderHolding('restored')];
    const store = open(directory);
    renameSync(backup.file, file);
    for (const sort of ['b', 'c']) await expect(store.put(at(sort), sort)).rejects.toThrow(/was replaced/);
    store.close();
    expect(await values(open(directory))).toEqual(['restored']);
  });

  it('confirms nothing that a full disk did not take, and carries on when there is room', async () => {
    const directory = scratchFolder();
    const program = await programOf(`
      const put = (sort, size) => store.put({ partition: 'p', sort }, 'x'.repeat(size)).catch(({ message }) => message);
      console.log(JSON.stringify([await put('a', 1), await put('b', 100_000), await put('c', 2)]));`);
    // Past the limit on a file's size a write stops half-way, as it does on a full disk.
    const output = execFileSync('sh', ['-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, program, directory]);
    expect(JSON.parse(output)).toEqual([true, expect.stringMatching(/could not write.*has room/), true]);
    expect(await values(open(directory))).toEqual(['x', 'xx']);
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
    // The padding makes it rewrite the file every few turns, so that some kills land in a rewrite.
    const outfile = await programOf(`
      import { writeSync } from 'node:fs';
      const key = { partition: 'p', sort: 'count' };
      for (let count = (await store.get(key))?.value.count ?? 0; ; count++) {
        await store.put(key, { count, padding: 'x'.repeat(300_000) });
        writeSync(1, count + ' ');
      }`);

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
