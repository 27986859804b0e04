import { expect, it } from 'vitest';
import { snapshotOfTexts } from '../../support/saved';
import { readPaste } from '../../../src/app/saved/paste';
import { savedSnapshot } from '../../../src/app/saved/snapshot';
import { readLog } from '../../../src/juju/log/read';
import { readStatus } from '../../../src/juju/status/read';
import { readKubectl } from '../../support/kubectl';
import { fixture, journeys } from '../../support/statuses';

const READ_AT = Date.parse('2024-05-02T09:30:00Z');
const [table, all, described, nodes] = ['status', 'get-all', 'describe', 'nodes'].map((name) =>
  fixture(`kubectl/${name}.txt`),
);
const log = fixture('logs/debug-log.txt');

/** The same texts, each given as a file of its own. */
function apart(status, { pods = [], logs = [] }) {
  const parsed = readStatus(status);
  const kubectl = pods.map((text) => readKubectl(text, 'pods', parsed.model.name));
  return savedSnapshot({ status: parsed, kubectl, logs: logs.map((text) => readLog(text)) }, READ_AT);
}

const read = (...texts) => snapshotOfTexts(texts, READ_AT);
const whole = apart(table, { pods: [all + described + nodes], logs: [log] });

it.each([
  ['the status first', [table, all, described, nodes, log]],
  ['the status last', [log, all, described, nodes, table]],
  ['the status in between', [all, described, table, log, nodes]],
  ['each in a code fence', [table, all, described, log, nodes].map((part) => `\`\`\`\n${part}\`\`\`\n`)],
])('reads a status, what kubectl printed and a log, with %s', (_, parts) => {
  expect(read(parts.join(''))).toEqual(whole);
});

it.each(journeys.filter(([name]) => !/byte order|UTF-16/.test(name)))('reads the same %s', (_, change) => {
  expect(read(change([table, log, all, described, nodes].join('')))).toEqual(whole);
});

it('reads the files of one message together, and passes over one that is none of these', async () => {
  const contents = ['GIF89a', Uint8Array.from({ length: 20_000 }, (_, n) => n), log, table, all + described + nodes];
  const uploads = contents.map((content) => ({ name: 'Untitled', content }));
  expect((await readPaste(uploads, READ_AT)).snapshots).toEqual([whole]);
});

it('reads documents beside each other', () => {
  const [status, pods] = ['status', 'pods'].map((name) => fixture(`kubectl/${name}.json`));
  expect(read([status, pods, log].join('\n'))).toEqual(apart(status, { pods: [pods], logs: [log] }));
});

it('reads rows of units with no header, after a log', () => {
  const rows = 'api/1  error  idle  10.1.0.12  hook failed: "config-changed"\n';
  expect(read(log + rows)).toEqual(apart(rows, { logs: [log] }));
});

it.each(['machines.txt', 'machines.yaml', 'kubernetes.txt', 'kubernetes.json'])('finds only a status in %s', (name) => {
  expect(read(fixture(`status/${name}`))).toEqual(apart(fixture(`status/${name}`), {}));
});

it('leaves a traceback in the message of a YAML status where it is', () => {
  const status = fixture('status/machines.yaml').replace(
    /^( +)message: .*$/m,
    '$1message: |\n$1  Traceback (most recent call last):',
  );
  expect(read(status).log).toBeUndefined();
});

it('names a damaged row by its line in the whole paste', () => {
  const line = table.split('\n').length + 1;
  expect(read(`${table}NAME READY STATUS\napi-0 2/2`).status.gaps).toEqual([
    expect.stringContaining(`Not read: Line ${line} is not a whole row`),
  ]);
});

it.each([
  ['machine-0: 10:00:00 ERROR juju.worker no disk', /This is a log that names no unit, not a Juju status/],
  [all, /This is what kubectl printed, not a Juju status/],
])('asks for the status where there is none', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
