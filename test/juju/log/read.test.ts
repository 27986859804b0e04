import { describe, expect, it } from 'vitest';
import { MAX_INPUT_LINES } from '../../../src/input/paste';
import { MAX_RECORD_LENGTH, MAX_RECORDS_KEPT } from '../../../src/juju/log/keeper';
import { MAX_LOG_AGENTS, MAX_LOG_LINE_LENGTH, readLog } from '../../../src/juju/log/read';
import { fixture, journeys } from '../../support/statuses';

const log = fixture('logs/debug-log.txt');
const FAILED = 'hook "config-changed" (via hook dispatching script: dispatch) failed: exit status 1';
const TRACEBACK = ['Traceback (most recent call last):', '  File "src/charm.py", line 8, in main', 'KeyError: 1'];

const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');
const gist = (records) => records.map(({ unit, level, module, message }) => ({ unit, level, module, message }));

it('reads the same with a space at the end of each line', () => {
  expect(readLog(log.replaceAll('\n', ' \n'))).toEqual(readLog(log));
});

it("reads the log of one of Juju's commands, which has levels and nothing else", () => {
  expect(gist(readLog('starting containeragent init command\nERROR invalid entity name or password\n'))).toEqual([
    { level: 'ERROR', message: 'invalid entity name or password' },
  ]);
});

it('makes one masked record of a traceback, and keeps a charm at every level', () => {
  const records = readLog(log);
  expect(records.map(({ entity, unit, level }) => [entity, unit, level])).toEqual([
    ['unit-api-0', 'api/0', 'INFO'],
    ['unit-api-1', 'api/1', 'DEBUG'],
    ['unit-api-1', 'api/1', 'ERROR'],
    ['unit-api-1', 'api/1', 'ERROR'],
    ['controller-0', undefined, 'WARNING'],
  ]);
  expect(records[2].message).toMatch(
    /^Uncaught exception.*\nTraceback.*\n {2}File.*\n {4}self.*\n\n.*password=\[masked\]$/,
  );
  expect(records[3]).toMatchObject({ module: 'juju.worker.uniter.operation', message: FAILED, time: undefined });
});

it.each(journeys.filter(([name]) => name !== 'in a code fence'))('reads the same %s', (_, change) => {
  expect(readLog(change(log))).toEqual(readLog(log));
});

const UUID = '0b9e6a52-3c1d-4f7e-8a60-5d2c9b1e7f34';
const asJson = { timestamp: '2024-05-02T11:24:11.5+02:00', entity: 'unit-api-1', level: 'ERROR', location: 'a.go:1' };

it.each([
  ['--date', 'unit-api-1: 2024-05-02 09:24:11 ERROR juju.worker it broke'],
  ['--date --ms --location', 'unit-api-1: 2024-05-02 09:24:11.250 ERROR juju.worker engine.go:695 it broke'],
  [
    "Juju 4's --firehose and labels",
    `${UUID}: unit-api-1: 2024-05-02 09:24:11 ERROR juju.worker logger-tags:http it broke`,
  ],
  ["Juju 4's --format json", JSON.stringify({ ...asJson, module: 'juju.worker', message: 'it broke' })],
  ["a controller's logsink.log", `${UUID}: unit-api-1 2024-05-02 09:24:11 ERROR juju.worker engine.go:695 it broke `],
])('reads a record with %s', (_, line) => {
  const record = { entity: 'unit-api-1', unit: 'api/1', level: 'ERROR', module: 'juju.worker', message: 'it broke' };
  expect(readLog(line)).toEqual([{ ...record, time: '2024-05-02T09:24:11.000Z' }]);
});

describe("an agent's own log", () => {
  const own = [
    '2024-05-02 09:24:11 ERROR juju-log Uncaught exception while in charm code:',
    ...TRACEBACK,
    `2024-05-02 09:24:11 ERROR juju.worker.uniter.operation runhook.go:180 ${FAILED}`,
  ];
  const inContainer = own.map((line) => `2024-05-02T09:24:11.402Z [container-agent] ${line}`);
  const errors = (input, options = {}) =>
    gist(readLog(input.join('\n'), options)).filter(({ level }) => level === 'ERROR');
  const expected = (unit) => [
    {
      unit,
      level: 'ERROR',
      module: 'juju-log',
      message: ['Uncaught exception while in charm code:', ...TRACEBACK].join('\n'),
    },
    { unit, level: 'ERROR', module: 'juju.worker.uniter.operation', message: FAILED },
  ];

  it.each([
    ['nothing', own, undefined],
    ['a later line', [...own, '2024-05-02 09:30:00 INFO juju.worker.uniter uniter.go:1 unit "api/1" started'], 'api/1'],
    ['the command', ['$ kubectl -n depot-2 logs api-1 -c charm', ...inContainer], 'api/1'],
    ['the file that was printed', ['$ sudo tail /var/log/juju/unit-api-1.log', ...own], 'api/1'],
    ['--prefix', inContainer.map((line) => `[pod/api-1/charm] ${line}`), 'api/1'],
    [
      'nothing, with Pebble in between',
      inContainer.toSpliced(2, 0, '2024-05-02T09:24:11Z [pebble] GET /v1/plan 200'),
      undefined,
    ],
  ])('takes its unit from %s', (_, input, unit) => {
    expect(errors(input)).toEqual(expected(unit));
  });

  it("takes its unit from the file's name", () => {
    expect(errors(own, { fileName: 'logs/unit-api-1.log' })).toEqual(expected('api/1'));
  });

  it('keeps two containers apart', () => {
    const both = ['$ kubectl logs api-0', ...inContainer, '$ kubectl logs api-1', ...inContainer];
    expect(errors(both)).toEqual([...expected('api/0'), ...expected('api/1')]);
  });
});

