// Nodes, Services, volumes, claims and disruption budgets, as the Kubernetes API gives them.
import { MINUTE } from '../../../text/time';
import type { Moment, SimBudget, SimLoadBalancer, SimNode } from '../state';
import type { Scene, World } from '../world';
import { namespaceOf } from './objects';

const PRESSURES = ['MemoryPressure', 'DiskPressure', 'PIDPressure'];

const time = (world: World, moment: Moment): string => `${world.iso(moment).slice(0, 19)}Z`;

function conditionOf({ state, pressure }: SimNode, type: string): object {
  if (state === 'silent') {
    return { status: 'Unknown', reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' };
  }
  if (type !== 'Ready') {
    return type === pressure ? { status: 'True', reason: `KubeletHas${type}` } : { status: 'False' };
  }
  return state === 'ready'
    ? { status: 'True', reason: 'KubeletReady', message: 'kubelet is posting ready status' }
    : { status: 'False', reason: 'KubeletNotReady', message: 'container runtime is down' };
}

export function nodeObject(world: World, node: SimNode): object {
  const lastHeartbeatTime = time(world, (node.state === 'silent' ? node.since : world.now()) - MINUTE);
  const times = { lastHeartbeatTime, lastTransitionTime: time(world, node.since) };
  return {
    metadata: { name: node.name },
    spec: { unschedulable: node.cordoned },
    status: { conditions: [...PRESSURES, 'Ready'].map((type) => ({ type, ...times, ...conditionOf(node, type) })) },
  };
}

type SimService = SimLoadBalancer & { readonly type: string };

/** Juju makes one for each application. A LoadBalancer is its charm's. */
export function servicesOf({ model }: Scene): SimService[] {
  const { applications, loadBalancers = [], createdAt } = model;
  return [
    ...applications.map(({ name }) => ({ name, application: name, createdAt, type: 'ClusterIP' })),
    ...loadBalancers.map((each) => ({ ...each, type: 'LoadBalancer' })),
  ];
}

export function serviceObject(scene: Scene, { name, application, createdAt, type, address }: SimService): object {
  return {
    metadata: { name, namespace: namespaceOf(scene), creationTimestamp: time(scene.world, createdAt) },
    spec: { type, selector: { 'app.kubernetes.io/name': application }, ports: [{ port: 65535 }] },
    status: { loadBalancer: address === undefined ? {} : { ingress: [{ ip: address }] } },
  };
}

export function claimsOf({ model }: Scene): { name: string }[] {
  return model.pods.flatMap(({ claims }) => claims.map((name) => ({ name })));
}

export function claimObject(scene: Scene, { name }: { name: string }): object {
  const { phase = 'Bound', createdAt = scene.model.createdAt } = scene.model.claims?.[name] ?? {};
  return {
    metadata: { name, namespace: namespaceOf(scene), creationTimestamp: time(scene.world, createdAt) },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    status: { phase },
  };
}

interface SimVolume {
  readonly name: string;
  readonly claimRef: { readonly name: string; readonly namespace: string };
  readonly node?: string;
}

export function volumesOf(world: World): SimVolume[] {
  const scenes = world.controllers.flatMap((controller) =>
    controller.models.map((model) => ({ world, controller, model })),
  );
  return scenes.flatMap((scene) =>
    scene.model.pods.flatMap(({ claims, node }) =>
      claims.map((name) => ({
        name: `pvc-${scene.model.uuid}-${name}`,
        claimRef: { name, namespace: namespaceOf(scene) },
        node: scene.model.localVolumes ? node : undefined,
      })),
    ),
  );
}

export function volumeObject({ name, claimRef, node }: SimVolume): object {
  const matchExpressions = [{ key: 'kubernetes.io/hostname', operator: 'In', values: [node] }];
  const local = {
    hostPath: { path: `/var/storage/${name}` },
    nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions }] } },
  };
  const remote = { csi: { driver: 'rbd.csi.ceph.com', volumeHandle: name } };
  return {
    metadata: { name },
    spec: {
      accessModes: ['ReadWriteOnce'],
      capacity: { storage: '1Gi' },
      claimRef,
      ...(node === undefined ? remote : local),
    },
  };
}

export function budgetObject(scene: Scene, { name, application, minAvailable }: SimBudget): object {
  const ready = scene.model.pods.filter(
    (pod) =>
      pod.application === application &&
      pod.role === 'workload' &&
      pod.containers.every(({ state }) => state === 'running'),
  );
  return {
    metadata: { name, namespace: namespaceOf(scene) },
    spec: { minAvailable, selector: { matchLabels: { 'app.kubernetes.io/name': application } } },
    status: { disruptionsAllowed: Math.max(0, ready.length - minAvailable) },
  };
}
