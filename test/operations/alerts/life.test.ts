// Random runs of faults, clicks, failures and clocks, through the real checks and the pure part of a round.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { diagnose } from '../../../src/checks/diagnose';
import { defaultThresholds } from '../../../src/diagnosis/thresholds';
import { assign } from '../../../src/operations/alerts/assign';
import { acknowledgedBy, nextStep } from '../../../src/operations/alerts/life';
import { hasEnded, timeDown } from '../../../src/operations/incidents/record';
import { track } from '../../../src/operations/incidents/track';
import { toLook } from '../../../src/operations/surveys/alarms';
import { HOUR, MINUTE } from '../../support/bot';
import { application, machine, snapshot, state, unit } from '../../support/snapshots';

const ROUND = 5 * MINUTE;
const RAISE_AFTER = 15 * MINUTE;
const UNITS = ['db/0', 'web/0', 'web/1'];

const conditions = {
  well: {},
  failed: { workload: state('error', 'hook failed: "install"', 1) },
  retrying: { agent: state('executing', 'running install hook', 0) },
  blocked: { workload: state('blocked', 'Set the key', 60) },
  waiting: { workload: state('waiting', 'Starting', 0) },
  lost: { workload: state('unknown', 'agent lost', 60), agent: state('lost', 'agent is not communicating', 60) },
};

const model = { uuid: 'u', controller: 'east', owner: 'admin', name: 'app', type: 'iaas' };
const rules = [{ pattern: '*', mention: { users: ['U1'], groups: [], severity: 'critical' } }];

const examinations = new Map();

function examine(units) {
  const key = units.join();
  if (!examinations.has(key)) {
    const all = UNITS.map((name, index) => unit(name, { machine: String(index), ...conditions[units[index]] }));
    const machines = units.map((each, id) =>
      machine(String(id), each === 'lost' ? { agent: state('down', '', 60) } : {}),
    );
    const seen = snapshot([application('db', all.slice(0, 1)), application('web', all.slice(1))], { machines });
    examinations.set(key, { snapshot: seen, diagnosis: diagnose(seen, defaultThresholds) });
  }
  return examinations.get(key);
}

const rarely = fc.integer({ min: 0, max: 7 }).map((number) => number === 7);

const turns = fc.array(
  fc.record({
    change: fc.option(fc.tuple(fc.nat(UNITS.length - 1), fc.constantFrom('well', ...Object.keys(conditions))), {
      freq: 2,
    }),
    unread: rarely,
    slackFails: rarely,
    acknowledges: rarely,
    snoozed: rarely,
    fastClock: fc.integer({ min: 0, max: 29 }).map((number) => number === 29),
  }),
  { minLength: 5, maxLength: 60, size: 'max' },
);

/** What a channel and its bot hold after each round of the run. */
function play(run) {
  const units = UNITS.map(() => 'well');
  let [incidents, alerts] = [[], []];
  return run.map((turn, index) => {
    if (turn.change) units[turn.change[0]] = turn.change[1];
    if (turn.mendsAll) units.fill('well');
    const now = (index + 1) * ROUND + (turn.fastClock ? 6 * HOUR : 0);
    const { findings } = examine(units).diagnosis;
    const [shown, snoozed] = turn.snoozed ? [[], findings] : [findings, []];
    const look = turn.unread ? undefined : toLook(examine(units), { shown, snoozed }, now);
    const results = {
      readings: [{ model, reading: look ? { look } : { failure: 'Down.' } }],
      failures: [],
      answered: [],
    };
    const round = { survey: String(index), now, patterns: ['*'], results, inMaintenance: () => false, flapMs: HOUR };
    const before = { incidents, alerts };
    incidents = track(incidents, round).current;
    expect(new Set(track(incidents, round).current), 'a round that is delivered again').toEqual(new Set(incidents));

    const said = [];
    const settle = ({ alert, members }) => {
      const { next, say } = nextStep(alert, members, { now, rules, raiseAfterMs: RAISE_AFTER });
      said.push(...say.map((notice) => ({ ...notice, id: alert.id, isPost: !alert.message })));
      if (next === alert || !next) return next ?? [];
      return settle({ alert: { ...next, message: { channel: 'C', ts: next.id } }, members });
    };
    if (!turn.slackFails) alerts = assign({ channel: 'C' }, incidents, alerts).flatMap(settle);
    const after = { ...turn, now, units: [...units], look, incidents, alerts, said, before };
    if (turn.acknowledges) alerts = alerts.map((alert) => acknowledgedBy(alert, 'U1') ?? alert);
    return after;
  });
}

/** `property` gives how many cases it met in a run, so that it cannot pass for want of any. */
function holds(property, ending = []) {
  let cases = 0;
  const check = (run) => void (cases += property(play([...run, ...ending])));
  fc.assert(fc.property(turns, check), { seed: 23, numRuns: 300 });
  expect(cases).toBeGreaterThan(30);
}

