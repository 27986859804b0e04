import { describe, expect, it } from 'vitest';
import { parseCommand } from '../../src/slack/grammar';
import { MAX_COMMAND_LENGTH } from '../../src/slack/listeners';

const HOUR = 3_600_000;

describe('naming a model', () => {
  it.each([
    'model lma',
    'lma',
    '  MODEL \u00a0 lma ',
    'model “lma”',
    "model 'lma'",
    '`model lma`',
    '—model lma',
    '--model=lma',
    '-m lma',
    'model -m lma',
    'model l\u200bma',
    'check lma?',
    '/juju-check model lma',
    'can you check model lma please',
  ])('reads %j as lma', (text) => {
    expect(parseCommand(text)).toEqual({ verb: 'model', name: 'lma' });
  });

  it.each([
    ['model prod:admin/lma', 'prod:admin/lma'],
    ['model stg–wordpress—k8s', 'stg-wordpress-k8s'],
    ['model <mailto:ops@example.com|ops@example.com>/lma', 'ops@example.com/lma'],
    ['model <http://jaas.example.com|jaas.example.com>:lma', 'jaas.example.com:lma'],
    ['model history', 'history'],
  ])('keeps all of the name in %j', (text, name) => {
    expect(parseCommand(text)).toEqual({ verb: 'model', name });
  });
});

