import { describe, expect, it } from 'vitest';
import { linesSetting } from '../../../src/juju/charm-code/find-message';

const charm = {
  subordinate: false,
  options: ['domain'],
  endpoints: [{ name: 'database', role: 'requirer', interface: 'db', optional: false }],
};

const find = (message, code, more = {}) =>
  linesSetting(message, new Map(Object.entries({ 'src/charm.py': code, ...more })), charm);

describe("the line of a charm's code behind a message", () => {
  it.each([
    [
      'a plain string',
      'Please set a domain',
      `def check(self):\n    if not self.config.get("domain"):\n        return BlockedStatus("Please set a domain")`,
      { line: 3, function: 'check', condition: 'if not self.config.get("domain")', options: ['domain'] },
    ],
    [
      'an f-string',
      'Cannot reach 10.0.0.1 yet',
      `def f():\n    try:\n        go()\n    except OSError:\n        status_set('waiting', f'Cannot reach {host} yet')`,
      { line: 5, condition: 'except OSError' },
    ],
    [
      'an else',
      'Waiting for data',
      `def f():\n    if ready:\n        go()\n    else:\n        s = WaitingStatus("Waiting for data")`,
      { condition: 'if not (ready)' },
    ],
    [
      'a call over several lines',
      'Waiting for data',
      `def f():\n    if (\n        a\n        and b\n    ):\n        s = WaitingStatus(\n            "Waiting for data"\n        )`,
      { line: 7, condition: 'if ( a and b )' },
    ],
    [
      'strings that are joined',
      'This is a long message that goes on',
      `s = BlockedStatus(\n    "This is a long message that "\n    "goes on"\n)`,
      { line: 2, condition: undefined },
    ],
    [
      'an endpoint in a constant',
      'Needs a database',
      `DB = "database"\ndef f():\n    if not self.model.get_relation(DB):\n        s = BlockedStatus("Needs a database")`,
      { endpoints: ['database'] },
    ],
  ])('is found for %s', (_, message, code, expected) => {
    expect(find(message, code)).toMatchObject([{ file: 'src/charm.py', ...expected }]);
  });

  it('is where a constant is used, and not where it is defined or compared', () => {
    const code = `def f():\n    if self.unit.status.message == NO_DISK:\n        return\n    if full:\n        s = BlockedStatus(NO_DISK)`;
    expect(find('No room on disk', code, { 'src/constants.py': 'NO_DISK = "No room on disk"' })).toMatchObject([
      { file: 'src/charm.py', line: 5, condition: 'if full' },
    ]);
  });

  it.each([
    ['a comment', '# BlockedStatus("Waiting for data")'],
    ['a log line', 'logger.info("Waiting for data")'],
    ['a template that fits anything', 's = BlockedStatus(f"{reason}")'],
    ['a shorter message', 's = WaitingStatus("Waiting for")'],
  ])('is not %s', (_, code) => {
    expect(find('Waiting for data', code)).toEqual([]);
  });

  it.each([
    `key == "walnut"`,
    `key == 'walnut'`,
    `key == """walnut"""`,
    `key == "a\\"walnut\\""`,
    `key == b"walnut"`,
    `key:  # walnut\n        pass\n    if other`,
  ])('quotes no string or comment of the condition %j', (condition) => {
    const lines = find(
      'Waiting for data',
      `def f():\n    if ${condition}:\n        s = WaitingStatus("Waiting for data")`,
    );
    expect(lines).toHaveLength(1);
    expect(JSON.stringify(lines)).not.toContain('walnut');
  });
});