const alertOf = ({ alerts }, { id }) => alerts.find(({ members }) => members.some(({ incident }) => incident === id));
const isCritical = (alert) => alert?.view.state === 'open' && alert.view.severity === 'critical';
const mentions = ({ kind, isPost, view, news }) =>
  (news ?? (kind !== 'alert' || isPost ? view : {})).mention?.users.length > 0;

it('has a live alert, which has mentioned someone, for every critical fault that lasts two looks', () => {
  holds((rounds) => {
    const lasting = rounds.flatMap((round, index) => {
      const earlier = rounds[index - 1]?.look?.alarms ?? [];
      const alarms = round.slackFails ? [] : (round.look?.alarms ?? []);
      const isSteady = (alarm) =>
        earlier.some(
          (each) =>
            each.id === alarm.id && each.severity === alarm.severity && `${each.unitNames}` === `${alarm.unitNames}`,
        );
      return alarms.filter((alarm) => alarm.severity === 'critical' && isSteady(alarm)).map((alarm) => [alarm, index]);
    });
    for (const [alarm, index] of lasting) {
      const incident = rounds[index].incidents.find((each) => each.alarm.id === alarm.id && each.state === 'open');
      const alert = alertOf(rounds[index], incident);
      expect(isCritical(alert)).toBe(true);
      const opened = rounds.findLastIndex((round, at) => at < index && alertOf(round, incident)?.view.state !== 'open');
      const said = rounds.slice(opened + 1, index + 1).flatMap((round) => round.said);
      expect(said.some((notice) => notice.id === alert.id && mentions(notice))).toBe(true);
    }
    return lasting.length;
  });
});

it('clears nothing while its units are unwell, or unread', () => {
  holds((rounds) => {
    const cleared = rounds.flatMap((round) =>
      round.incidents
        .filter(
          ({ id, state, outage }) =>
            state === 'cleared' && !outage && round.before.incidents.some((each) => each.id === id && !hasEnded(each)),
        )
        .map((incident) => [incident, round]),
    );
    for (const [{ alarm }, { units, look }] of cleared) {
      expect(look).toBeDefined();
      expect(alarm.unitNames.map((name) => units[UNITS.indexOf(name)]).filter((each) => each !== 'well')).toEqual([]);
    }
    return cleared.length;
  });
});

it('lets no acknowledgement stand for an alert that has come back or turned critical', () => {
  holds((rounds) => {
    const pairs = rounds.flatMap(({ alerts, before }) =>
      alerts.flatMap((alert) =>
        before.alerts.filter(({ id, acknowledged }) => id === alert.id && acknowledged).map((was) => [was, alert]),
      ),
    );
    const outgrown = pairs.filter(
      ([was, alert]) =>
        (hasEnded(was.view) && alert.view.state === 'open') ||
        (was.acknowledged.severity === 'warning' && isCritical(alert)),
    );
    for (const [, alert] of outgrown) expect(alert.acknowledged).toBeUndefined();
    return outgrown.length;
  });
});

it('raises a critical alert that nobody has taken, and no other, whatever the clock did before', () => {
  holds((rounds) => {
    for (const { said, alerts } of rounds) {
      for (const { id } of said.filter(({ kind }) => kind === 'alert-raised')) {
        const alert = alerts.find((each) => each.id === id);
        expect([isCritical(alert), alert.acknowledged]).toEqual([true, undefined]);
      }
    }
    const unheeded = rounds.flatMap((round, index) => {
      const span = rounds.slice(Math.max(index - RAISE_AFTER / ROUND, 0), index + 1);
      const waits =
        ({ id }) =>
        (each) =>
          !each.slackFails &&
          !each.fastClock &&
          each.alerts.some((alert) => alert.id === id && isCritical(alert) && !alert.acknowledged);
      return index < RAISE_AFTER / ROUND ? [] : round.alerts.filter((alert) => span.every(waits(alert)));
    });
    for (const { raised } of unheeded) expect(raised).toBe(true);
    return unheeded.length;
  });
});

it('ends every alert once all is well, and then says no more', () => {
  holds(
    (rounds) => {
      const [last, other] = rounds.toReversed();
      expect([...last.incidents, ...last.alerts.map(({ view }) => view)].filter((each) => !hasEnded(each))).toEqual([]);
      expect([...last.said, ...other.said]).toEqual([]);
      return last.alerts.length;
    },
    Array(5).fill({ mendsAll: true }),
  );
});

it('counts as down no more than the looks that found a unit unwell, and tells each incident in one alert', () => {
  holds((rounds) => {
    const steady = rounds.slice(
      0,
      rounds.concat({ fastClock: true }).findIndex(({ fastClock }) => fastClock),
    );
    return steady.filter((round, index) => {
      const bad = steady.slice(0, index).filter(({ units, unread }) => unread || units.some((each) => each !== 'well'));
      const longest = Math.max(0, ...round.incidents.map((incident) => timeDown(incident, round.now)));
      expect(longest).toBeLessThanOrEqual(bad.length * ROUND);
      const told = round.alerts.flatMap(({ members }) => members.map(({ incident }) => incident));
      expect(new Set(told).size).toBe(told.length);
      return longest > 0;
    }).length;
  });
});
