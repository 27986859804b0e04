import { STATUS_CODES } from 'node:http';
import * as z from 'zod';
import { deletePod } from '../pod-deletion';
import type { SimBarePod, SimPod } from '../state';
import type { Scene, World } from '../world';
import { barePodObject, createBarePod } from './bare-pods';
import { eventObject, namespaceObject, podObject } from './objects';
import { statefulSetObject } from './stateful-sets';
import {
  budgetObject,
  claimObject,
  claimsOf,
  volumeObject,
  volumesOf,
  nodeObject,
  serviceObject,
  servicesOf,
} from './underlying';

export type Role = 'reader' | 'writer';

export interface ClusterRequest {
  /** Whether the caller has a right, such as `list pods`. */
  readonly may: (right: string) => boolean;
  readonly world: World;
  readonly namespace: string;
  /** Absent where no model has the namespace. */
  readonly scene?: Scene;
  readonly pod: string;
  readonly query: URLSearchParams;
  readonly body: unknown;
  /** The server's own cap on a page, which may be below what the client asks for. */
  readonly pageSize: number;
}

/** A string is sent as plain text. */
export interface Reply {
  readonly status: number;
  readonly body: object | string;
}

export interface Route {
  readonly call: string;
  readonly method: string;
  /** Captures the namespace and the pod. */
  readonly path: RegExp;
  /** A verb and a resource, as RBAC names them. */
  readonly needs?: string;
  readonly answer: (request: ClusterRequest) => Reply;
}

