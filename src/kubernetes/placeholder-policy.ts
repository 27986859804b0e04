import { PLACEHOLDER, PLACEHOLDER_IMAGE } from '../snapshot/placeholders';
import type { Manifest } from './rbac';

const NAME = 'juju-check-placeholders';

const none = (...fields: string[]): string => fields.map((field) => `!has(${field})`).join(' && ');
const ofSpec = (...fields: string[]): string[] => fields.map((field) => `object.spec.${field}`);

/**
 * Each is a message, and the CEL that a new pod must pass. They see it after admission has changed it, so none pins the
 * pull policy, which the plugin AlwaysPullImages overwrites.
 */
const ofNewPods: readonly (readonly [message: string, expression: string])[] = [
  ['be named as a UID', "object.metadata.name.matches('^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$')"],
  [
    'have no label, owner or finalizer',
    none('object.metadata.labels', 'object.metadata.ownerReferences', 'object.metadata.finalizers'),
  ],
  [
    "have none of Juju's annotations",
    "!has(object.metadata.annotations) || object.metadata.annotations.all(key, !key.contains('juju'))",
  ],
  ['not be schedulable', `object.spec.schedulerName == '${PLACEHOLDER}' && ${none(...ofSpec('nodeName'))}`],
  [
    'have no token or volume',
    `has(object.spec.automountServiceAccountToken) && !object.spec.automountServiceAccountToken && ${none(...ofSpec('volumes'))}`,
  ],
  [
    'share nothing with a node',
    ofSpec('hostNetwork', 'hostPID', 'hostIPC')
      .map((field) => `!(has(${field}) && ${field})`)
      .join(' && '),
  ],
  [
    'have only the container that never runs',
    [
      none(...ofSpec('initContainers')),
      'size(object.spec.containers) == 1',
      `object.spec.containers.all(c, c.name == '${PLACEHOLDER}' && c.image == '${PLACEHOLDER_IMAGE}' && ${none('c.command', 'c.args', 'c.env', 'c.envFrom')})`,
    ].join(' && '),
  ],
];

/** The role that deletes placeholders could delete any pod. The other fixes delete only a StatefulSet's. */
const ofDeletedPods = [
  `oldObject.spec.schedulerName == '${PLACEHOLDER}'`,
  "(has(oldObject.metadata.ownerReferences) && oldObject.metadata.ownerReferences.exists(o, o.kind == 'StatefulSet'))",
].join(' || ');

/** RBAC cannot say what kind of pod an account may create. This policy can, on Kubernetes 1.30 and later. */
export function placeholderPolicy(account: { readonly name: string; readonly namespace: string }): Manifest[] {
  const apiVersion = 'admissionregistration.k8s.io/v1';
  const user = `system:serviceaccount:${account.namespace}:${account.name}`;
  const pods = { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE', 'DELETE'], resources: ['pods'] };
  const spec = {
    failurePolicy: 'Fail',
    matchConstraints: { resourceRules: [pods] },
    matchConditions: [{ name: 'from-juju-check', expression: `request.userInfo.username == '${user}'` }],
    validations: [
      ...ofNewPods.map(([message, expression]) => ({
        expression: `request.operation != 'CREATE' || (${expression})`,
        message: `a pod that juju-check creates must ${message}`,
      })),
      {
        expression: `request.operation != 'DELETE' || ${ofDeletedPods}`,
        message: 'juju-check deletes only placeholders, and pods that a StatefulSet brings back',
      },
    ],
  };
  return [
    { apiVersion, kind: 'ValidatingAdmissionPolicy', metadata: { name: NAME }, spec },
    {
      apiVersion,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata: { name: NAME },
      spec: { policyName: NAME, validationActions: ['Deny'] },
    },
  ];
}
