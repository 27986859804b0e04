import { expect, it } from 'vitest';
import { checkBlocks } from '../../../src/sandbox/slack/block-kit';

const text = (length: number) => ({ type: 'plain_text', text: 'x'.repeat(length) });
const times = (count: number, make: (index: number) => unknown) => Array.from({ length: count }, (_, i) => make(i));
const button = (extra = {}) => ({ type: 'button', text: text(1), ...extra });
const actions = (...elements: unknown[]) => [{ type: 'actions', elements }];
const menu = (type: string, count: number) =>
  actions({ type, options: times(count, (index) => ({ text: text(1), value: `v${index}` })) });

it.each([
  ['blocks', 50, (n) => times(n, () => ({ type: 'divider' }))],
  ['characters in a section', 3000, (n) => [{ type: 'section', text: text(n) }]],
  ['fields', 10, (n) => [{ type: 'section', fields: times(n, () => text(1)) }]],
  ['characters in a field', 2000, (n) => [{ type: 'section', fields: [text(n)] }]],
  ['characters in a header', 150, (n) => [{ type: 'header', text: text(n) }]],
  ['context elements', 10, (n) => [{ type: 'context', elements: times(n, () => text(1)) }]],
  ['buttons', 25, (n) => actions(...times(n, () => button()))],
  ['characters in a label', 75, (n) => actions(button({ text: text(n) }))],
  ['characters in a value', 2000, (n) => actions(button({ value: 'x'.repeat(n) }))],
  ['overflow options', 5, (n) => menu('overflow', n)],
  ['select options', 100, (n) => menu('static_select', n)],
])('limits %s to %i', (_what, limit, make) => {
  expect(checkBlocks(make(limit)).ok).toBe(true);
  expect(checkBlocks(make(limit + 1))).toMatchObject({ error: 'invalid_blocks' });
});

it.each([
  ['an empty section', [{ type: 'section' }]],
  ['empty text', [{ type: 'section', text: text(0) }]],
  ['an unknown key', [{ type: 'divider', colour: 'red' }]],
  ['mrkdwn in a header', [{ type: 'header', text: { type: 'mrkdwn', text: 'x' } }]],
  ['a repeated block_id', times(2, () => ({ type: 'divider', block_id: 'a' }))],
  ['a repeated action_id', actions(button({ action_id: 'a' }), button({ action_id: 'a' }))],
])('refuses %s', (_what, blocks) => {
  expect(checkBlocks(blocks)).toMatchObject({ error: 'invalid_blocks' });
});

it('refuses blocks that are too long together', () => {
  const blocks = times(4, () => ({ type: 'section', text: text(3000) }));
  expect(checkBlocks(blocks)).toMatchObject({ error: 'msg_blocks_too_long' });
});
