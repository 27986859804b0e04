import type { Operation } from '../writes/write';
import { placeholderPolicy } from './placeholder-policy';
import { ACCOUNT_NAMESPACE, RBAC_GROUP, rbacManifests, type Manifest } from './rbac';

const apiVersion = `${RBAC_GROUP}/v1`;

const account = { name: 'juju-check-fix', namespace: ACCOUNT_NAMESPACE };

function binding(kind: string, metadata: Manifest['metadata'], role: string): Manifest {
  const roleRef = { apiGroup: RBAC_GROUP, kind: 'ClusterRole', name: role };
  return { apiVersion, kind, metadata, roleRef, subjects: [{ kind: 'ServiceAccount', ...account }] };
}

function roleIn(namespaces: readonly string[], name: string, rules: readonly object[]): Manifest[] {
  return [
    { apiVersion, kind: 'ClusterRole', metadata: { name }, rules },
    ...namespaces.map((namespace) => binding('RoleBinding', { name, namespace }, name)),
  ];
}

const onPods = (...verbs: string[]): object => ({ apiGroups: [''], resources: ['pods'], verbs });

export interface FixGrant {
  readonly operations: readonly Operation[];
  /** The namespaces of the models on which they are allowed. */
  readonly namespaces: readonly string[];
}

interface FixManifests {
  /** The account `juju-check-fix`. It looks everywhere, and has a role in these namespaces for each kind of restart. */
  readonly account: Manifest[];
  /** The right to create pods is apart, since it must never be given where its policy could not be. */
  readonly placeholders?: { readonly policy: Manifest[]; readonly role: Manifest[] };
}

export function fixManifestGroups({ operations, namespaces }: FixGrant): FixManifests {
  const forOperators = rbacManifests({ access: 'fix', namespaces });
  const isRbac = (manifest: Manifest): boolean => manifest.apiVersion === apiVersion;
  const grants: Partial<Record<Operation, Manifest[]>> = {
    'restart-operator': forOperators.filter(isRbac),
    'restart-pod': roleIn(namespaces, 'juju-check-restart-pod', [
      onPods('get', 'delete'),
      { apiGroups: ['apps'], resources: ['statefulsets'], verbs: ['get'] },
    ]),
  };
  const placeholders = {
    policy: placeholderPolicy(account),
    role: roleIn(namespaces, 'juju-check-placeholders', [onPods('create', 'delete')]),
  };
  return {
    account: [
      ...forOperators.filter((manifest) => !isRbac(manifest)),
      ...[...new Set(operations)].flatMap((operation) => grants[operation] ?? []),
      binding('ClusterRoleBinding', { name: 'juju-check-fix-looks' }, 'juju-check-look'),
    ],
    placeholders: operations.includes('create-placeholders') ? placeholders : undefined,
  };
}

/** For a caller that applies them in order, and stops at the first that is refused. */
export function fixManifests(grant: FixGrant): Manifest[] {
  const { account: first, placeholders } = fixManifestGroups(grant);
  return [...first, ...(placeholders ? [...placeholders.policy, ...placeholders.role] : [])];
}
