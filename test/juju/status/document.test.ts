import { describe, expect, it } from 'vitest';
import { fromDocument } from '../../../src/juju/status/document';
import { fromFullStatus } from '../../../src/juju/status/full-status';
import { fixture, unitsOf } from '../../support/statuses';

const model = { name: 'shop', type: 'caas', version: '2.9.18' };

describe("the client's JSON", () => {
  const read = (applications, rest = {}) => fromDocument({ model, applications, ...rest });
  const ends = ({ relations }) =>
    relations.map(({ endpoints }) =>
      endpoints.map(({ application, name }) => `${application}:${name ?? '?'}`).join(' '),
    );

  it.each([
    ['later on the same day', '02 May 2024 10:00:00Z', '12:30:00Z', '2024-05-02T12:30:00.000Z'],
    ['after midnight', '02 May 2024 23:50:00Z', '00:10:00Z', '2024-05-03T00:10:00.000Z'],
    ['in another zone', '02 May 2024 23:50:00+05:30', '23:55:00+05:30', '2024-05-02T18:25:00.000Z'],
    ['with --utc', '2024-05-02 10:00:00Z', '10:05:00', '2024-05-02T10:05:00.000Z'],
    ['by a clock that is a little behind', '02 May 2024 10:00:05Z', '10:00:00Z', '2024-05-02T10:00:05.000Z'],
    ['with no time of day', '02 May 2024 01:00:00+02:00', undefined, '2024-05-01T23:00:00.000Z'],
    ['with no date', undefined, '10:00:00Z', undefined],
    ["with only Go's zero time", '01 Jan 0001 00:00:00Z', '10:00:00Z', undefined],
  ])('dates a status taken %s', (_, since, timestamp, expected) => {
    expect(read({ db: { 'application-status': { since } } }, { controller: { timestamp } }).takenAt).toBe(expected);
  });

  it.each(['Blocked', ' blocked ', 'blocked.', 'ｂｌｏｃｋｅｄ'])('reads the state %j as blocked', (current) => {
    expect(read({ db: { 'application-status': { current } } }).applications[0].status.value).toBe('blocked');
  });

  it("reads a model's type and an application's life as it reads a state", () => {
    const status = read({ db: { life: 'Dying' } }, { model: { ...model, type: ' CAAS ' } });
    expect(status).toMatchObject({ model: { type: 'caas' }, applications: [{ life: 'dying' }] });
  });

  it.each([
    [' db', '"<U+0020>db"'],
    ['d\u200Bb', '"d<U+200B>b"'],
  ])('shows what cannot be seen in the refused name %j', (name, shown) => {
    expect(() => read({ [name]: {} })).toThrow(`${shown}: Juju allows no such name`);
  });

  it('knows that a model has no relations, and that an absent scale is zero', () => {
    expect(read({ db: {} })).toMatchObject({ relations: [], applications: [{ scale: 0 }] });
  });

  it('pairs the two ends of a relation by interface, then by name, then as all that is left', () => {
    const far = (name, kind) => [{ 'related-application': name, interface: kind }];
    const status = read({
      a: { relations: { x: far('b', 'one'), y: far('b', 'two'), logs: ['c'], out: ['c'] } },
      b: { relations: { p: far('a', 'two'), q: far('a', 'one') } },
      c: { relations: { in: ['a'], logs: ['a'] } },
    });
    expect(ends(status)).toEqual(['a:x b:q', 'a:y b:p', 'a:logs c:logs', 'a:out c:in']);
  });

  it('does not guess which of two endpoints goes with which', () => {
    const status = read({ a: { relations: { x: ['b'], y: ['b'] } }, b: { relations: { p: ['a'], q: ['a'] } } });
    expect(ends(status)).toEqual(['a:x b:?', 'a:y b:?', 'b:p a:?', 'b:q a:?']);
  });

  it('never takes a status that Juju could not read for a healthy one', () => {
    const status = read({
      db: { 'status-error': 'not found' },
      web: { units: { 'web/0': { 'status-error': 'timed out' } } },
    });
    expect(status.applications[0].status).toEqual({ value: 'error', message: expect.stringContaining('not found') });
    expect(unitsOf(status)[0].workload.value).toBe('error');
  });

  it.each([
    ['ch:amd64/focal/agent-7', undefined],
    ['ch:amd64/focal/agent-6', 'ch:amd64/focal/agent-6'],
  ])('tells whether a unit that runs %s is behind its application', (from, expected) => {
    const units = { 'agent/0': { 'juju-status': { life: 'dying' }, 'upgrading-from': from } };
    const [unit] = unitsOf(read({ agent: { charm: 'agent', 'charm-name': 'agent', 'charm-rev': 7, units } }));
    expect(unit).toMatchObject({ upgradingFrom: expected, life: 'dying' });
  });

  it('puts a machine whose profile failed in error, as the table does', () => {
    const machine = {
      'juju-status': { current: 'started' },
      'modification-status': { current: 'error', message: 'bad profile' },
    };
    expect(read({}, { machines: { 0: machine } }).machines[0].agent).toEqual({
      value: 'error',
      message: 'bad profile',
    });
  });
});

describe('FullStatus', () => {
  it("keeps what only it has: the controller's time, charm URLs and the state of relations", () => {
    const status = fromFullStatus(JSON.parse(fixture('status/machines.fullstatus.json')));
    expect(status.takenAt).toBe('2024-05-02T10:30:00.123Z');
    expect(status.applications[1]).toMatchObject({
      charmUrl: 'ch:amd64/jammy/postgresql-553',
      endpoints: ['cos-agent', 'database', 'peers'],
    });
    expect(status.relations[3].status).toMatchObject({ value: 'suspended', message: 'offer is paused' });
  });

  it.each(['cs:etcd-12', 'cs:~containers/etcd-12', 'cs:bionic/etcd-1', 'local:focal/etcd-0', 'ch:amd64/etcd-12'])(
    'finds the name of the charm %s, and the scale under "int"',
    (charm) => {
      const { applications } = fromFullStatus({ model, applications: { store: { charm, int: 3 } } });
      expect(applications).toMatchObject([{ charm: 'etcd', scale: 3 }]);
    },
  );

  it('takes null for an empty map or list', () => {
    const raw = {
      model,
      applications: null,
      machines: null,
      relations: null,
      'remote-applications': null,
      'controller-timestamp': null,
    };
    expect(fromFullStatus(raw)).toEqual({
      model,
      applications: [],
      machines: [],
      relations: [],
      remoteApplications: [],
    });
  });

  it('puts an application with an error in error', () => {
    const { applications } = fromFullStatus({
      model,
      applications: { db: { charm: '', err: { message: 'charm not found' } } },
    });
    expect(applications[0].status).toEqual({ value: 'error', message: expect.stringContaining('charm not found') });
  });
});
