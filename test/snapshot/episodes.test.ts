import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { checkOfRule } from '../../src/checks/user-rules';
import { isAlarm } from '../../src/diagnosis/finding';
import { ago, members, NOW, snapshot, solo, state } from '../support/snapshots';
import { agentLost, inError, inHook, waiting } from '../support/troubles';

/** Each entry is `[value, message, minutes ago]`, oldest first. */
const withHistory = (base, entries, unit = 'web/0') => ({
  ...base,
  histories: new Map([[unit, { states: entries.map((entry) => state(...entry)) }]]),
});
const withLog = (base, lines) => ({
  ...base,
  log: {
    quotable: true,
    records: lines.map(([message, minutes]) => ({
      unit: 'web/0',
      level: 'ERROR',
      module: 'juju.worker.uniter.operation',
      time: ago(minutes),
      message,
    })),
  },
});
const alarmsOf = (each, ...rest) => diagnose(each, ...rest).findings.filter(isAlarm);
const everyFiveMinutes = (from, entriesAt) =>
  Array.from({ length: Math.ceil(from / 5) }, (_, index) => entriesAt(from - 5 * index)).flat();

/** Looks at a model every five minutes up to the present, handing each look's memory to the next. */
function watch(minutes, snapshotAt, ...rest) {
  let [firstSeen, alarms] = [{}, []];
  for (let left = minutes; left >= 0; left -= 5) {
    const diagnosis = diagnose({ ...snapshotAt(left), now: ago(left), firstSeen }, ...rest);
    [firstSeen, alarms] = [diagnosis.firstSeen, diagnosis.findings.filter(isAlarm)];
  }
  return { firstSeen, alarms };
}

describe('a wait that the charm sets again at each update-status', () => {
  const web = (minutes, parts?) => snapshot([solo('web/0', waiting('Service is not running', minutes))], parts);
  const flip = (at) => [
    ['maintenance', 'Checking', at + 0.01],
    ['waiting', 'Service is not running', at],
  ];

  it('asks for its history while it is only a remark', () => {
    expect(alarmsOf(web(2))).toEqual([]);
    expect(diagnose(web(2)).lookups).toContainEqual({ kind: 'status-history', unit: 'web/0' });
  });

  it('is dated by its history', () => {
    expect(alarmsOf(withHistory(web(2), [['active', '', 9000], ...everyFiveMinutes(302, flip)]))).toMatchObject([
      { check: 'long-wait', summary: expect.stringContaining('for 5 hours'), since: ago(302.01) },
    ]);
  });

  it('is not ended by a moment of active inside a hook', () => {
    const passing = (at) => [['active', '', at + 0.01], flip(at)[1]];
    expect(alarmsOf(withHistory(web(2), everyFiveMinutes(302, passing)))).toMatchObject([{ since: ago(302) }]);
  });

  it('is not joined to an old one by an active entry whose time Juju 3 has moved', () => {
    const history = [flip(9000)[1], ['active', '', 2.01], flip(2)[1]];
    expect(alarmsOf(withHistory(web(2), history))).toEqual([]);
  });

  it('does not count the time that a deploy took', () => {
    const deploy = [
      ['waiting', 'waiting for machine', 60],
      ['maintenance', 'installing charm software', 40],
      ...flip(2),
    ];
    expect(alarmsOf(withHistory(web(2), deploy))).toEqual([]);
  });

  it('goes on from a hook that had been failing', () => {
    const failing = everyFiveMinutes(122, (at) => [['error', 'hook failed: "start"', at]]);
    expect(alarmsOf(withHistory(web(1), [['active', '', 9000], ...failing, flip(1)[1]]))).toMatchObject([
      { since: ago(122), summary: expect.stringContaining('unwell for 2 hours, and now waiting') },
    ]);
  });

  it('is dated by our own first sight of it, and forgotten when it ends', () => {
    expect(watch(5, (left) => web(left + 1)).alarms).toEqual([]);
    expect(watch(60, (left) => web(left + 1)).alarms).toMatchObject([{ since: ago(61) }]);
    expect(watch(60, (left) => (left === 0 ? snapshot([solo('web/0')]) : web(left + 1))).firstSeen).toEqual({});
  });

  it('starts anew where its history shows a recovery between two of our looks', () => {
    const history = [flip(300)[1], ['active', '', 200], flip(2)[1]];
    expect(alarmsOf({ ...withHistory(web(2), history), firstSeen: { 'web/0': ago(300) } })).toEqual([]);
  });
});

