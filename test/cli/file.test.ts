import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { MAX_INPUT_BYTES } from '../../src/input/text';
import { refusal, run, start } from '../support/program';
import { fixture, fixturePath } from '../support/statuses';

const table = fixturePath('status/machines.txt');
const [status, pods, events] = ['status', 'pods', 'events'].map((name) => fixturePath(`kubectl/${name}.json`));
const [log, nodes] = ['logs/debug-log.txt', 'kubectl/nodes.txt'].map(fixturePath);
const units = (...rows) => ['Unit  Workload  Agent  Machine  Public address  Ports  Message', ...rows].join('\n');
const report = async (words, input = '') =>
  JSON.parse((await run(['file', ...words, '--format', 'json'], { input })).stdout);

it('prints the verdict, then each finding with its cause and its fix', async () => {
  const { code, stdout, stderr } = await run(['file', table]);
  expect([code, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(/^🟠 east:shop · Juju 3\.6\.4 · \d problems.*\n\n/);
  expect(stdout).toMatch(/^db: .*hook-failed\]\n {2}(Likely c|C)ause.*(\n {2}.*)*\n {2}Fix +\S/m);
  expect(stdout).toMatch(/^ +juju resolved -m east:shop db\/1$/m);
  expect(stdout).not.toContain('\u001B');
});

it('says what was not checked only where that could change the report', async () => {
  const lastLine = async (input) => (await run(['file', '-'], { input })).stdout.trim().split('\n').at(-1);
  expect(await lastLine(units('db/0  active  idle  0'))).toMatch(/^Not fully checked: .*no Machine section/);
  const lost = await lastLine(units('db/0  unknown  lost  0  10.0.0.1  agent lost'));
  expect(lost).toMatch(/^Not fully checked: .*no Machine section/);
  expect(lost).not.toContain('--relations');
});

it('prints Markdown', async () => {
  const { stdout } = await run(['file', table, '--format', 'markdown']);
  expect(stdout).toMatch(
    /^🟠 \*\*east:shop\*\* [^]*\n### 🟠 db: [^]*\n {2}```\n {2}juju resolved -m east:shop db\/1\n/,
  );
});

it('prints JSON in the shape that other programs rely on', async () => {
  const { findings, ...rest } = await report([fixturePath('status/machines.yaml')]);
  expect(rest).toEqual({
    schemaVersion: 1,
    model: { name: 'shop', version: '3.6.4' },
    verdict: 'problems',
    counts: { applications: 3, units: 6 },
    notChecked: expect.any(Array),
  });
  const words = expect.stringMatching(/\w/);
  expect(findings.find(({ check }) => check === 'hook-failed')).toMatchObject({
    id: expect.stringMatching(/^hook-failed-\w+$/),
    severity: expect.stringMatching(/^(critical|warning)$/),
    applications: ['db'],
    units: ['db/1'],
    summary: words,
    impact: words,
    cause: words,
    evidence: expect.arrayContaining([expect.stringContaining('hook failed')]),
    effects: expect.any(Array),
    remedies: expect.arrayContaining([{ title: words, commands: ['juju resolved -m east:shop db/1'] }]),
  });
});

it('reads standard input, and gives null for what it does not say', async () => {
  const { model, notChecked } = await report(['-'], units('db/0  active  idle  0'));
  expect(model).toEqual({ name: null, version: null });
  expect(notChecked).toContainEqual({ check: 'machine-down', reason: expect.any(String) });
});

it.each([
  ['the status and the pods, half a minute in', [], undefined],
  ['the events too, ten minutes in', ['--events', events], 'critical'],
  ['--now, three minutes in', ['--events', events, '--now', '2024-05-02T11:03:00+02:00'], 'warning'],
])('judges at the time given by %s', async (_, words, severity) => {
  const { findings } = await report([status, '--pods', pods, ...words]);
  expect(findings.find((each) => each.check === 'stuck-init' && each.severity !== 'info')?.severity).toBe(severity);
});

it("reads kubectl's text from several files as it does from under the status", async () => {
  const [first, all, described] = ['status', 'get-all', 'describe'].map((name) => `kubectl/${name}.txt`);
  const files = ['--pods', fixturePath(all), '--pods', fixturePath(described), '--nodes', nodes, '--log', log];
  const apart = await report([fixturePath(first), ...files]);
  expect(apart.findings.map(({ check }) => check)).toEqual(
    expect.arrayContaining(['out-of-memory', 'storage-pending']),
  );
  const together = [first, all, described, 'kubectl/nodes.txt', 'logs/debug-log.txt'].map(fixture).join('');
  expect(await report(['-'], together)).toEqual(apart);
});

it.each([
  ['active', [], 0],
  ['blocked', [], 1],
  ['blocked', ['--fail-on', 'never'], 0],
  ['blocked', ['--fail-on', 'critical'], 0],
  ['waiting', [], 1],
  ['maintenance', [], 0],
  ['maintenance', ['--fail-on', 'info'], 1],
])('exits for one of three units that is %s, with %j, with %i', async (state, words, code) => {
  const input = units(
    `db/0  ${state}  idle  0  10.0.0.1  disk is small`,
    'db/1  active  idle  1',
    'db/2  active  idle  2',
  );
  expect((await run(['file', '-', ...words], { input })).code).toBe(code);
});

it("never passes a charm's escape codes to the terminal", async () => {
  const input = fixture('status/kubernetes.json').replaceAll('Too many', '\\u001b[2J\\u009b31m\\n🟢 Too many');
  const { stdout } = await run(['file', '-'], { input });
  expect(stdout).toContain('�[2J�31m 🟢');
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

const manyFindings = units(
  ...Array.from({ length: 1500 }, (_, n) => `app${n}/0  error  idle  ${n}  hook failed: "install"`),
);

it('writes all of a long report to a pipe', async () => {
  expect((await report(['-'], manyFindings)).findings).toHaveLength(1500);
});

it('prints a long report short enough to read, and counts what it leaves to the JSON', async () => {
  const input = `${manyFindings}\nweb/0  unknown  lost  1500  agent lost, see 'juju show-status-log web/0'`;
  const { stdout } = await run(['file', '-'], { input });
  expect(stdout.split('\n').length).toBeLessThan(60);
  expect(stdout).toMatch(/1501 problems[^]*hook-failed\]\n {2}\S[^]*1499 more findings.*--format json\n\S+ 1499 /);
  expect(stdout).toMatch(/agent-lost\]\n {2}\S/);
});

it.each([
  ['a unit that is waiting', units('db/0  waiting  idle  0  10.0.0.1  starting'), /^🟡 .* · unsettled/, 'unsettled'],
  ['a status with no pods or machines', units('db/0  active  idle  0'), /^⚪ .* · partial/, 'partial'],
])('is not green for %s, and exits with 0', async (_, input, line, verdict) => {
  expect(await run(['file', '-'], { input })).toMatchObject({ code: 0, stdout: expect.stringMatching(line) });
  expect(await report(['-'], input)).toMatchObject({ verdict });
});

it('ends quietly, with its verdict as the exit code, when the reader closes the pipe', async () => {
  const child = start(['file', '-']);
  child.stdin.end(manyFindings);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [1, null]]);
});