const LOOKING = [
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

export const grants: Record<Role, readonly string[]> = {
  reader: LOOKING,
  writer: [...LOOKING, 'get pods', 'delete pods', 'create pods', 'get statefulsets'],
};

const deleteOptions = z.object({
  preconditions: z.object({ uid: z.string().optional() }).optional(),
  dryRun: z.array(z.string()).optional(),
});

const reviewSchema = z.object({
  spec: z.object({
    resourceAttributes: z.looseObject({ verb: z.string(), resource: z.string(), subresource: z.string().optional() }),
  }),
});

export function failure(code: number, message: string): Reply {
  const reason = code === 410 ? 'Expired' : STATUS_CODES[code]?.replaceAll(' ', '');
  return {
    status: code,
    body: { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', message, reason, code },
  };
}

const ok = (body: object | string): Reply => ({ status: 200, body });

function pageOf<T extends { name: string }>(
  { query, pageSize }: ClusterRequest,
  kind: string,
  all: readonly T[],
  render: (item: T) => object,
): Reply {
  const after = Buffer.from(query.get('continue') ?? '', 'base64url').toString();
  const rest = all.filter(({ name }) => name > after);
  const items = rest
    .sort((one, other) => (one.name < other.name ? -1 : 1))
    .slice(0, Math.min(Number(query.get('limit')) || Infinity, pageSize));
  const next = items.length < rest.length ? Buffer.from(items.at(-1)?.name ?? after).toString('base64url') : undefined;
  return ok({ kind, apiVersion: 'v1', metadata: { resourceVersion: '1', continue: next }, items: items.map(render) });
}

/** As in Kubernetes, a namespace that does not exist has an empty list. */
function page<T extends { name: string }>(
  request: ClusterRequest,
  kind: string,
  itemsOf: (scene: Scene) => readonly T[],
  render: (scene: Scene, item: T) => object,
): Reply {
  const { scene } = request;
  return scene
    ? pageOf(request, kind, itemsOf(scene), (item) => render(scene, item))
    : pageOf(request, kind, [], () => ({}));
}

type AnyPod = SimPod | SimBarePod;

const podsOf = ({ model }: Scene): AnyPod[] => [...model.pods, ...model.barePods];

const anyPodObject = (scene: Scene, pod: AnyPod): object =>
  'spec' in pod ? barePodObject(scene, pod) : podObject(scene, pod);

function onPod(answer: (scene: Scene, pod: AnyPod, request: ClusterRequest) => Reply): Route['answer'] {
  return (request) => {
    const pod = request.scene && podsOf(request.scene).find(({ name }) => name === request.pod);
    return request.scene && pod ? answer(request.scene, pod, request) : failure(404, `pods "${request.pod}" not found`);
  };
}

function getPod(scene: Scene, pod: AnyPod): Reply {
  return ok({ kind: 'Pod', apiVersion: 'v1', ...anyPodObject(scene, pod) });
}

function podLog(_: Scene, pod: AnyPod, { query }: ClusterRequest): Reply {
  if ('spec' in pod) return ok('');
  const name = query.get('container') ?? pod.containers[0]?.name ?? '';
  const container = [pod.init, ...pod.containers].find((each) => each?.name === name);
  if (!container) return failure(400, `container ${name} is not valid for pod ${pod.name}`);
  const { state, lastExit } = container;
  const previous = query.get('previous') === 'true';
  const where = `container "${name}" in pod "${pod.name}"`;
  if (previous && !lastExit) return failure(400, `previous terminated ${where} not found`);
  if (typeof state === 'object' && !lastExit) return failure(400, `${where} is waiting to start: ${state.waiting}`);
  const lines = lastExit && (previous || typeof state === 'object') ? lastExit.log : container.log;
  const tail = lines.slice(-Number(query.get('tailLines'))).map((line) => `${line}\n`);
  return ok(Buffer.from(tail.join('')).toString('utf8', 0, Number(query.get('limitBytes')) || undefined));
}

function removePod(scene: Scene, pod: AnyPod, { body }: ClusterRequest): Reply {
  const options = deleteOptions.safeParse(body ?? {}).data;
  if (!options) return failure(400, 'the body is not DeleteOptions');
  const uid = options.preconditions?.uid ?? pod.uid;
  if (uid !== pod.uid) {
    const problem = `the UID in the precondition (${uid}) does not match the UID in record (${pod.uid})`;
    return failure(409, `Operation cannot be fulfilled on Pod "${pod.name}": ${problem}`);
  }
  if (options.dryRun?.length) return getPod(scene, pod);
  // With no node, there is nothing to wait for.
  if ('spec' in pod) scene.model.barePods = scene.model.barePods.filter((each) => each !== pod);
  else deletePod(scene, pod);
  return getPod(scene, pod);
}

function createPod({ scene, namespace, body }: ClusterRequest): Reply {
  if (!scene) return failure(404, `namespaces "${namespace}" not found`);
  const made = createBarePod(scene, body);
  return 'spec' in made ? { ...getPod(scene, made), status: 201 } : failure(...made);
}

function getStatefulSet({ scene, pod: name }: ClusterRequest): Reply {
  const application = scene?.model.applications.find((each) => each.name === name && each.stateful);
  if (!scene || !application) return failure(404, `statefulsets.apps "${name}" not found`);
  return ok(statefulSetObject(scene, application));
}

function review({ may, body }: ClusterRequest): Reply {
  const spec = reviewSchema.safeParse(body).data?.spec;
  if (!spec) return failure(400, 'the body is not a SelfSubjectAccessReview');
  const { verb, resource, subresource } = spec.resourceAttributes;
  const allowed = may(`${verb} ${resource}${subresource ? `/${subresource}` : ''}`);
  const type = { kind: 'SelfSubjectAccessReview', apiVersion: 'authorization.k8s.io/v1' };
  return { status: 201, body: { ...type, metadata: {}, spec, status: { allowed } } };
}

function route(call: string, method: string, rest: string, needs: string, answer: Route['answer']): Route {
  return { call, method, path: new RegExp(`^/api/v1/namespaces/([^/]+)${rest}$`), needs, answer };
}

export const routes: readonly Route[] = [
  route('GetNamespace', 'GET', '', 'get namespaces', ({ scene, namespace }) =>
    scene ? ok(namespaceObject(scene)) : failure(404, `namespaces "${namespace}" not found`),
  ),
  route('ListPods', 'GET', '/pods', 'list pods', (request) => page(request, 'PodList', podsOf, anyPodObject)),
  route('ListEvents', 'GET', '/events', 'list events', (request) =>
    page(request, 'EventList', ({ model }) => model.events, eventObject),
  ),
  route('ListServices', 'GET', '/services', 'list services', (request) =>
    page(request, 'ServiceList', servicesOf, serviceObject),
  ),
  route('ListClaims', 'GET', '/persistentvolumeclaims', 'list persistentvolumeclaims', (request) =>
    page(request, 'PersistentVolumeClaimList', claimsOf, claimObject),
  ),
  {
    call: 'ListNodes',
    method: 'GET',
    path: /^\/api\/v1\/nodes$/,
    needs: 'list nodes',
    answer: (request) => pageOf(request, 'NodeList', request.world.nodes, (node) => nodeObject(request.world, node)),
  },
  {
    call: 'ListVolumes',
    method: 'GET',
    path: /^\/api\/v1\/persistentvolumes$/,
    needs: 'list persistentvolumes',
    answer: (request) => pageOf(request, 'PersistentVolumeList', volumesOf(request.world), volumeObject),
  },
  {
    call: 'ListBudgets',
    method: 'GET',
    path: /^\/apis\/policy\/v1\/namespaces\/([^/]+)\/poddisruptionbudgets$/,
    needs: 'list poddisruptionbudgets',
    answer: (request) => page(request, 'PodDisruptionBudgetList', ({ model }) => model.budgets ?? [], budgetObject),
  },
  route('GetPod', 'GET', '/pods/([^/]+)', 'get pods', onPod(getPod)),
  route('GetPodLog', 'GET', '/pods/([^/]+)/log', 'get pods/log', onPod(podLog)),
  route('DeletePod', 'DELETE', '/pods/([^/]+)', 'delete pods', onPod(removePod)),
  route('CreatePod', 'POST', '/pods', 'create pods', createPod),
  {
    call: 'GetStatefulSet',
    method: 'GET',
    path: /^\/apis\/apps\/v1\/namespaces\/([^/]+)\/statefulsets\/([^/]+)$/,
    needs: 'get statefulsets',
    answer: getStatefulSet,
  },
  {
    call: 'SelfSubjectAccessReview',
    method: 'POST',
    path: /^\/apis\/authorization\.k8s\.io\/v1\/selfsubjectaccessreviews$/,
    answer: review,
  },
];
