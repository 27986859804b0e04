type Access = 'look' | 'fix';

export interface Permission {
  readonly verb: string;
  /** With its subresource, as in `pods/log`. */
  readonly resource: string;
  /** Without a right that is needed to `explain`, a fault is still found, but its cause may not be. */
  readonly neededTo: Access | 'explain';
}

/** Everything that juju-check asks of a cluster. */
export const neededPermissions: readonly Permission[] = [
  { verb: 'get', resource: 'namespaces', neededTo: 'look' },
  { verb: 'list', resource: 'pods', neededTo: 'look' },
  { verb: 'list', resource: 'events', neededTo: 'look' },
  { verb: 'get', resource: 'pods/log', neededTo: 'look' },
  { verb: 'list', resource: 'services', neededTo: 'explain' },
  { verb: 'list', resource: 'persistentvolumeclaims', neededTo: 'explain' },
  { verb: 'list', resource: 'nodes', neededTo: 'explain' },
  { verb: 'list', resource: 'persistentvolumes', neededTo: 'explain' },
  { verb: 'list', resource: 'poddisruptionbudgets', neededTo: 'explain' },
  { verb: 'get', resource: 'pods', neededTo: 'fix' },
  { verb: 'delete', resource: 'pods', neededTo: 'fix' },
];

export function apiGroupOf(resource: string): string {
  return resource === 'poddisruptionbudgets' ? 'policy' : '';
}

/** No role of juju-check's has this, so credentials that do are too strong, or the cluster has RBAC off. */
export const excessPermission = { verb: 'get', resource: 'secrets' } as const;

interface RbacOptions {
  /** An account that may fix may also look. */
  readonly access: Access;
  /** The models' namespaces. Without them the grant covers the cluster, and so models that are added later. */
  readonly namespaces?: readonly string[];
}

/** A Kubernetes object, ready to be written as YAML. */
export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly annotations?: object };
  readonly [field: string]: unknown;
}

export const RBAC_GROUP = 'rbac.authorization.k8s.io';

export const ACCOUNT_NAMESPACE = 'juju-check';

function rulesFor(access: Access): object[] {
  return neededPermissions
    .filter(({ neededTo }) => neededTo !== 'fix' || access === 'fix')
    .map(({ verb, resource }) => ({ apiGroups: [apiGroupOf(resource)], resources: [resource], verbs: [verb] }));
}

/** The objects for a service account `juju-check-look` or `juju-check-fix`, whose token is in a Secret of that name. */
export function rbacManifests({ access, namespaces }: RbacOptions): Manifest[] {
  const name = `juju-check-${access}`;
  const account = { name, namespace: ACCOUNT_NAMESPACE };
  const apiVersion = `${RBAC_GROUP}/v1`;
  const grant = {
    roleRef: { apiGroup: RBAC_GROUP, kind: 'ClusterRole', name },
    subjects: [{ kind: 'ServiceAccount', ...account }],
  };
  const bindings = namespaces?.map((namespace) => ({ kind: 'RoleBinding', metadata: { name, namespace } })) ?? [
    { kind: 'ClusterRoleBinding', metadata: { name } },
  ];
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: ACCOUNT_NAMESPACE } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: account },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      type: 'kubernetes.io/service-account-token',
      metadata: { ...account, annotations: { 'kubernetes.io/service-account.name': name } },
    },
    { apiVersion, kind: 'ClusterRole', metadata: { name }, rules: rulesFor(access) },
    ...bindings.map((binding) => ({ apiVersion, ...binding, ...grant })),
  ];
}
