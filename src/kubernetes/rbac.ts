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

export interface RbacOptions {
  /** An account that may fix may also look. */
  readonly access: Access;
  /** Where the service account and its token live. */
  readonly accountNamespace?: string;
  /** The models' namespaces. Without them the grant covers the cluster, and so models that are added later. */
  readonly namespaces?: readonly string[];
  /** Only these applications' operator pods may be deleted. RBAC can select pods by name, but not by label. */
  readonly applications?: readonly string[];
}

/** A Kubernetes object, ready to be written as YAML. */
export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly annotations?: object };
  readonly [field: string]: unknown;
}

const RBAC_GROUP = 'rbac.authorization.k8s.io';

/** The names that an application's operator pod can have: today's, and that of very old applications. */
export function operatorPodNames(application: string): [string, string] {
  return [`${application}-operator-0`, `juju-operator-${application}-0`];
}

function rulesFor({ access, applications }: RbacOptions): object[] {
  return neededPermissions.flatMap(({ verb, resource, neededTo }) => {
    const rule = { apiGroups: [apiGroupOf(resource)], resources: [resource], verbs: [verb] };
    if (neededTo === 'fix' && access !== 'fix') return [];
    if (verb !== 'delete' || applications === undefined) return [rule];
    // To Kubernetes an empty list of names means every name.
    return applications.length === 0 ? [] : [{ ...rule, resourceNames: applications.flatMap(operatorPodNames) }];
  });
}

/** The objects for a service account `juju-check-look` or `juju-check-fix`, whose token is in a Secret of that name. */
export function rbacManifests(options: RbacOptions): Manifest[] {
  const { access, accountNamespace = 'juju-check', namespaces } = options;
  const name = `juju-check-${access}`;
  const account = { name, namespace: accountNamespace };
  const apiVersion = `${RBAC_GROUP}/v1`;
  const grant = {
    roleRef: { apiGroup: RBAC_GROUP, kind: 'ClusterRole', name },
    subjects: [{ kind: 'ServiceAccount', ...account }],
  };
  const bindings = namespaces?.map((namespace) => ({ kind: 'RoleBinding', metadata: { name, namespace } })) ?? [
    { kind: 'ClusterRoleBinding', metadata: { name } },
  ];
  // Nodes and volumes are in no namespace, so a RoleBinding cannot give them.
  const forNodes = { name: `${name}-nodes` };
  const nodeGrants = [
    {
      apiVersion,
      kind: 'ClusterRole',
      metadata: forNodes,
      rules: [{ apiGroups: [''], resources: ['nodes', 'persistentvolumes'], verbs: ['list'] }],
    },
    {
      apiVersion,
      kind: 'ClusterRoleBinding',
      metadata: forNodes,
      ...grant,
      roleRef: { ...grant.roleRef, ...forNodes },
    },
  ];
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: accountNamespace } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: account },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      type: 'kubernetes.io/service-account-token',
      metadata: { ...account, annotations: { 'kubernetes.io/service-account.name': name } },
    },
    { apiVersion, kind: 'ClusterRole', metadata: { name }, rules: rulesFor(options) },
    ...bindings.map((binding) => ({ apiVersion, ...binding, ...grant })),
    ...(namespaces && access === 'look' ? nodeGrants : []),
  ];
}
