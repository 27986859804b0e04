import { juju, kubectl } from './commands';
import { operatorPod } from './pods';
import type { Snapshot } from './snapshot';

/** The most writes in one plan, and the most commands in one piece of advice. */
export const MAX_STEPS = 10;

export type ActionParameters = Readonly<Record<string, string | number | boolean>>;

function operatorName(snapshot: Snapshot, application: string): string {
  return operatorPod(snapshot, application)?.name ?? `${application}-operator-0`;
}

export function restartCommand(snapshot: Snapshot, application: string): string {
  return kubectl(snapshot, 'delete', 'pod', operatorName(snapshot, application));
}

export function restartPodCommand(snapshot: Snapshot, unit: string): string {
  return kubectl(snapshot, 'delete', 'pod', unit.replace('/', '-'));
}

export function operatorLogCommand(snapshot: Snapshot, application: string): string {
  return kubectl(snapshot, 'logs', operatorName(snapshot, application), '--tail=100');
}

export function describeOperatorCommand(snapshot: Snapshot, application: string): string {
  return kubectl(snapshot, 'describe', 'pod', operatorName(snapshot, application));
}

export function retryCommand(snapshot: Snapshot, unit: string): string {
  return juju(snapshot, 'resolved', unit);
}

export function skipCommand(snapshot: Snapshot, unit: string): string {
  return juju(snapshot, 'resolved', '--no-retry', unit);
}
