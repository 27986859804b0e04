import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkBlocks } from '../../src/sandbox/slack/block-kit';
import { parseCommand } from '../../src/slack/grammar';
import { statusIn } from '../../src/app/saved/status-in-text';
import { usages } from '../../src/views/usage';
import { render } from '../../src/views';

const settings = { seed: 14, numRuns: 3000 };

const examples = Object.values(usages).flatMap((usage) =>
  usage.examples.map((each) => each.replace('@sre', '<@U0SRE>')),
);

const word = fc.oneof(
  fc.constantFrom(...Object.keys(usages)),
  fc.constantFrom(...examples.flatMap((example) => example.split(' '))),
  fc.constantFrom('off', 'list', 'please', 'can', 'this', 'check', '/juju-check', 'model=', '--model=', '-m', 'for'),
  fc.constantFrom(
    'constructor',
    '__proto__',
    '<!channel>',
    '<!subteam^S0A|@a>',
    '@',
    '&lt;',
    '```',
    '0h',
    '9999d',
    '.',
  ),
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.string({ maxLength: 6 }),
);
const text = fc
  .array(fc.tuple(word, fc.constantFrom(' ', ' ', '\n', '\u00a0', '')), { maxLength: 6 })
  .map((parts) => parts.flat().join(''));

it('makes a whole command of any text, or says what is wrong in a message that Slack takes', () => {
  const property = fc.property(text, (typed) => {
    const command = parseCommand(typed);
    const { verb, problem, reason, ...rest } = command;
    const values = Object.values(rest).flat();
    for (const value of values.filter((each) => typeof each === 'string')) expect(value).toMatch(/^\S+$/);
    for (const value of values.filter((each) => typeof each === 'number')) expect(value).toBeGreaterThan(0);
    expect(reason).not.toBe('');
    if (verb !== 'help' || problem === undefined) return;
    const message = render({ kind: 'help', ...command });
    expect(checkBlocks(JSON.parse(JSON.stringify(message.blocks))).ok).toBe(true);
    expect(message.text).not.toContain('<');
  });
  fc.assert(property, settings);
});

it('reads every example of the help, however it is spaced, quoted or introduced', () => {
  const dressed = fc.record({
    example: fc.constantFrom(...examples),
    before: fc.constantFrom(
      '',
      ' ',
      '/juju-check ',
      '`/juju-check ',
      'please ',
      'Hi, could you ',
      '<@U0BOT|juju-check> ',
    ),
    space: fc.constantFrom(' ', '  ', '\u00a0', '\t', ' \u200b'),
    after: fc.constantFrom('', ' ', '\n'),
  });
  const property = fc.property(dressed, ({ example, before, space, after }) => {
    const command = parseCommand(example);
    expect(command.problem).toBeUndefined();
    expect(command.verb).not.toBe('sentence');
    const typed = before + example.replaceAll(' ', space) + after;
    expect(JSON.stringify(parseCommand(typed)).replaceAll('\u200b', '')).toBe(JSON.stringify(command));
    expect(statusIn(typed)).toBeUndefined();
  });
  fc.assert(property, { ...settings, numRuns: 500 });
});
