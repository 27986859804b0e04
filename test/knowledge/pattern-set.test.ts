import { expect, it } from 'vitest';
import { linearFinder } from '../../src/knowledge/linear-patterns';
import { patternSetOf } from '../../src/knowledge/pattern-set';

const patterns = [
  'slow query',
  'SLOW',
  'slow (query|reply) on (?<table>\\w+)',
  '(?i)Disk.*FULL',
  'colou?r',
  '^ready$',
  '\\bport \\d{4}\\b',
  '\\d{6}',
  'timeout|\\d+ ?ms',
  '(un)?reachable',
  'größe',
  '\\Qa.b\\E',
];

it.each([
  'A Slow Query on orders',
  'slow reply, 250 ms',
  'the disk is full',
  'full disk',
  'Color',
  'ready',
  'not ready: port 54321 unreachable',
  'job 123456 on port 5432',
  'GRÖẞE a.b',
  '',
])('finds in "%s" just the patterns that fit it one by one', (text) => {
  const fitting = patterns.filter((pattern) => linearFinder(pattern)(text));
  expect(patternSetOf(patterns)(text).sort()).toEqual(fitting.sort());
});
