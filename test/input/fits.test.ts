import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { fits } from '../../src/input/fits';

const text = z.string().nullish();
const state = z.object({ a: text, b: z.string().min(2).optional() });

const schemas = {
  'optional keys': z.object({ a: state.nullish(), b: z.boolean().nullish(), c: text }),
  'required keys': z.object({ a: state, b: z.string().nullable(), c: z.array(z.number()).optional() }),
  'a map': z.record(z.string(), state.nullable()),
  'a map with a rule for its keys': z.record(z.string().regex(/a|b/), text),
  'a strict object': z.strictObject({ a: text }),
  'a refined object': state.refine(({ a }) => a !== ''),
};

const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(null, true, 1, '', 'x', 'xyz', [], [1], ['x']), {
    weight: 3,
    arbitrary: fc.dictionary(fc.constantFrom('a', 'b', 'c', 'constructor'), tie('value'), {
      maxKeys: 3,
      noNullPrototype: true,
    }),
  }),
}));

it.each(Object.entries(schemas))('passes nothing that zod refuses, with %s', (_, schema) => {
  const samples = fc.sample(value, { seed: 1, numRuns: 5000 });
  const passed = samples.filter((sample) => fits(schema, sample));
  expect(passed.filter((sample) => !schema.safeParse(sample).success)).toEqual([]);
  expect(passed.length).toBeGreaterThan(10);
  expect(passed.length).toBeLessThan(samples.length / 2);
});
