import { expect, it } from 'vitest';
import { parseSpan } from '../../src/text/span';

it.each([
  ['90s', 90],
  ['1h30m', 5400],
  ['1h 30m', 5400],
  ['1.5H', 5400],
  ['2 days', 172_800],
  ['10mins', 600],
])('reads %s', (text, seconds) => {
  expect(parseSpan(text)).toBe(seconds * 1000);
});

it.each(['', '10', 'm', '-1h', '1h later', '5ms', '2 months'])('does not read %j', (text) => {
  expect(parseSpan(text)).toBeUndefined();
});
