import fc from 'fast-check';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { MAX_YAML_NESTING, parseYamlLines } from '../../src/input/yaml';

const read = (text) => parseYamlLines(text.split('\n'), 0);
const nested = (depth, wrap, inner: unknown = 'x') => (depth === 0 ? inner : wrap(nested(depth - 1, wrap, inner)));

describe('the depth of YAML', () => {
  // The parser stops at the repeated key, so only a look ahead can name the depth.
  const faultyStart = 'a: 1\na: 2\n';

  it.each([
    ['keys', dump({ b: nested(MAX_YAML_NESTING, (key) => ({ key })) })],
    ['lists', dump({ b: nested(MAX_YAML_NESTING, (item) => [item]) })],
    ['lists level with their keys', dump({ b: nested(30, (key) => [{ first: 1, key }]) }, { noArrayIndent: true })],
    ['brackets', `b: ${'[{c: '.repeat(30)}`],
    ['brackets under keys', dump({ b: nested(30, (key) => ({ key })) }).replace('x', '['.repeat(30))],
  ])('is refused before the rest is parsed, when it comes of %s', (_, deep) => {
    expect(() => read(faultyStart + deep)).toThrow('The YAML is nested over 50 deep.');
  });

  it('is refused when its brackets are spread over lines', () => {
    expect(() => read(`a:\n${'  [\n'.repeat(60)}`)).toThrow('The YAML is nested over 50 deep.');
  });

  it('takes no account of what a message holds', () => {
    const stairs = Array.from({ length: 60 }, (_, n) => `${' '.repeat(n)}a:`).join('\n');
    const pieces = ['['.repeat(60), '{a: '.repeat(60), '- '.repeat(60), stairs, '\n', '\n\n', ' ', "'", '"', '# ', 'x'];
    const message = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));
    const style = fc.record({
      indent: fc.constantFrom(2, 4),
      noArrayIndent: fc.boolean(),
      forceQuotes: fc.boolean(),
      lineWidth: fc.constantFrom(-1, 40),
    });
    fc.assert(
      fc.property(message, message, style, (first, second, options) => {
        const document = { units: [{ first, second }, second], status: { first }, end: 1 };
        expect(read(dump(document, options))).toEqual(document);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