describe('the other commands', () => {
  it.each([
    ['', { verb: 'help' }],
    ['--help', { verb: 'help' }],
    ['Models', { verb: 'models', patterns: ['*'] }],
    ['all prod-* stg-*', { verb: 'all', patterns: ['prod-*', 'stg-*'] }],
    ['explain Stuck Init', { verb: 'explain', words: ['Stuck', 'Init'] }],
    ['history lma', { verb: 'history', name: 'lma' }],
    ['show lma db/0', { verb: 'show', model: 'lma', name: 'db/0' }],
    ['show model lma machine 0/lxd/1', { verb: 'show', model: 'lma', name: '0/lxd/1' }],
    ['show lma machine', { verb: 'show', model: 'lma', name: 'machine' }],
    ['show lma', { verb: 'model', name: 'lma' }],
    ['logs', { verb: 'model', name: 'logs', orCommand: true }],
    ['logs lma db/0 please', { verb: 'logs', model: 'lma', name: 'db/0' }],
    ['changes lma', { verb: 'changes', model: 'lma' }],
    ['what changed in lma?', { verb: 'changes', model: 'lma' }],
    ['changes lma 3 hours', { verb: 'changes', model: 'lma', span: 3 * HOUR }],
    ['find postgres* prod-*', { verb: 'find', pattern: 'postgres*', models: ['prod-*'] }],
    ['digest', { verb: 'digest-list' }],
    ['digest OFF', { verb: 'digest-off' }],
    ['digest now', { verb: 'digest-now', patterns: [] }],
    ['watch lma', { verb: 'watch', names: ['lma'] }],
    [
      'watch prod-* <@U0AB|ann>',
      { verb: 'watch', names: ['prod-*'], mention: { users: ['U0AB'], groups: [], severity: 'critical' } },
    ],
    [
      'watch db <@U0AB> warnings',
      { verb: 'watch', names: ['db'], mention: { users: ['U0AB'], groups: [], severity: 'warning' } },
    ],
    [
      'watch * for <!subteam^S0SRE|@sre>, <@W0CD> and U0AB',
      { verb: 'watch', names: ['*'], mention: { users: ['W0CD', 'U0AB'], groups: ['S0SRE'], severity: 'critical' } },
    ],
    ['help Digest', { verb: 'help', topic: 'digest' }],
    ['help unwatch', { verb: 'help', topic: 'watch' }],
    ['/juju-check', { verb: 'help' }],
    ['model=', { verb: 'model', name: 'model=', orCommand: true }],
    ['please', { verb: 'model', name: 'please' }],
    ['history please', { verb: 'history', name: 'please' }],
    [
      'maintenance lma 1h ask <@U0AB|ann> in <#C0|ops>',
      { verb: 'maintenance', pattern: 'lma', span: HOUR, reason: 'ask @ann in #ops' },
    ],
    ['watch a,b', { verb: 'watch', names: ['a', 'b'] }],
    ['watch a, b, c please', { verb: 'watch', names: ['a', 'b', 'c'] }],
    ['all a,b', { verb: 'all', patterns: ['a', 'b'] }],
    ['history of broken-2', { verb: 'history', name: 'broken-2' }],
    ['show broken db/0', { verb: 'show', model: 'broken', name: 'db/0' }],
    ['show me db/0 in lma', { verb: 'show', model: 'lma', name: 'db/0' }],
    ['show me the logs of db/0 in lma', { verb: 'logs', model: 'lma', name: 'db/0' }],
    ['find db in prod-*', { verb: 'find', pattern: 'db', models: ['prod-*'] }],
    ['maintenance lma 1h 30m move', { verb: 'maintenance', pattern: 'lma', span: 1.5 * HOUR, reason: 'move' }],
    ['maintenance lma 1h 30m', { verb: 'maintenance', pattern: 'lma', span: 1.5 * HOUR, reason: 'no reason given' }],
    ['maintenance lma for 2 hours 3 disks', { verb: 'maintenance', pattern: 'lma', span: 2 * HOUR, reason: '3 disks' }],
    ['watch off lma', { verb: 'unwatch', names: ['lma'] }],
    ['watch lma off', { verb: 'unwatch', names: ['lma'] }],
    ['maintenance off prod-*', { verb: 'maintenance-off', pattern: 'prod-*' }],
    [
      'maintenance prod-* 4h Bob’s R&amp;D move',
      { verb: 'maintenance', pattern: 'prod-*', span: 4 * HOUR, reason: 'Bob’s R&D move' },
    ],
    ['maintenance lma 1h30m move', { verb: 'maintenance', pattern: 'lma', span: 1.5 * HOUR, reason: 'move' }],
    ['maintenance lma 2days move', { verb: 'maintenance', pattern: 'lma', span: 48 * HOUR, reason: 'move' }],
  ])('reads %j', (text, command) => {
    expect(parseCommand(text)).toEqual(command);
  });

  it.each([
    [
      'daily 09:00 Europe/London prod-*',
      { days: 'daily', at: '09:00', timeZone: 'Europe/London', patterns: ['prod-*'] },
    ],
    ['weekdays 9am', { days: 'weekdays', at: '09:00', patterns: ['*'] }],
    [
      'daily at 5:30 PM europe/paris admin/lma',
      { days: 'daily', at: '17:30', timeZone: 'Europe/Paris', patterns: ['admin/lma'] },
    ],
    ['12am daily UTC a b', { days: 'daily', at: '00:00', timeZone: 'UTC', patterns: ['a', 'b'] }],
  ])('reads digest %j', (text, expected) => {
    expect(parseCommand(`digest ${text}`)).toEqual({ verb: 'digest', ...expected });
  });

  it.each([
    ['model', 'Name one model'],
    ['model a b', 'Name one model'],
    ['show db/0', 'Name a model and'],
    ['logs lma', 'a model and a unit'],
    ['changes lma lately', 'how far to look back'],
    ['watch prod-* @ann', 'as plain text'],
    ['watch prod-* <!channel>', 'person or group'],
    ['watch <@U0AB>', 'models first'],
    ['digest daily', 'one time of day'],
    ['digest daily 25:00', 'one time of day'],
    ['digest daily 13pm', 'one time of day'],
    ['digest daily 9am Europe/Londn', 'time zone "Europe/Londn"'],
    ['maintenance prod-* 4h', 'a reason'],
    ['maintenance prod-* soon upgrade', 'a length'],
    ['maintenance prod-* 0h upgrade', 'a length'],
    ['x'.repeat(MAX_COMMAND_LENGTH + 1), 'at most 1000 characters'],
  ])('says what is wrong with command %#', (text, problem) => {
    expect(parseCommand(text)).toEqual({ verb: 'help', problem: expect.stringContaining(problem) });
  });
});
