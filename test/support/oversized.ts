// Inputs that are past a limit. The tests hold their refusals to a capped heap, and the benchmark times them.
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { MAX_INPUT_LINES } from '../../src/input/paste';
import { MAX_INPUT_BYTES } from '../../src/input/text';
import { MAX_TABLE_LINES } from '../../src/juju/status/table/read';
import { tarHeader } from './archives';

/** Node ends a program that needs more, so a refusal shows that it kept within this. */
export const CAPPED_HEAP = '--max-old-space-size=256';

const STATUS = 'Unit  Workload  Agent  Machine\ndb/0  active    idle   0\n';
const POD_HEADER = 'NAME  READY  STATUS  RESTARTS  AGE\n';

const aliasChain = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

/** 60 MB of it. */
const filled = (text) => text.repeat(60_000_000 / Buffer.byteLength(text));
const everyByte = Uint8Array.from({ length: 256 }, (_, n) => n);
const pods = () => POD_HEADER + filled('postgresql-k8s-0  2/2  Running  0  3d\n');
const lateDepth = () => `{"a":"${'x'.repeat(20_000)}","b":${'['.repeat(15_000_000)}${']'.repeat(15_000_000)}}`;
const longYaml = (opening, end) => () =>
  `${opening}\n${Array.from({ length: 450_000 }, (_, n) => `  db${n}:\n    charm: postgresql\n    message: waiting for the primary to be reachable from here\n`).join('')}${end}\n`;
const deepKeys = Array.from({ length: 60 }, (_, n) => `${'  '.repeat(n + 1)}a:`).join('\n');
const agents = () =>
  Array.from({ length: 900_000 }, (_, n) => `unit-db-${n}: 10:00:00 INFO juju.cmd running\n`).join('');

/** Rows of `kubectl get pods -o wide`, every pod failing. */
export const podRows = (count, namespaceOf = undefined) =>
  [
    `${namespaceOf ? 'NAMESPACE  ' : ''}NAME  READY  STATUS  RESTARTS  AGE  IP  NODE\n`,
    ...Array.from(
      { length: count },
      (_, n) =>
        `${namespaceOf ? `${namespaceOf(n)}  ` : ''}app${Math.floor(n / 10)}-${n % 10}  1/2  CrashLoopBackOff  14 (2m ago)  3d  10.1.0.${n % 250}  node-${n % 99}\n`,
    ),
  ].join('');

/** gzip reads one member after another as a single stream. */
const zeros = (megabytes) => Buffer.concat(Array(megabytes).fill(gzipSync(Buffer.alloc(2 ** 20))));
const hugeHeader = await tarHeader('log', 4 * 2 ** 30);
const bomb = () => Buffer.concat([gzipSync(hugeHeader), zeros(4096)]);

function fileOf(folder, name, content, size?: number) {
  const path = join(folder, name);
  writeFileSync(path, content);
  if (size) truncateSync(path, size);
  return path;
}

const status = (content) => (folder) => [fileOf(folder, 'input', content())];
const beside = (flag, content) => (folder) => [
  fileOf(folder, 'status', STATUS),
  flag,
  fileOf(folder, 'input', content()),
];

/** A name, what writes the files in a folder and gives the words after `juju-check file`, and the refusal. */
export const oversized = [
  ['a file of 4 GiB', (folder) => [fileOf(folder, 'input', '{', 2 ** 32)], /limit of 64 MB/],
  ['a stream with no end', () => ['/dev/zero'], /limit of 64 MB/],
  ['nothing but lines', status(() => `x${'\n'.repeat(MAX_INPUT_BYTES - 1)}`), /limit of 2,000,000 lines/],
  ['too long a table', status(() => 'a b\n'.repeat(MAX_INPUT_LINES - 1)), /limit of 250,000 lines/],
  [
    'too long a table in colour',
    status(() => filled('\u001B[31mred\u001B[0m and some other words too\n')),
    /limit of 250,000 lines/,
  ],
  ['one long word', status(() => 'x'.repeat(MAX_INPUT_BYTES)), /Line 1 is over the limit of 1,000,000 characters/],
  ['one long line of tabs and words', status(() => filled('word\t')), /limit of 1,000,000 characters/],
  ['a large binary file', status(() => Buffer.alloc(60_000_000, everyByte)), /not text/],
  ['9³⁰ YAML aliases', status(() => ['model:', '  name: &a0 x', ...aliasChain].join('\n')), /aliases add over/],
  ['deep YAML', status(() => `model:\n  name: ${'['.repeat(MAX_TABLE_LINES)}`), /nested over 50 deep/],
  ['YAML that is deep only at its end', status(longYaml('applications:', deepKeys)), /nested over 50 deep/],
  [
    'pods in YAML that is deep only at its end',
    beside('--pods', longYaml('items:', `  a: ${'['.repeat(60)}`)),
    /nested over 50 deep/,
  ],
  ['deep JSON', status(() => `${'{"a":'.repeat(1_000_000)}1${'}'.repeat(1_000_000)}`), /nested over 100 deep/],
  ['JSON that is deep only further on', status(lateDepth), /nested over 100 deep/],
  ['too many pods under a status', status(() => STATUS + pods()), /limit of 250,000 lines for kubectl/],
  ['too many pods', beside('--pods', pods), /limit of 250,000 lines for kubectl/],
  ['240,000 pods of one model', beside('--pods', () => podRows(240_000)), /limit of 50,000 rows for one model/],
  ['an archive that expands too far', status(bomb), /limit of 2,048 MB unpacked/],
  ['one compressed file of 1 GB', status(() => zeros(1024)), /limit of 64 MB/],
  ['pods that are deep only further on', beside('--pods', lateDepth), /nested over 100 deep/],
  ['one long line of events', beside('--events', () => filled('word\t')), /limit of 1,000,000 characters/],
  [
    'too many lines of log',
    beside('--log', () => 'unit-db-0: 10:00:00 INFO juju a\n'.repeat(MAX_INPUT_LINES + 1)),
    /limit of 2,000,000 lines/,
  ],
  ['a log of too many agents', beside('--log', agents), /limit of 60,000 agents/],
  ['too large a file of rules', beside('--rules', () => filled('rules: []\n')), /larger than 1048576 bytes/],
] as const;
