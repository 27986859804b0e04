import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { evidenceReaders, withSavedEvidence } from '../../../src/juju/sources';
import { whyUnanswered } from '../../../src/snapshot/sources';
import { members, relation, snapshot, solo, state } from '../../support/snapshots';

const SHOW_UNIT = `web/0:
  machine: "0"
  opened-ports: []
  relation-info:
  - relation-id: 4
    endpoint: database
    related-endpoint: db
    application-data:
      password: marmalade
      secret-user: secret://0d6a1c2e-7b79-4198-8466-02257a7a571b/cq0b1qfmp25c7fjuh0kg
    related-units:
      db/0:
        in-scope: true
        data:
          ingress-address: 10.0.0.2
          host: marmalade
  - relation-id: 5
    endpoint: cache
    related-endpoint: redis
    application-data: {}
`;

const CONFIG = `application: web
charm: web
settings:
  motto:
    source: user
    type: string
    value: marmalade
  port:
    default: 80
    source: default
    type: int
    value: 80
`;

const HISTORY = `Time                        Type       Status     Message
01 Jun 2024 13:00:00+02:00  juju-unit  executing  running config-changed hook
01 Jun 2024 13:00:01+02:00  workload   blocked    No motto
01 Jun 2024 13:00:02+02:00  juju-unit  idle
`;

const HISTORY_YAML = `- status: blocked\n  message: No motto\n  since: 2024-06-01T11:00:01Z\n  type: workload\n`;

const model = (parts = {}) =>
  snapshot([members('web', [{ workload: state('blocked', 'No motto') }, {}]), solo('db/0'), solo('redis/0')], {
    relations: [relation('db:db', 'web:database'), relation('redis:redis', 'web:cache')],
    ...parts,
  });

function given(text, path, to = model()) {
  const readers = evidenceReaders.filter((each) => each.recognises(text));
  expect(readers).toHaveLength(1);
  return withSavedEvidence(to, [readers[0].read(text, path)]);
}

describe('saved output', () => {
  it('of show-unit gives the keys that each side has sent, and no value', () => {
    const { relationData } = given(SHOW_UNIT);
    expect(relationData).toMatchObject([
      {
        from: { application: 'db', endpoint: 'db' },
        to: { application: 'web', endpoint: 'database' },
        keys: ['password', 'secret-user'],
        units: [{ name: 'db/0', inScope: true, keys: ['host'] }],
        secrets: ['cq0b1qfmp25c7fjuh0kg'],
      },
      { from: { application: 'redis' }, keys: [], units: [] },
    ]);
    expect(JSON.stringify(relationData)).not.toContain('marmalade');
  });

  it("of show-unit on Juju 4 has the application's own data", () => {
    const [received, sent] = given(SHOW_UNIT, undefined, model({ version: '4.0.1' })).relationData;
    expect(received).toMatchObject({ from: { application: 'db' }, keys: undefined });
    expect(sent).toMatchObject({ from: { application: 'web' }, keys: ['password', 'secret-user'] });
  });

  it.each([
    [SHOW_UNIT.replace('marmalade', '*marmalade'), /^Line 9 is not valid YAML\. Save/],
    [
      '{"application":"web","charm":"web","settings":{"pw":{"value":"marmalade"x}}}',
      /^Line 1 is not valid JSON\. Save/,
    ],
  ])('that is damaged is refused by its line, and no value is quoted, case %#', (text, message) => {
    expect(() => given(text)).toThrow(message);
  });

  it('of config gives which options a person has set', () => {
    expect(given(CONFIG).options.get('web')).toEqual([
      { name: 'motto', type: 'string', source: 'user' },
      { name: 'port', type: 'int', source: 'default' },
    ]);
  });

  it.each([
    ['its file', HISTORY, 'status-log/unit-web-1.txt', 'web/1'],
    ['its prompt', `$ juju show-status-log -m prod web/1\n${HISTORY}`, 'history.txt', 'web/1'],
    ['how it ends', HISTORY, 'history.txt', 'web/0'],
    ['how it ends, in a numbered file', HISTORY, 'history-2.txt', 'web/0'],
    ['how its YAML ends', HISTORY_YAML, undefined, 'web/0'],
  ])('of show-status-log has its unit told by %s', (_, text, path, unit) => {
    expect(given(text, path).histories.get(unit).states).toContainEqual({
      value: 'blocked',
      message: 'No motto',
      since: '2024-06-01T11:00:01.000Z',
      of: 'workload',
    });
  });

  it.each([
    ['ends as no unit is', HISTORY.replace('No motto', 'Another message'), undefined],
    ['is under the prompt for a unit that has gone', `$ juju show-status-log web/7\n${HISTORY}`, undefined],
    ['is named for a unit that has gone', HISTORY, 'unit-web-7.txt'],
  ])('of show-status-log is given to no unit by a guess, if it %s', (_, text, path) => {
    const { histories, unread } = given(text, path);
    expect([histories, unread.histories]).toEqual([undefined, expect.stringContaining('unit-NAME-N.txt')]);
  });

  it.each([SHOW_UNIT, CONFIG, HISTORY_YAML])('reads the same as JSON, under a prompt and from Windows (%#)', (text) => {
    const forms = [
      JSON.stringify(load(text)),
      JSON.stringify(load(text), null, 2),
      `me@host:~$ juju x\n${text}`,
      text.replaceAll('\n', '\r\n'),
    ];
    for (const form of forms) expect(given(form)).toEqual(given(text));
  });

  it.each([
    [CONFIG + CONFIG.replaceAll('web', 'db'), /^Line 13 repeats a key.*Give each output a file of its own/],
    [`${HISTORY}db/0\n${HISTORY}`, /^Line 6 starts a second status history.*a file of its own/],
  ])('of a loop over applications or units is refused as that, case %#', (text, message) => {
    expect(() => given(text)).toThrow(message);
  });

  it('of show-unit is read with its keys sorted, as by jq', () => {
    const sorted = { 'web/0': { address: '10.1.0.4', ...load(SHOW_UNIT)['web/0'] } };
    expect(given(JSON.stringify(sorted))).toEqual(given(SHOW_UNIT));
  });

  it('is refused with the place that is wrong, and without its value', () => {
    expect(() => given(CONFIG.replace('source: user', 'source: marmalade'))).toThrow(
      /^Cannot read the output of juju config: settings.motto.source is wrong(?!.*marmalade)/,
    );
  });

  it('that was not given is named', () => {
    const lookups = [{ kind: 'options', application: 'web' }, { kind: 'unit-log', unit: 'web/0' }, { kind: 'secrets' }];
    expect(whyUnanswered(given(CONFIG), lookups)).toEqual(['For the cause, also give the output of juju debug-log.']);
  });
});
