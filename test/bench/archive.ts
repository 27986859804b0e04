import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pack } from 'tar-stream';
import { program } from './bastion';
import { PEAK_MEMORY, runNode, timeOf } from './file';
import { debugLog, failedUnitTable } from './logs';
import { duration, medians, number, timed, within } from './measure';

async function writeTar(path, files) {
  const tar = pack();
  const written = pipeline(tar, createWriteStream(path));
  for (const [name, content] of files) await new Promise((resolve) => tar.entry({ name }, content, resolve));
  tar.finalize();
  await written;
  return path;
}

/** Text that packs about as a system's log does, and is different for each seed. */
function syslog(length, seed) {
  const lines = [];
  for (let [n, size] = [seed, 0]; size < length; n++, size += lines.at(-1).length) {
    lines.push(
      `Mar  2 10:${n % 60}:${n % 59} host-${seed} kernel: [${n * 7919}] audit: pid=${(n * 48271) % 65537} op=open\n`,
    );
  }
  return lines.join('');
}

function* smallFiles(count) {
  for (let n = 0; n < count; n++) yield [`dump/${n % 100}/commands/output-${n}`, syslog(2000, n)];
}

/** A crash dump of 1 GB: 100 machines with an agent's log and a system's log each, and 20,000 small files. */
function* crashDump() {
  const agentLog = debugLog(3e6, 1).replace(/^unit-db-0: [^]*?(?=^unit-web)/m, '');
  for (let machine = 0; machine < 100; machine++) {
    const own = agentLog.replaceAll('unit-web-0: ', '').replaceAll('web/0', `web/${machine}`);
    yield [`dump/${machine}/var/log/juju/unit-web-${machine}.log`, own];
    yield [`dump/${machine}/var/log/syslog`, syslog(7e6, machine)];
  }
  yield* smallFiles(20_000);
  yield ['dump/debug_log.txt', debugLog(5000, 1)];
  yield ['dump/juju_status.txt', failedUnitTable];
}

export async function* archive({ folder }) {
  const tar = await writeTar(join(folder, 'dump.tar'), crashDump());
  for (const [tool, ending] of [
    ['gzip', 'gz'],
    ['xz', 'xz'],
  ]) {
    execFileSync(tool, ['--keep', '-1', tar]);
    const words = [program, 'file', `${tar}.${ending}`];
    const { stdout, megabytes } = await runNode([...PEAK_MEMORY, ...words]);
    assert.match(stdout, /KeyError/);
    const list = () => timed(() => execFileSync('tar', ['-tf', `${tar}.${ending}`], { stdio: 'ignore' }));
    const [ms, listMs] = await medians(3, timeOf(words, 1), list);
    yield within(2, `A crash dump of 1 GB, with ${tool}`, ms, listMs, 'for tar -t');
    yield {
      what: '  its peak memory',
      figure: `${megabytes.toFixed(0)} MB`,
      target: 'under 300 MB',
      met: megabytes < 300,
    };
  }

  const runs = [];
  for (const count of [10, 10_000, 100_000]) {
    const path = await writeTar(join(folder, `${count}.tar`), [['status', failedUnitTable], ...smallFiles(count)]);
    runs.push(timeOf([program, 'file', path], 1));
  }
  const [startUp, small, large] = await medians(3, ...runs);
  yield within(
    12,
    `${number(100_000)} entries (+ ${duration(startUp)})`,
    large - startUp,
    small - startUp,
    'for 10,000',
  );
}
