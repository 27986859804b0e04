import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { snapshotOfTexts } from '../support/saved';
import { readLog } from '../../src/juju/log/read';
import { readStatus } from '../../src/juju/status/read';
import { readKubectl } from '../support/kubectl';
import { fixture, prefixed } from '../support/statuses';

const [table, yaml] = [fixture('status/machines.txt'), fixture('status/machines.yaml')];
const log = fixture('logs/debug-log.txt');
const containerLog = [
  '2024-05-02T10:00:00.000Z [pebble] Service "container-agent" starting',
  '2024-05-02T10:00:01.000Z [container-agent] 2024-05-02 10:00:01 INFO juju.worker.uniter unit "api/1" started',
  '2024-05-02T10:00:02.000Z [container-agent] 2024-05-02 10:00:02 ERROR juju-log Uncaught exception',
  '2024-05-02T10:00:02.000Z [container-agent]   File "src/charm.py", line 8',
].join('\n');
const readPods = (text) => readKubectl(text, 'pods');

const inputs = [
  ['a table', table, readStatus],
  ['rows with no header', table.slice(table.indexOf('db/0'), table.indexOf('\nMachine')), readStatus],
  ['YAML', yaml, readStatus],
  ['JSON on one line', JSON.stringify(parse(yaml)), readStatus],
  ['indented JSON', JSON.stringify(parse(yaml), null, 2), readStatus],
  ['kubectl get', fixture('kubectl/get-all.txt'), readPods],
  ['kubectl describe', fixture('kubectl/describe.txt'), readPods],
  ['pods as YAML', stringify(JSON.parse(fixture('kubectl/pods.json'))), readPods],
  ['the debug log', log, readLog],
  ["a container's log", containerLog, readLog],
  [
    'a paste of everything',
    ['status', 'get-all'].map((name) => fixture(`kubectl/${name}.txt`)).join('') + log,
    (text) => snapshotOfTexts([text], 0),
  ],
];

describe.each(inputs)('%s', (_, text, read) => {
  it.each(prefixed)('reads the same %s', (_, change) => {
    expect(read(change(text))).toEqual(read(text));
  });

  it("reads the same amid a job's other output", () => {
    const [, change] = prefixed[0];
    const job = `Run juju deploy ./web.charm\nparams: {"wait": true}\nDeploying "web"\n$ juju status\n${text.trimEnd()}`;
    expect(read(`$ gh run view --log\n${change(job)}`)).toEqual(read(text));
  });
});

it("leaves a log's own headings on lines that quote a table", () => {
  const quoting = table.split('\n', 2).map((line) => `unit-db-0: 10:00:00 WARNING unit.db/0.install ${line}`);
  expect(readLog(quoting.join('\n'))).toMatchObject([{ unit: 'db/0', level: 'WARNING' }]);
});
