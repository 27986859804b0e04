import { expect, it } from 'vitest';
import { buttons, context, field, fields, lines, section } from '../../src/views/blocks';
import { toMarkdown } from '../../src/views/draw/markdown';
import { bold, code, codeBlock, moment } from '../../src/views/text';

const drawn = (...blocks) => toMarkdown({ blocks }).replaceAll('\u2060', '·');

it('draws each kind of block, and no button', () => {
  const markdown = drawn(
    { type: 'heading', text: 'db: down', severity: 'critical', check: 'a' },
    fields(field('Cause', 'No disk'), field('Trail', 'one', 'two'), field('Fix', ['Look', '\n', codeBlock(['df -h'])])),
    ...lines([[bold('a')], [code('b')]]),
    buttons({ label: 'Check again', click: { do: 'check', model: 'a' } }),
    context('at ', moment(0)),
  );
  expect(markdown.split('\n')).toEqual([
    '### 🔴 db: down',
    '',
    '- **Cause:** No disk',
    '- **Trail:**',
    '  - one',
    '  - two',
    '- **Fix:** Look',
    '  ```',
    '  df -h',
    '  ```',
    '',
    '**a**  ',
    '`b`',
    '',
    'at 1970-01-01 00:00 UTC',
  ]);
});

it.each([
  ['![x](http://a.example) *b* _c_ pki_ca', '!\\[x\\](http:·//a.example) \\*b\\* \\_c\\_ pki_ca'],
  ['<img src=x> <!channel> @all #12 :fire: &amp;', '&lt;img src=x> &lt;!channel> @·all #·12 :·fire: \\&amp;'],
  ['a\n\n# b\n    1. c\n===', 'a  \n\\# b  \n1\\. c  \n\\==='],
  ['a_www.b.example\n:---', 'a_www·.b.example  \n\\:---'],
  [code('a`b <!here>'), '`` a`b <·!here> ``'],
  [codeBlock(['```', '# b']), '````\n```\n# b\n````'],
])('keeps %j as text', (part, markdown) => {
  expect(drawn(section(part))).toBe(markdown);
});
