import { expect, it } from 'vitest';
import { listAll } from '../../src/kubernetes/paging';

it('follows the token of each page, past an empty one', async () => {
  const pages = {
    '': { metadata: { continue: 'second' }, items: [{ name: 'a' }] },
    second: { metadata: { continue: 'third' }, items: [] },
    third: { metadata: {}, items: [{ name: 'b' }] },
  };
  const list = async (query) => pages[query.continue ?? ''];
  expect(await listAll(list, ({ name }) => name)).toEqual(['a', 'b']);
});
