import { expect, it } from 'vitest';
import { openKubectl } from '../../src/kubernetes/kubectl/read';

it('quotes nothing of a damaged list, which may hold a Secret', () => {
  const list = '{"apiVersion":"v1","kind":"List","items":[{"kind":"Secret","stringData":{"pw":"marmalade"x}}]}';
  expect(() => openKubectl(list, 'pods', { mustShow: true })).toThrow(/^Line 1 is not valid JSON\. Save/);
});

it('quotes nothing of a Secret that is given for pods', () => {
  const secret = 'apiVersion: v1\ndata:\n  pw: marmalade\nkind: Secret\n';
  expect(() => openKubectl(secret, 'pods', { mustShow: true })).toThrow(/^This is not a list of pods\. Give/);
});
