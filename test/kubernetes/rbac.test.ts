import { describe, expect, it } from 'vitest';
import { rbacManifests } from '../../src/kubernetes/rbac';

const rulesOf = (options) =>
  rbacManifests(options)
    .find(({ kind }) => kind === 'ClusterRole')
    .rules.map(({ verbs, resources }) => [...verbs, ...resources].join(' '));

const looking = [
  'get namespaces',
  'list pods',
  'list events',
  'get pods/log',
  'list services',
  'list persistentvolumeclaims',
  'list nodes',
  'list persistentvolumes',
  'list poddisruptionbudgets',
];

describe('rbacManifests', () => {
  it.each([
    [{ access: 'look' }, looking],
    [{ access: 'fix' }, [...looking, 'get pods', 'delete pods']],
  ])('grants %j no more than it needs', (options, rules) => {
    expect(rulesOf(options)).toEqual(rules);
  });

  it.each([
    [undefined, [['ClusterRoleBinding', undefined]]],
    [
      ['blog', 'lma'],
      [
        ['RoleBinding', 'blog'],
        ['RoleBinding', 'lma'],
      ],
    ],
    [[], []],
  ])('binds the role in the namespaces %j', (namespaces, expected) => {
    const bindings = rbacManifests({ access: 'fix', namespaces }).filter(({ roleRef }) => roleRef);
    expect(bindings.map(({ kind, metadata }) => [kind, metadata.namespace])).toEqual(expected);
  });
});
