import assert from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CAPPED_HEAP, oversized, podRows } from '../support/oversized';
import { program } from './bastion';
import { lackingCertificates, printersOf } from './inputs';
import { debugLog, failedUnitTable, failingInARing } from './logs';
import { duration, fastest, medians, number, within } from './measure';

export const PEAK_MEMORY = ['--import', join(import.meta.dirname, '../support/peak-memory.js')];

/** The large size of each, and the formats that hold it. */
const dimensions = {
  units: { count: 15_000, formats: ['JSON', 'YAML', 'table', 'FullStatus'] },
  relations: { count: 15_000, formats: ['JSON', 'YAML', 'table', 'FullStatus'] },
  pods: { count: 10_000, formats: ['JSON', 'YAML'] },
};

export async function runNode(words) {
  const start = performance.now();
  const child = spawn(process.execPath, words, { env: {}, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  const [[code], stdout, stderr, peak] = await Promise.all([once(child, 'close'), ...child.stdio.slice(1).map(text)]);
  return { ms: performance.now() - start, stdout, stderr, code, megabytes: Number(peak) / 1e6 };
}

export function write(folder, name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const timeOf = (words, code) => async () => {
  const result = await runNode(words);
  assert.equal(result.code, code, (result.stderr || result.stdout).slice(0, 2000));
  return result.ms;
};

const health = (faulty) => (faulty ? 'faulty' : 'healthy');

/** What most runs are: a real status of a few applications. The shared one is used where it is at hand. */
async function* smallFile(folder) {
  const real = join(import.meta.dirname, '../../../shared/corpus/observability-k8s.json');
  const path = existsSync(real) ? real : join(import.meta.dirname, '../fixtures/status/kubernetes.json');
  const ours = [program, 'file', path, '--fail-on', 'never'];
  const [ms, emptyMs] = await medians(41, timeOf(ours, 0), timeOf([write(folder, 'empty.mjs', '')], 0));
  yield within(2.5, basename(path), ms, emptyMs, 'for an empty program');
}

export async function* file({ folder }) {
  yield* smallFile(folder);
  const script = "import { readFileSync } from 'node:fs';\nJSON.parse(readFileSync(process.argv[2], 'utf8'));\n";
  const parseOnly = write(folder, 'parse.mjs', script);
  for (const faulty of [0, 0.01, 1]) {
    const path = write(folder, 'status.json', printersOf('units', 15_000, faulty).status.JSON());
    const [ours, bare] = [
      [program, 'file', path],
      [parseOnly, path],
    ];
    const [ms, bareMs] = await medians(41, timeOf(ours, Math.ceil(faulty)), timeOf(bare, 0));
    const what = `15,000 units, ${faulty * 100}% faulty, ${(statSync(path).size / 1e6).toFixed(1)} MB of JSON`;
    yield within(faulty === 1 ? 5 : 2.5, what, ms, bareMs, 'to read and parse');
    if (faulty === 1) {
      const [jsonMs, parseMs] = await medians(9, timeOf([...ours, '--format', 'json'], 1), timeOf(bare, 0));
      const { figure, baseline } = within(Infinity, what, jsonMs, parseMs, 'to read and parse');
      yield { what: '  with every finding, as JSON', figure, baseline };
    }
    const peakOf = (words) => async () => (await runNode([...PEAK_MEMORY, ...words])).megabytes;
    const [peak, barePeak] = await medians(3, peakOf(ours), peakOf(bare));
    yield {
      what: '  its peak memory',
      figure: `${peak.toFixed(0)} MB`,
      baseline: `${barePeak.toFixed(0)} MB to read and parse`,
      target: 'under 300 MB',
      met: peak < 300,
    };
  }
}

/** The status has one failed hook, whose traceback is at the very start of the log. */
export async function* log({ folder }) {
  const status = write(folder, 'status.txt', failedUnitTable);
  for (const agents of [10, 15_000]) {
    const whole = debugLog(50e6, agents);
    const paths = [0.0001, 0.1, 1].map((share) => write(folder, `${share}.log`, whole.slice(0, whole.length * share)));
    const runs = paths.map((path) => [program, 'file', status, '--log', path]);
    const { stdout, megabytes } = await runNode([...PEAK_MEMORY, ...runs[2]]);
    assert.match(stdout, /KeyError/);
    const [startUp, small, large] = await medians(3, ...runs.map((words) => timeOf(words, 1)));
    const what = `A log of 50 MB from ${number(agents)} agents (+ ${duration(startUp)})`;
    yield within(12, what, large - startUp, small - startUp, 'for 5 MB');
    yield {
      what: '  its peak memory',
      figure: `${megabytes.toFixed(0)} MB`,
      target: 'under 300 MB',
      met: megabytes < 300,
    };
  }
}

/** Some of the rules begin as the log's own lines do, and one fits them. */
export async function* logRules({ folder }) {
  const starts = [
    'slow reply, \\d+',
    '\\bemitting juju event',
    'queue (?<name>\\w+) is',
    '^ran .{0,40}',
    '(disk|volume)',
  ];
  const rule = (_, index) => ({
    id: `rule-${index}`,
    when: { log: index === 0 ? 'KeyError' : `${starts[index % starts.length]} fault ${index}\\b` },
    cause: 'It has logged a fault.',
  });
  const rules = write(folder, 'rules.yaml', JSON.stringify({ rules: Array.from({ length: 1000 }, rule) }));
  const plain = [
    program,
    'file',
    write(folder, 'status.txt', failedUnitTable),
    '--log',
    write(folder, '6.log', debugLog(6e6, 10)),
  ];
  const ruled = [...plain, '--rules', rules];
  assert.match((await runNode(ruled)).stdout, /rule-0 in the log/);
  const [none, thousand] = await medians(5, timeOf(plain, 1), timeOf(ruled, 1));
  yield within(3, "1,000 of the user's log rules on a log of 6 MB", thousand, none, 'with none');
}

export async function* refusals({ folder }) {
  for (const [what, wordsIn] of oversized) {
    const [ms] = await medians(3, timeOf([CAPPED_HEAP, program, 'file', ...wordsIn(folder)], 2));
    yield { what: `Refusing ${what}`, figure: duration(ms), target: 'under 2 s', met: ms < 2000 };
  }
}

/** The longest tables of pods that are within the limits. */
export async function* podTables({ folder }) {
  const status = write(
    folder,
    'status.txt',
    `Model  Controller  Cloud/Region\nns0    k8s         k8s\n\n${failedUnitTable.replace('Machine  Public address', 'Address').replace(' 0  ', '')}`,
  );
  for (const [what, rows] of [
    ['50,000 failing pods of one model', podRows(50_000)],
    ['240,000 of all namespaces', podRows(240_000, (n) => `ns${n % 5}`)],
  ]) {
    const words = [CAPPED_HEAP, ...PEAK_MEMORY, program, 'file', status, '--pods', write(folder, 'pods.txt', rows)];
    const { ms, code, megabytes } = await runNode(words);
    yield {
      what,
      figure: `${duration(ms)}; ${megabytes.toFixed(0)} MB`,
      target: 'read in a 256 MB heap',
      met: code === 1,
    };
  }
}

function wordsFor(folder, printers, dimension, format) {
  const name = (what) => `${printers.units}-${what}`;
  const status = write(folder, name('status'), printers.status[dimension === 'pods' ? 'JSON' : format]());
  const pods = dimension === 'pods' ? ['--pods', write(folder, name('pods'), printers.pods[format]())] : [];
  return [program, 'file', status, ...pods];
}

/**
 * Start-up would flatter the ratio, so the time for ten of each is taken off both sides. What is left of the small
 * size is a few tens of milliseconds, no more than start-up varies by.
 */
export async function* scale({ folder }) {
  for (const [dimension, { count, formats }] of Object.entries(dimensions)) {
    for (const faulty of [0, 1]) {
      const sizes = [10, count / 10, count].map((size) => printersOf(dimension, size, faulty));
      for (const format of formats) {
        const runs = sizes.map((printers) => wordsFor(folder, printers, dimension, format));
        const { stdout } = await runNode([...runs[1], '--format', 'json']);
        assert.equal(JSON.parse(stdout).counts.units, sizes[1].units);
        const [startUp, small, large] = await fastest(9, ...runs.map((words) => timeOf(words, faulty)));
        const what = `${number(count)} ${dimension}, ${health(faulty)}, ${format}`;
        const row = within(12, what, large - startUp, small - startUp, `for ${number(count / 10)}`);
        yield { ...row, what: `${what} (+ ${duration(startUp)})` };
      }
    }
  }
}

/** What multiplies with the size of a model: the user's rules, the authorities that each application could use, and the leads in each unit's log. */
export async function* growth({ folder }) {
  const status = write(folder, 'status.json', printersOf('units', 1500, 0.01).status.JSON());
  const withRules = (count) => {
    const rule = (_, index) => ({
      id: `rule-${index}`,
      when: { message: `backlog ${index}: \\d{4,}` },
      cause: 'It is behind.',
    });
    const rules = JSON.stringify({ rules: Array.from({ length: count }, rule) });
    return [program, 'file', status, '--rules', write(folder, `${count}.yaml`, rules)];
  };
  const lacking = (count) => [program, 'file', write(folder, `${count}.json`, lackingCertificates(count))];
  const failing = (count) => {
    const { status, log } = failingInARing(count);
    return [program, 'file', write(folder, `${count}.txt`, status), '--log', write(folder, `${count}.log`, log)];
  };
  for (const [what, wordsFor, count] of [
    ["of the user's rules", withRules, 1000],
    ['applications that lack certificates, and as many authorities', lacking, 5000],
    ['failed units whose logs name one another', failing, 10_000],
  ]) {
    const [startUp, small, large] = await medians(
      5,
      ...[1, count / 10, count].map((size) => timeOf(wordsFor(size), 1)),
    );
    yield within(
      12,
      `${number(count)} ${what} (+ ${duration(startUp)})`,
      large - startUp,
      small - startUp,
      `for ${number(count / 10)}`,
    );
  }
}
