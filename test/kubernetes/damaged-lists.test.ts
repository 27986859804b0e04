import { expect, it } from 'vitest';
import { openKubectl } from '../../src/kubernetes/kubectl/read';

it('quotes nothing of a damaged list, which may hold a Secret', () => {
  const list = '{"apiVersion":"v1","kind":"List","items":[{"kind":"Secret","stringData":{"pw":"marmalade"x}}]}';
  expect(() => openKubectl(list, 'pods', { mustShow: true })).toThrow(/^Line 1 is not valid JSON\. Save/);
});
