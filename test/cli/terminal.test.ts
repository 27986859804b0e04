import { expect, it } from 'vitest';
import { inert, inertJson, paintFor } from '../../src/cli/terminal';

const hostile = 'a\u001B]0;title\u0007b\u009B2Jc\u202Ed\r\ne';

it('turns what a terminal would act on into marks, on one line', () => {
  expect(inert(hostile)).toBe('a�]0;title�b�2Jc�d e');
});

it('escapes the same in JSON, and loses nothing', () => {
  expect(inertJson(hostile)).toMatch(/^[ -~]+$/);
  expect(JSON.parse(inertJson([hostile, 'é – 🔴']))).toEqual([hostile, 'é – 🔴']);
});

it.each([
  ['a terminal', true, {}, '\u001B[31mx\u001B[0m'],
  ['a terminal with an empty NO_COLOR', true, { NO_COLOR: '' }, '\u001B[31mx\u001B[0m'],
  ['a terminal with NO_COLOR', true, { NO_COLOR: '1' }, 'x'],
  ['a dumb terminal', true, { TERM: 'dumb' }, 'x'],
  ['a pipe', false, {}, 'x'],
])('paints for %s', (_, isTTY, environment, expected) => {
  expect(paintFor({ isTTY }, environment)('red', 'x')).toBe(expected);
});
