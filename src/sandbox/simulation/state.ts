/** Milliseconds since the simulation started, so negative for the past. Tests may change anything in this file's types. */
export type Moment = number;

export interface SimStatus {
  value: string;
  message: string;
  since: Moment;
  /** When the charm last set the same again, on a Juju that does not count that as a change. */
  setAgainAt?: Moment;
}

export interface HookFailure {
  hook: string;
  since: Moment;
  /** What happens when a person has it run again. */
  retry: 'passes' | 'fails';
  /** Someone has resolved it, and the agent has not acted yet. */
  resolved?: boolean;
  /** An operator's restart cut it short, so the unit's status is still what the hook had set. */
  interrupted?: boolean;
}

export interface SimUnit {
  name: string;
  workload: SimStatus;
  agent: SimStatus;
  /** While it is set, Juju shows it in place of both statuses. */
  failure?: HookFailure;
  /** A failure that the status does not show. The unit runs no hook, and cannot be resolved. */
  hiddenFailure?: HookFailure;
  /** Its charm sets its status again before every look, as many do at each update-status. */
  setsAgain?: 'as-it-is' | 'through-maintenance';
  life: 'alive' | 'dying' | 'dead';
  leader: boolean;
  machine?: string;
  principal?: string;
  providerId?: string;
  address?: string;
  /** Earlier statuses, oldest first. */
  history: (SimStatus & { of: 'workload' | 'agent' })[];
}

export interface SimEndpoint {
  name: string;
  role: 'provider' | 'requirer' | 'peer';
  interface: string;
}

/** An action that a charm has. */
export interface SimActionSpec {
  parameters?: string[];
  /** On any other unit it fails. */
  onlyOn?: string;
  /** The message that it fails with. */
  fails?: string;
  output?: Record<string, string>;
  /** Whether the application turns active afterwards. */
  mends?: boolean;
}

export interface SimAction {
  id: string;
  unit: string;
  name: string;
  status: 'pending' | 'running' | 'completed' | 'failed' | 'cancelled';
  message?: string;
  output?: object;
  enqueuedAt: Moment;
}

export interface SimApplication {
  name: string;
  /** A URL, such as `cs:vault-37`. */
  charm: string;
  channel?: string;
  kind: 'machine' | 'subordinate' | 'podspec' | 'sidecar';
  /** Whether a StatefulSet, and not a Deployment, owns its pods. */
  stateful: boolean;
  endpoints: SimEndpoint[];
  /** Two protocols share the interface `tls-certificates`, and a mixed pair never gets a certificate. */
  certificates: 'legacy' | 'signing-requests';
  /** What a healthy unit says. */
  ready: string;
  workloadVersion: string;
  /** The names of its charm's configuration options. */
  options?: string[];
  /** The values that a person has set. */
  config?: Record<string, string>;
  /** By endpoint, the relation data that it has set for the application, and for each unit. */
  sends?: Record<string, { application?: Record<string, string>; unit?: Record<string, string> }>;
  /** A certificate that it has issued, which joins `sends` when its controller starts. */
  issued?: { endpoint: string; host: string; notBefore: Moment; notAfter: Moment };
  /** The files of its charm, by path. */
  code?: Record<string, string>;
  image: string;
  ports: string[];
  /** Its units turn active when these applications have. */
  waitsFor: string[];
  /** A stuck operator runs no hook. */
  stuck?: 'until-restart' | 'for-good';
  /** What goes wrong once a pod of it has been freed from init, or restarted. */
  afterInit?: 'crash-loop' | 'image-pull' | 'agent-fails';
  /** Whether an operator with no volume has deployed its charm again. */
  redeployed?: boolean;
  /** Its units turn active when this endpoint is related to an application that is. */
  needsRelation?: string;
  /** What its leader has set. Without it, Juju shows the worst of its units'. */
  status?: SimStatus;
  actions: Record<string, SimActionSpec>;
  /** The wanted number of pods. */
  scale: number;
  /** Its StatefulSet's own count, where that is not the scale, and whether that is part way through an update. */
  replicas?: number;
  updating?: boolean;
  serviceUid: string;
  units: SimUnit[];
}

export interface SimMachine {
  id: string;
  address: string;
  /** Absent until the cloud has delivered it. */
  instanceId?: string;
  /** What happens when its provisioning is tried again. */
  provisioning?: 'passes' | 'fails';
  agent: SimStatus;
  instance: SimStatus;
}

export interface RelationEnd {
  application: string;
  endpoint: SimEndpoint;
}

export interface SimRelation {
  id: number;
  /** One for a peer relation. */
  ends: RelationEnd[];
  status: SimStatus;
}

export interface SimContainer {
  name: string;
  image: string;
  state: 'running' | 'completed' | { waiting: string; message?: string };
  since: Moment;
  restarts: number;
  /** How the run before the last restart ended. */
  lastExit?: { code: number; reason: string; log: string[] };
  log: string[];
}