it("finds the unit in an operator's module", () => {
  expect(readLog(fixture('real-juju/3.6.28/operator-log.txt'))).toMatchObject([
    { entity: 'application-wordpress', unit: 'wordpress/3' },
  ]);
});

it("joins the lines of one run's standard error, whoever writes in between", () => {
  const run = (clock) =>
    TRACEBACK.flatMap((line) => [
      `unit-db-0: ${clock} WARNING unit.db/0.install ${line}`,
      `machine-0: ${clock} DEBUG juju x`,
    ]);
  const records = readLog([...run('09:00:00'), ...run('09:05:00')].join('\n'));
  expect(records.map(({ message }) => message)).toEqual([TRACEBACK.join('\n'), TRACEBACK.join('\n')]);
});

it('takes a bare traceback for an error of the unit whose charm it names', () => {
  expect(gist(readLog(log.split('\n').slice(3, 8).join('\n')))).toMatchObject([{ unit: 'api/1', level: 'ERROR' }]);
});

it('keeps the quiet records that are asked for', () => {
  const keep = (message) => message.startsWith('Emitting');
  expect(readLog(log, { keep })[1]).toMatchObject({ level: 'DEBUG', unit: 'api/1' });
});

describe('a long log', () => {
  it("keeps an agent's errors under any amount of its chatter and another's", () => {
    const chatter = lines(
      50_000,
      (n) => `unit-api-${n % 2}: 09:30:00 WARNING unit.api/${n % 2}.juju-log retry ${n} of many`,
    );
    const records = readLog(`${log}${chatter}`);
    expect(records.filter(({ level }) => level === 'ERROR')).toEqual(readLog(log).slice(2, 4));
    expect(records.length).toBeLessThan(3 * MAX_RECORDS_KEPT);
    expect(records.at(-1).message).toBe('retry 49999 of many');
  });

  it('keeps the last records of each of very many agents', () => {
    const records = readLog(lines(100_000, (n) => `machine-${n % 5000}: 09:30:00 ERROR juju.worker round ${n}`));
    expect(new Set(records.map(({ entity }) => entity)).size).toBe(5000);
    expect(records.length).toBeLessThan(40_000);
  });

  it('gives up what is below WARNING only where each agent keeps the fewest records', () => {
    const levelsOf = (agents) => {
      const line = (n) => `machine-${(n >> 1) % agents}: 09:30:00 ${n % 2 ? 'INFO' : 'ERROR'} juju.worker round ${n}`;
      return new Set(readLog(lines(100_000, line)).map(({ level }) => level));
    };
    expect(levelsOf(1000)).toEqual(new Set(['ERROR', 'INFO']));
    expect(levelsOf(10_000)).toEqual(new Set(['ERROR']));
  });

  it('keeps the first line and the end of a long record', () => {
    const frames = lines(20_000, (n) => `  File "charm.py", line ${n}`);
    const [{ message }] = readLog(
      `unit-db-0: 09:00:00 ERROR unit.db/0.juju-log Hook error:\n${frames}\nRecursionError`,
    );
    expect(message).toMatch(/^Hook error:\n {2}File[^]*\nRecursionError$/);
    expect(message.length).toBeLessThan(MAX_RECORD_LENGTH + 100);
  });

  it('reads on after an endless line', () => {
    const endless = `machine-0: 09:00:00 ERROR juju ${'a '.repeat(4 * MAX_LOG_LINE_LENGTH)}\n`;
    expect(readLog(endless + log).slice(1)).toEqual(readLog(log));
  });

  it('has the same lines wherever a piece of it ends', () => {
    const last = 'machine-0: 09:00:01 ERROR juju clé\r\nperdue\r\n';
    for (let length = 65_440; length < 65_520; length++) {
      const records = readLog(`machine-0: 09:00:00 DEBUG juju ${'x'.repeat(length)}\r\n${last}`);
      expect(records).toMatchObject([{ message: 'clé\nperdue' }]);
    }
  });

  it('is refused past the limit of lines', () => {
    expect(() => readLog(`machine-0: 09:00:00 DEBUG juju x${'\n'.repeat(MAX_INPUT_LINES + 1)}`)).toThrow(
      /limit of 2,000,000 lines/,
    );
  });

  it('is refused past the limit of agents', () => {
    const input = lines(MAX_LOG_AGENTS + 1, (n) => `machine-${n}: 09:30:00 DEBUG juju x`);
    expect(() => readLog(input)).toThrow(/limit of 60,000 agents/);
  });
});

it.each([
  ["the client's own error", 'ERROR permission denied'],
  ["the client's own debugging", '09:00:00 INFO  juju.cmd supercommand.go:56 running juju'],
  ['a status', fixture('status/machines.txt')],
])('refuses %s', (_, input) => {
  expect(() => readLog(input)).toThrow(/not a Juju log\. It starts ".+juju debug-log/);
});
