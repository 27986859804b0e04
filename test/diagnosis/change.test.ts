import { describe, expect, it } from 'vitest';
import { compare, markOf } from '../../src/diagnosis/change';
import { sourcesInReach } from '../../src/diagnosis/reach';
import { snapshot } from '../support/snapshots';

const plain = snapshot([]);

/** Each name is an application, or else `KIND:NAME`. Every finding takes `web` down unless it names applications. */
function mark(names, { units = 1, severity = 'warning', check = 'broken', effects = [], seen = plain } = {}) {
  const subjects = names.map((each) => {
    const [name, kind = 'application'] = each.split(':').reverse();
    return { kind, name };
  });
  const own = subjects.filter(({ kind }) => kind === 'application').map(({ name }) => name);
  const applications = own.length > 0 ? own : ['web'];
  return markOf({ check, subjects, applications, severity, effects, units: Array(units).fill('web/0') }, seen);
}

function outcome(earlier, alarms, { others = [], seen = plain } = {}) {
  const { open, ...rest } = compare(earlier, { alarms, others, sources: sourcesInReach(seen) });
  return [...open.map(({ change }) => change), ...Object.entries(rest).flatMap(([name, all]) => all.map(() => name))];
}

it.each([
  ['nothing changes', mark(['web']), mark(['web']), ['same']],
  ['a fifth unit dies', mark(['web'], { units: 4 }), mark(['web'], { units: 5 }), ['worse']],
  ['a unit recovers', mark(['web'], { units: 4 }), mark(['web'], { units: 3 }), ['better']],
  ['it gets more severe', mark(['web']), mark(['web'], { severity: 'critical' }), ['worse']],
  ['it is milder but spreads', mark(['web'], { severity: 'critical' }), mark(['web'], { units: 2 }), ['worse']],
  ['it gains an application', mark(['web']), mark(['api', 'web']), ['worse']],
  ['it loses an application', mark(['api', 'web']), mark(['web']), ['better']],
  ['another application has it', mark(['web']), mark(['api']), ['fresh', 'gone']],
  ['another check finds the application', mark(['web']), mark(['web'], { check: 'other' }), ['fresh', 'gone']],
  ['another machine of the application has it', mark(['machine:0']), mark(['machine:1']), ['fresh', 'gone']],
  [
    'another relation of the application has it',
    mark(['relation:1', 'web']),
    mark(['relation:2', 'web']),
    ['fresh', 'gone'],
  ],
])('judges a finding when %s', (_, earlier, now, expected) => {
  expect(outcome([earlier], [now])).toEqual(expected);
});

it('pairs findings of one check and application with their own likes', () => {
  const [few, many] = [mark(['web']), mark(['web'], { units: 3 })];
  expect(outcome([few, many], [many, few])).toEqual(['same', 'same']);
});

it('does not call gone what has joined another alarm, or is only an effect', () => {
  expect(outcome([mark(['api']), mark(['web'])], [mark(['api', 'web'])])).toEqual(['worse', 'hidden']);
  expect(outcome([mark(['machine:0'])], [], { others: [{ check: 'broken', applications: ['web'] }] })).toEqual([
    'hidden',
  ]);
});

describe('gone', () => {
  const withPods = { ...plain, namespace: { pods: [] } };
  const withLog = { ...plain, log: { records: [] } };

  it.each([
    ['the pods are read again', withPods, withPods, 'gone'],
    ['the pods cannot be read', withPods, plain, 'unseen'],
    ['nothing asks for the log again', withLog, plain, 'gone'],
    ['the log cannot be read', withLog, { ...plain, unread: { log: 'It timed out.' } }, 'unseen'],
    ['a log that it never had cannot be read', plain, { ...plain, unread: { log: 'It timed out.' } }, 'gone'],
  ])('needs the same sources: %s', (_, before, seen, expected) => {
    expect(outcome([mark(['web'], { seen: before })], [], { seen })).toEqual([expected]);
  });

  it('still needs a source that a look in between lacked', () => {
    const { open } = compare([mark(['web'], { seen: withPods })], { alarms: [mark(['web'])], others: [], sources: [] });
    expect(outcome([open[0].alarm], [])).toEqual(['unseen']);
  });
});

it('knows a mark that was not measured by its application, and calls nothing worse than it', () => {
  const unmeasured = { check: 'broken', applications: ['web'], severity: 'warning', sources: [] };
  expect(outcome([unmeasured], [mark(['machine:0'], { severity: 'critical' })])).toEqual(['same']);
});