export interface SimPod {
  name: string;
  uid: string;
  role: 'workload' | 'operator' | 'model-operator';
  application: string;
  unit?: string;
  owner: { kind: 'StatefulSet' | 'ReplicaSet'; name: string; uid: string };
  createdAt: Moment;
  deletedAt?: Moment;
  node: string;
  address: string;
  claims: string[];
  init?: SimContainer;
  containers: SimContainer[];
}

/** A pod that a client created, as it was sent. */
export interface SimBarePod {
  name: string;
  uid: string;
  createdAt: Moment;
  metadata: object;
  spec: object;
}

export interface SimEvent {
  name: string;
  pod: { name: string; uid: string };
  warning: boolean;
  reason: string;
  message: string;
  count: number;
  at: Moment;
}

export interface SimNode {
  name: string;
  /** A `sick` kubelet says that it is not ready, and a `silent` one says nothing. */
  state: 'ready' | 'sick' | 'silent';
  since: Moment;
  cordoned?: boolean;
  pressure?: 'MemoryPressure' | 'DiskPressure' | 'PIDPressure';
}

export interface SimLoadBalancer {
  name: string;
  application: string;
  createdAt: Moment;
  /** Absent while it is pending. */
  address?: string;
}

export interface SimBudget {
  name: string;
  application: string;
  minAvailable: number;
}

export interface LogLine {
  /** A tag, such as `unit-mysql-0`. A podspec charm logs as `application-NAME`. */
  entity: string;
  at: Moment;
  level: 'DEBUG' | 'INFO' | 'WARNING' | 'ERROR';
  module: string;
  message: string;
}

export interface SimModel {
  uuid: string;
  name: string;
  owner: string;
  type: 'iaas' | 'caas';
  /** The agents' version. Without it, the controller's. */
  version?: string;
  /** Without it, the scheme that the model's version makes. */
  labels?: 'legacy' | 'current';
  /** What the cluster has under the model's name. */
  namespace: 'own' | 'foreign' | 'missing';
  /** The message given to `juju disable-command all`. */
  blocked?: string;
  /** Its `automatically-retry-hooks`, which is true unless set. */
  retriesHooks?: boolean;
  /** Its `logging-config` is above INFO, which on Juju 4 leaves its units with no history. */
  logsLittle?: boolean;
  /** The offers that it consumes, each of an application in another model of its controller. */
  consumes?: { name: string; model: string; application: string }[];
  /** The most pods that its namespace may hold. */
  podQuota?: number;
  createdAt: Moment;
  applications: SimApplication[];
  machines: SimMachine[];
  relations: SimRelation[];
  pods: SimPod[];
  barePods: SimBarePod[];
  actions: SimAction[];
  events: SimEvent[];
  log: LogLine[];
  /** One with no owner was added by a person. `readers` are applications. */
  secrets?: { id: string; label?: string; owner?: string; readers: string[] }[];
  loadBalancers?: SimLoadBalancer[];
  /** By name, the claims that are not bound, or not as old as the model. */
  claims?: Record<string, { phase?: 'Pending' | 'Bound' | 'Lost'; createdAt?: Moment }>;
  /** Its disruption budgets, each with how many of its application's pods must stay ready. */
  budgets?: SimBudget[];
  /** Whether its volumes are on their pods' nodes, as MicroK8s's are. */
  localVolumes?: boolean;
  /** Juju's storage instances, such as `pgdata/0`. */
  storage?: { id: string; unit?: string; status: SimStatus }[];
  /** A migration that is under way, and the step that it is at. */
  migration?: { startedAt: Moment; step: string; since: Moment };
}

export interface ControllerState {
  readonly name: string;
  readonly uuid: string;
  version: string;
  /** While it is set, only status and pings are answered. */
  upgrading: boolean;
  /** Added to every reply, after the call has taken effect. */
  latencyMs: number;
  models: SimModel[];
}

export interface ReceivedWrite {
  readonly model: string;
  /** Such as `Application.AddRelation` or `DeletePod`. */
  readonly call: string;
  readonly params: unknown;
}

export const unitTag = (unit: string): string => `unit-${unit.replace('/', '-')}`;

export function findUnit(model: SimModel, tag: string): { application: SimApplication; unit: SimUnit } | undefined {
  const application = model.applications.find(({ name }) => `unit-${name}` === tag.slice(0, tag.lastIndexOf('-')));
  const unit = application?.units.find(({ name }) => unitTag(name) === tag);
  return application && unit && { application, unit };
}

export function podOfUnit({ pods }: SimModel, { providerId }: SimUnit): SimPod | undefined {
  return pods.find(({ name, uid }) => name === providerId || uid === providerId);
}

export function podNamed({ pods }: SimModel, name: string): SimPod {
  const pod = pods.find((each) => each.name === name);
  if (!pod) throw new Error(`The model has no pod ${name}.`);
  return pod;
}
