import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { MAX_FOUND_LOG_BYTES } from '../../src/app/saved/log-ends';
import { readFiles } from '../../src/cli/files';
import { tarHeader, tarOf, zipOf } from '../support/archives';
import { refusal, run } from '../support/program';
import { folderOf, scratchFolder } from '../support/scratch';
import { fixture, fixturePath } from '../support/statuses';

const SECRET = 'correct horse battery staple';
const status = fixture('status/machines.yaml');
const failure = (heading, error) =>
  [
    `${heading} ERROR unit.db/1.juju-log Uncaught exception while in charm code:`,
    'Traceback (most recent call last):',
    error,
    `${heading} ERROR juju.worker.uniter.operation hook "database-relation-changed" (via hook dispatching script: dispatch) failed: exit status 1\n`,
  ].join('\n');

/** As juju-crashdump lays one out. */
const dump = {
  'dump/1/baremetal/var/lib/juju/agents/unit-db-1/agent.conf': `apipassword: ${SECRET}\n`,
  'dump/1/baremetal/var/lib/juju/agents/unit-db-1/charm/tests/status.json': fixture('kubectl/status.json'),
  'dump/1/baremetal/var/log/juju/unit-db-1.log': failure('2024-05-02 09:00:00', 'KeyError: 1').repeat(2),
  'dump/1/baremetal/var/log/syslog': 'May  2 09:00:00 host kernel: up\n',
  'dump/debug_log.txt': failure('unit-db-1: 2024-05-02 11:00:00', 'KeyError: 1'),
  'dump/juju_status.yaml': status,
  'dump/secrets.json': JSON.stringify({ apiVersion: 'v1', items: [{ kind: 'Secret', data: { key: SECRET } }] }),
};

async function read(archive, name = 'archive') {
  return readFiles([join(folderOf({ [name]: await archive }), name)], {});
}

it.each([
  ['tar', () => tarOf(dump)],
  ['tar with gzip', () => tarOf(dump, 'gzip')],
  ['tar with xz', () => tarOf(dump, 'xz')],
  ['zip', () => zipOf(dump)],
  ['zip of a tar with xz', async () => zipOf({ 'dump.tar.xz': await tarOf(dump, 'xz') })],
])('reads a %s as it does the folder', async (_, make) => {
  const { snapshots } = await read(make());
  expect(snapshots).toEqual((await readFiles([folderOf(dump)], {})).snapshots);
  expect(snapshots.map(({ model, log }) => [model.name, log.records.length])).toEqual([['shop', 4]]);
});

it('says what it used, shows no secret and unpacks nothing', async () => {
  const [folder, home] = [folderOf({ 'dump.tar.gz': await tarOf(dump, 'gzip') }), scratchFolder()];
  const { code, stdout } = await run(['file', 'dump.tar.gz'], { cwd: folder, env: { HOME: home } });
  expect([code, readdirSync(folder), readdirSync(home)]).toEqual([1, ['dump.tar.gz'], []]);
  expect(stdout).toMatch(
    /KeyError[^]*\nUsed 3 of 7 files: 1 status \(juju_status.yaml\), 2 logs \(.*debug_log.txt\)\.\n$/,
  );
  expect(stdout).not.toContain(SECRET);
});

it('follows no link', async () => {
  const linkname = fixturePath('kubectl/status.json');
  const { snapshots } = await read(tarOf({ status, soft: { linkname }, hard: { linkname, type: 'link' } }));
  expect(snapshots).toHaveLength(1);
});

it('reads one compressed file as that file, also from standard input', async () => {
  const { stdout } = await run(['file', '-', '--format', 'json'], { input: gzipSync(status) });
  expect(JSON.parse(stdout).model.name).toBe('shop');
});

it('reads the end of logs that are too long, and says so', async () => {
  const chatter = `unit-db-1: 08:00:00 DEBUG unit.db/1.juju-log ${'x'.repeat(10_000)}\n`;
  const log = chatter.repeat(MAX_FOUND_LOG_BYTES / 10_000) + failure('unit-db-1: 09:00:00', 'KeyError: 2');
  const { snapshots, note } = await read(tarOf({ status, log }));
  expect(snapshots[0].log.records.at(-2).message).toContain('KeyError: 2');
  expect(note).toContain('only the last 32768 kB');
});

it.each(['none', 'gzip', 'xz'])('uses what came before a cut, with compression %s, and is not whole', async (kind) => {
  const noise = Array.from({ length: 400_000 }, (_, n) => Math.sin(n)).join();
  const archive = await tarOf({ status, noise }, kind);
  const { snapshots, unread } = await read(archive.subarray(0, archive.length - 20_000));
  expect(snapshots[0].status.gaps).toEqual([expect.stringMatching(/archive is damaged or cut short/)]);
  expect(unread).toHaveLength(1);
});

it.each([
  ['expands too far', async () => gzipSync(await tarHeader('log', 3 * 2 ** 30)), /limit of 2,048 MB unpacked/],
  ['is packed in another way', () => Uint8Array.from({ length: 900 }, (_, n) => n * 7), /not text, or a tar or zip/],
  ['holds nothing of use', () => tarOf({ notes: 'lunch' }), /no Juju status or log among/],
  ['is no whole zip', () => zipOf(dump).subarray(0, 100), /archive: The archive is damaged/],
])('refuses an archive that %s', async (_, make, message) => {
  expect(await run(['file', 'archive'], { cwd: folderOf({ archive: await make() }) })).toEqual(refusal(message));
});