it.each([
  ['a missing file', ['nowhere.txt'], '', /nowhere\.txt: There is no such file/],
  ['an empty folder', ['.'], '', /no Juju status or log among these files/],
  ['a folder given as a log', [table, '--log', '.'], '', /--log \.: It is a directory/],
  ['text that is no status', ['-'], 'hello \u001B[2J', /standard input: This is not a Juju status/],
  ['endless input', ['-'], Buffer.alloc(MAX_INPUT_BYTES + 2 ** 20, ' '), /limit of 64 MB/],
  ['a time with no zone', [table, '--now', '2024-05-02 10:00'], '', /--now takes a time with its zone/],
  ['standard input twice', ['-', '--pods', '-'], '', /Only one of/],
  ['events given as pods', [status, '--pods', events], '', /events\.json: This is not a list of pods/],
  ['a log given as pods', [status, '--pods', log], '', /--pods \S+: .* looks like a Juju log: give it to --log/],
  [
    'pods given as nodes',
    [status, '--nodes', pods],
    '',
    /--nodes \S+: .* looks like a list of pods: give it to --pods/,
  ],
  ['a status given as a log', [status, '--log', table], '', /--log \S+: .* looks like a Juju status/],
  ['nodes with no status', [nodes], '', /nodes\.txt: This is what kubectl printed, not a Juju status/],
  ['prose given as a log', [status, '--log', '-'], 'It broke.', /--log standard input: .* starts "It broke\."/],
])('refuses %s in one line', async (_, words, input, message) => {
  expect(await run(['file', ...words], { input })).toEqual(refusal(message));
});
