import { expect, it } from 'vitest';
import { statusIn } from '../../../src/app/saved/status-in-text';

it.each([
  ['a table', 'Model  Controller  Cloud/Region  Version\nlma  east  k8s  3.6.9'],
  ['JSON', '{"model":{"name":"lma"}}'],
  ['YAML', 'model:\n  name: lma'],
  ['a row with no header', 'db/0*  blocked  idle  10.0.0.1'],
])('puts the words before %s on a line of their own', (_, status) => {
  expect(statusIn(`why is this? ${status}`)).toBe(`why is this? \n${status}`);
});

it("finds Jubilant's status", () => {
  const text = "why is this? Status(\n  model=ModelStatus(name='lma'),\n)";
  expect(statusIn(text)).toBe(text);
});

it.each(['model:', 'look at these machines:\nthey are slow', 'is db active 2 days now?', 'lma logs {"error": 1}'])(
  'finds no status in %j',
  (text) => {
    expect(statusIn(text)).toBeUndefined();
  },
);
