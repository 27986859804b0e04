import * as z from 'zod';
import { kubernetesName, message, word } from './fields';
import { timeSchema } from './status';

const containerStateSchema = z.object({
  kind: z.enum(['waiting', 'running', 'terminated']),
  reason: z.string().optional(),
  message: message.optional(),
  exitCode: z.number().optional(),
  startedAt: timeSchema.optional(),
  finishedAt: timeSchema.optional(),
});

const containerSchema = z.object({
  name: word,
  image: word.optional(),
  ready: z.boolean(),
  restarts: z.number(),
  /** Absent until a kubelet has the pod. */
  state: containerStateSchema.optional(),
  lastState: containerStateSchema.optional(),
});

export const podSchema = z.object({
  name: kubernetesName,
  /** Its name, where the input has no UID. */
  uid: z.string(),
  /**
   * Known only from a row of `kubectl get pods`: its containers' names are empty, an exit may have no code, and nothing
   * tells since when it has been unready or terminating.
   */
  fromRow: z.boolean().optional(),
  /** From either of Juju's label schemes. The model's own operator is `other`. */
  role: z.enum(['workload', 'operator', 'other']),
  application: word.optional(),
  /** From Juju's annotation, which it adds only once it has tied the pod to a unit. */
  unit: word.optional().catch(undefined),
  /** The kind of its controller, such as `StatefulSet` or `ReplicaSet`. */
  ownerKind: z.string().optional(),
  createdAt: timeSchema.optional(),
  deletedAt: timeSchema.optional(),
  phase: z.string(),
  reason: z.string().optional(),
  message: message.optional(),
  node: word.optional(),
  address: z.string().optional(),
  conditions: z.array(
    z.object({
      type: z.string(),
      met: z.boolean(),
      reason: z.string().optional(),
      message: message.optional(),
      since: timeSchema.optional(),
    }),
  ),
  initContainers: z.array(containerSchema),
  containers: z.array(containerSchema),
  /** The names of the volume claims that it mounts. */
  claims: z.array(word),
  finalizers: z.array(z.string()).optional(),
});

export const eventSchema = z.object({
  // Anyone may write an event, so one with a false name costs only that name.
  object: z.object({ kind: z.string(), name: word.catch(''), uid: z.string().optional() }),
  warning: z.boolean(),
  reason: z.string(),
  message,
  count: z.number(),
  lastAt: timeSchema.optional(),
});

export const nodeSchema = z.object({
  name: kubernetesName,
  cordoned: z.boolean(),
  /** Its last heartbeat, which can be five minutes old on a healthy node. */
  heardAt: timeSchema.optional(),
  /** `met` is absent where Kubernetes says `Unknown`, as it does of a node that has stopped reporting. */
  conditions: z.array(
    z.object({
      type: z.string(),
      met: z.boolean().optional(),
      reason: z.string().optional(),
      message: message.optional(),
      since: timeSchema.optional(),
    }),
  ),
});

const serviceSchema = z.object({
  name: kubernetesName,
  /** Such as `ClusterIP` or `LoadBalancer`. */
  type: z.string(),
  /** From its labels or its selector, where the input has them. */
  application: z.string().optional(),
  /** Those from outside the cluster. Empty while a LoadBalancer is pending. */
  addresses: z.array(z.string()),
  createdAt: timeSchema.optional(),
});

const claimSchema = z.object({
  name: kubernetesName,
  /** `Pending`, `Bound` or `Lost`. */
  phase: z.string(),
  createdAt: timeSchema.optional(),
  deletedAt: timeSchema.optional(),
});

const budgetSchema = z.object({
  name: kubernetesName,
  /** Absent where its selector names no application, so that it may cover any pod. */
  application: z.string().optional(),
  /** How many of its pods may be evicted now. */
  allowed: z.number(),
});

const volumeSchema = z.object({
  name: kubernetesName,
  /** Of the claim that it is bound to. */
  namespace: z.string().optional(),
  claim: z.string().optional(),
  /** The values in its node affinity: the names of nodes, or of zones. */
  tiedTo: z.array(z.string()),
  hostPath: z.boolean(),
});

/** What Kubernetes says of a model's namespace. An absent list is unknown. */
export const namespaceSchema = z.object({
  name: word.optional(),
  pods: z.array(podSchema).optional(),
  /** Set where `pods` may be only some of them, so that a pod that is not there may yet exist. */
  podsOmitted: z.boolean().optional(),
  events: z.array(eventSchema).optional(),
  services: z.array(serviceSchema).optional(),
  claims: z.array(claimSchema).optional(),
  budgets: z.array(budgetSchema).optional(),
  volumes: z.array(volumeSchema).optional(),
});

export const underlyingKinds = ['nodes', 'services', 'claims', 'budgets', 'volumes'] as const;

/** What lies under the pods. It is read only when a finding asks, one kind at a time. */
export const underlyingSchema = namespaceSchema
  .pick({ services: true, claims: true, budgets: true, volumes: true })
  .extend({ nodes: z.array(nodeSchema).optional() });

export type Underlying = z.infer<typeof underlyingSchema>;
export type UnderlyingKind = (typeof underlyingKinds)[number];
export type ContainerState = z.infer<typeof containerStateSchema>;
export type Container = z.infer<typeof containerSchema>;
export type Pod = z.infer<typeof podSchema>;
export type ClusterEvent = z.infer<typeof eventSchema>;
export type Namespace = z.infer<typeof namespaceSchema>;
export type ClusterNode = z.infer<typeof nodeSchema>;
export type Service = z.infer<typeof serviceSchema>;
export type Budget = z.infer<typeof budgetSchema>;
export type Volume = z.infer<typeof volumeSchema>;
export type Claim = z.infer<typeof claimSchema>;

export function isNodeReady({ conditions }: ClusterNode): boolean {
  return conditions.some(({ type, met }) => type === 'Ready' && met);
}
