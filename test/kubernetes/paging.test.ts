import { expect, it } from 'vitest';
import { listAll } from '../../src/kubernetes/paging';

const pages = {
  '': { metadata: { continue: 'second' }, items: [{ name: 'a', metadata: { continue: 'not a token' } }] },
  second: { metadata: {}, items: [{ name: 'b' }] },
};

it.each([
  ['as an API server writes it', ({ metadata, items }) => JSON.stringify({ kind: 'PodList', metadata, items })],
  ['indented', (page) => JSON.stringify(page, null, 2)],
  ['with its items first', ({ metadata, items }) => JSON.stringify({ items, kind: 'PodList', metadata })],
])('follows the token of a page %s', async (_, write) => {
  const list = async (query) => write(pages[query.continue ?? '']);
  expect(await listAll(list, ({ name }) => name)).toEqual(['a', 'b']);
});

it('fails on a page that is whole only as far as its token', async () => {
  const list = async () => '{"metadata":{},"items":[{"name":"a"},';
  await expect(listAll(list, (item) => item)).rejects.toThrow(SyntaxError);
});
