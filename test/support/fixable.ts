import type { Check } from '../../src/diagnosis/check';
import { wordingOf } from '../../src/diagnosis/draft';
import { defaultThresholds } from '../../src/diagnosis/thresholds';
import type { Pod } from '../../src/snapshot/cluster';
import type { Snapshot } from '../../src/snapshot/snapshot';
import type { Application, Unit } from '../../src/snapshot/status';
import { ago, application, container, operator, pod, relation, snapshot, solo, state, unit } from './snapshots';

// The faults that have a remedy, shared by the tests of the checks, the remedies and the proxy's preconditions.

type Parts = NonNullable<Parameters<typeof snapshot>[1]>;

export const findWith = (check: Check, model: Snapshot, thresholds = {}) =>
  Array.from(check.find(model, { ...defaultThresholds, ...thresholds }), (draft) => ({
    ...draft,
    ...wordingOf(draft),
  }));

export const commandsOf = ({ advice }) => advice.flatMap(({ commands }) => commands);
export const labelsOf = ({ advice }) => advice.flatMap(({ button }) => button?.label ?? []);

export const situation = (model: Snapshot, retried: { unit: string; hook: string }[] = []) => ({
  snapshot: model,
  thresholds: defaultThresholds,
  retried,
});

export const failed = (hook: string, minutes = 30): Partial<Unit> => ({
  workload: state('error', `hook failed: "${hook}"`, minutes),
  agent: state('idle', '', minutes),
});

export const running = (hook: string, minutes = 10): Partial<Unit> => ({
  agent: state('executing', `running ${hook} hook`, minutes),
});

export const lost = { agent: state('lost', 'agent is not communicating with the server', 20) };

export const webOperator = (more: Partial<Pod> = {}) => operator('web', { claims: ['charm'], ...more });

export const operatorOf = (version: string) =>
  webOperator({ containers: [container('juju-operator', { image: `jujusolutions/jujud-operator:${version}` })] });

export const initRunning = (minutes: number, name = 'juju-pod-init') =>
  container(name, { ready: false, state: { kind: 'running', startedAt: ago(minutes) } });

export const initDone = (name = 'juju-pod-init') => container(name, { state: { kind: 'terminated', exitCode: 0 } });

export const podInInit = (init = initRunning(10), more: Partial<Pod> = {}) =>
  pod('web-0', { phase: 'Pending', initContainers: [init], ...more });

/** `web/0` on Juju 2.8.0, ten minutes into a hook that waits for its pod. */
export const deadlock = (parts: Parts = {}, ofUnit: Partial<Unit> = running('config-changed')) =>
  snapshot([solo('web/0', { providerId: 'web-0', life: 'alive', ...ofUnit }, { scale: 1 })], {
    version: '2.8.0',
    type: 'caas',
    pods: [podInInit(), webOperator()],
    ...parts,
  });

export const uidOf = (number: number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

export const dead = (number: number, more: Partial<Unit> = {}, minutes = 60) =>
  unit(`web/${number}`, {
    workload: state('terminated', 'unit stopped by the cloud', minutes),
    agent: state('idle', '', minutes),
    life: 'dying',
    providerId: uidOf(number),
    ...more,
  });

export const livePod = (more: Partial<Pod> = {}) =>
  pod('web-abc', {
    uid: uidOf(99999),
    application: 'web',
    unit: 'web/99999',
    ownerKind: 'ReplicaSet',
    initContainers: [initDone()],
    ...more,
  });

/** A podspec Deployment on Juju 2.9.60 with one healthy unit, and these beside it. */
export const withUnits = (units: Unit[], parts: Parts = {}) =>
  snapshot(
    [application('web', [...units, unit('web/99999', { providerId: uidOf(99999), life: 'alive' })], { scale: 1 })],
    {
      version: '2.9.60',
      type: 'caas',
      pods: [livePod(), webOperator()],
      ...parts,
    },
  );

export const easyrsa = solo('easyrsa/0', { leader: true });
export const vault = solo('vault/0', { leader: true }, { endpoints: ['certificates', 'etcd', 'secrets'] });
export const sealedVault = solo('vault/0', { leader: true, workload: state('blocked', 'Unit is sealed') });

export const NO_AUTHORITY = state('blocked', 'Missing relation to certificate authority.');

const endpoints = { easyrsa: 'client' };

export const certified = (provider: string, ...names: string[]) =>
  names.map((name) => relation(`${provider}:${endpoints[provider] ?? 'certificates'}`, `${name}:certificates`));

/** Charmed Kubernetes under names that are not its charms'. `says` sets a unit's state by application. */
export const kubernetes = (
  others: Application[] = [easyrsa, vault],
  relations: Parts['relations'] = [],
  says: Record<string, Partial<Unit>> = {},
) =>
  snapshot(
    [
      solo('workers/0', says.workers, { charm: 'kubernetes-worker' }),
      solo('masters/0', says.masters, { charm: 'kubernetes-master' }),
      solo('lb/0', says.lb, { charm: 'kubeapi-load-balancer' }),
      solo('etcd/0', says.etcd),
      ...others,
    ],
    {
      version: '2.7.5',
      relations: [
        relation('etcd:db', 'masters:etcd'),
        relation('masters:kube-control', 'workers:kube-control'),
        relation('lb:website', 'workers:kube-api-endpoint'),
        ...relations,
      ],
    },
  );

export const vaultOnEtcd = relation('etcd:db', 'vault:etcd');

export const withoutRelations = (model: Snapshot): Snapshot => ({
  ...model,
  status: { ...model.status, relations: undefined },
});
