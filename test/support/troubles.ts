import type { Container, Pod } from '../../src/snapshot/cluster';
import type { Unit } from '../../src/snapshot/status';
import { ago, container, machine, pod, snapshot, solo, state, waitingContainer } from './snapshots';

// The states of units, machines and pods that several tests of the checks share. With no minutes a state has no time.

export const blocked = (message: string, minutes?: number) => ({ workload: state('blocked', message, minutes) });
export const waiting = (message: string, minutes?: number) => ({ workload: state('waiting', message, minutes) });
export const inError = (message: string) => ({ workload: state('error', message) });
export const inHook = (hook: string, minutes?: number) => ({
  agent: state('executing', `running ${hook} hook`, minutes),
});

export const agentLost = {
  workload: state('unknown', "agent lost, see 'juju show-status-log'"),
  agent: state('lost', 'agent is not communicating with the server'),
};

export const allocating = (message: string, minutes?: number) => ({
  ...waiting(message, minutes),
  agent: state('allocating', '', minutes),
});

export const downMachine = (id: string) => machine(id, { agent: state('down') });

/** A container whose last run took three seconds and ended this many minutes ago. */
export const exited = (reason: string, exitCode: number, minutes: number) => ({
  kind: 'terminated' as const,
  reason,
  exitCode,
  startedAt: ago(minutes + 0.05),
  finishedAt: ago(minutes),
});

export const crashing = (name = 'server', more: Partial<Container> = {}) =>
  waitingContainer(name, 'CrashLoopBackOff', { restarts: 9, lastState: exited('Error', 1, 2), ...more });

export const inInit = (minutes: number): Partial<Pod> => ({
  phase: 'Pending',
  createdAt: ago(minutes),
  initContainers: [container('juju-pod-init', { ready: false, state: { kind: 'running', startedAt: ago(minutes) } })],
  containers: [waitingContainer('server', 'PodInitializing')],
});

type Parts = Parameters<typeof snapshot>[1];

/** A Kubernetes model of one unit, `web/0`, whose pod has this one container. */
export const webWith = (only: Container, ofPod: Partial<Pod> = {}, parts: Parts = {}) =>
  snapshot([solo('web/0', {}, { scale: 1 })], { pods: [pod('web-0', { containers: [only], ...ofPod })], ...parts });

/** The same model as a pasted table, with no pods and no times. */
export const webPaste = (ofUnit: Partial<Unit>) =>
  snapshot([solo('web/0', ofUnit, { scale: 1 })], { type: 'caas', now: undefined, relations: undefined });