describe('Juju 4, where setting the same status moves its time', () => {
  const says = (message, minutes) => ({ workload: state('active', message, minutes), agent: state('idle', '', 300) });
  const split = (minutes, version = '4.0.15') =>
    snapshot([members('db', [says('Primary', minutes), says('Primary', minutes)], { charm: 'postgresql' })], {
      version,
    });

  it("goes by the idle agent's time where there is nothing else, and claims no age", () => {
    const [alarm] = alarmsOf(split(2));
    expect(alarm).toMatchObject({ severity: 'critical', summary: 'db: two primaries', since: undefined });
    expect(alarmsOf(split(2, '3.6.28'))).toEqual([]);
  });

  it('takes the history over that guess', () => {
    const since = (minutes) => [
      ['active', '', 9000],
      ...everyFiveMinutes(minutes, (at) => [['active', 'Primary', at]]),
    ];
    expect(alarmsOf(withHistory(split(2), since(2), 'db/1'))).toEqual([]);
    expect(alarmsOf(withHistory(split(2), since(62), 'db/1'))).toMatchObject([{ check: 'split-cluster' }]);
  });

  it('times two primaries from our first sight where the history is empty', () => {
    expect(watch(5, (left) => split(left + 1)).alarms).toEqual([]);
    expect(watch(15, (left) => split(left + 1)).alarms).toMatchObject([
      { summary: 'db: two primaries for 16 minutes' },
    ]);
  });

  it("lets a user's rule reach its forMinutes", () => {
    const rule = checkOfRule({
      id: 'backlog',
      severity: 'warning',
      cause: 'Slow.',
      when: { message: 'backlog', forMinutes: 20 },
    });
    const queue = (left) =>
      snapshot([solo('queue/0', says(`backlog of ${100 - left}`, left + 1))], { version: '4.0.15' });
    expect(watch(10, queue, undefined, [rule]).alarms).toEqual([]);
    expect(watch(20, queue, undefined, [rule]).alarms).toMatchObject([{ check: 'backlog' }]);
  });
});

describe('a failed hook', () => {
  const FAILED = 'hook failed: "config-changed"';
  const attempt = (at) => [
    ['executing', 'running config-changed hook', at],
    ['error', FAILED, at - 0.02],
  ];
  const failures = [['active', '', 9000], ['idle', '', 9000], ...everyFiveMinutes(33, attempt)];
  const running = (message) => snapshot([solo('web/0', { agent: state('executing', message, 0) })]);
  const retrying = running('running config-changed hook');
  const logged = (at) => ['hook "config-changed" (via hook dispatching script: dispatch) failed: exit status 1', at];

  it('is as old as its first failure', () => {
    const failed = snapshot([solo('web/0', { ...inError(FAILED, 3), agent: state('idle', '', 3) })]);
    expect(alarmsOf(withHistory(failed, failures))).toMatchObject([
      { summary: 'web: web/0 has failed its config-changed hook for 32 minutes', since: ago(32.98) },
    ]);
  });

  it('makes a unit that runs a hook ask for its history', () => {
    expect(diagnose(retrying).lookups).toContainEqual({ kind: 'status-history', unit: 'web/0' });
  });

  it.each([
    ['its retry, by the history', withHistory(retrying, [...failures, attempt(0)[0]])],
    [
      'an action',
      withHistory(running('running action backup'), [...failures, ['executing', 'running action backup', 0]]),
    ],
    ['its retry, by the log', withLog(retrying, [logged(8), logged(3)])],
    ['its retry, by our last look', { ...retrying, firstSeen: { 'web/0 failed config-changed': ago(30) } }],
  ])('is still failed during %s, with no button', (_, each) => {
    const alarms = alarmsOf(each);
    expect(alarms).toMatchObject([{ check: 'hook-failed', units: ['web/0'] }]);
    expect(alarms[0].advice.filter(({ button }) => button)).toEqual([]);
  });

  it.each([
    ['the agent has been idle since', withHistory(retrying, [...failures, ['idle', '', 2], attempt(0)[0]])],
    [
      'the next hook runs',
      withHistory(running('running start hook'), [...failures, attempt(1)[0], ['executing', 'running start hook', 0]]),
    ],
    ['the log shows that it passed', withLog(retrying, [logged(3), ['ran "config-changed" hook (via dispatch)', 2]])],
    ['the logged failure is too old to be retried now', withLog(retrying, [logged(60)])],
  ])('is over where %s', (_, each) => {
    expect(alarmsOf(each)).toEqual([]);
  });

  it('does not make the next hook of a blocked unit look hung', () => {
    const busy = snapshot([solo('web/0', { ...waiting('Waiting', 600), ...inHook('start', 1) })]);
    expect(alarmsOf(busy).map(({ check }) => check)).not.toContain('hook-hung');
  });
});

it('dates a lost agent by our own sight of it, and never by the times that Juju left', () => {
  const lost = {
    workload: { ...agentLost.workload, since: ago(9000) },
    agent: { ...agentLost.agent, since: ago(9000) },
  };
  const model = () => snapshot([solo('web/0', lost)]);
  expect(alarmsOf(model())).toMatchObject([{ summary: expect.not.stringContaining(' for '), since: undefined }]);
  expect(watch(20, model).alarms).toMatchObject([
    { summary: expect.stringContaining('for 20 minutes'), since: ago(20) },
  ]);
  expect(diagnose(model()).firstSeen).toMatchObject({ 'web/0': NOW });
});
