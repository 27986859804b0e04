import { kindOf } from '../snapshot/applications';
import { hasAllPods, podOf } from '../snapshot/pods';
import { perSnapshot, type Snapshot } from '../snapshot/snapshot';
import type { Application, Unit } from '../snapshot/status';
import { machineNamed } from '../snapshot/statuses';
import { failedHook, hasFailedHook, isLeaving } from '../snapshot/units';
import { isJuju4 } from '../snapshot/version';
import { hasOldOperator, MENDED_OPERATOR } from './operator';

export interface Failure {
  readonly unit: Unit;
  readonly hook: string;
  /** Why resolving the unit would do nothing. */
  readonly obstacle?: 'old-operator' | 'agent-lost' | 'executing';
}

export const resolutionObstacles = {
  'old-operator': `Before Juju ${MENDED_OPERATOR} a unit runs no hook once its pod is gone, so resolving does not clear a dying one.`,
  'agent-lost': 'A unit whose agent is lost runs no hook until the agent is back.',
  executing: 'Juju hides the error at this moment, while it runs the hook again or an action.',
};

function hasNoPod(snapshot: Snapshot, unit: Unit): boolean {
  return hasAllPods(snapshot) && unit.providerId !== undefined && !podOf(snapshot, unit);
}

/** Juju 4 reports a failed hook before it looks for the agent, so a dead agent in error still reads `idle`. */
export const hidesLostAgents = perSnapshot(({ status }) => isJuju4(status.model));

/** Where Juju hides it, a machine that is down or a missing pod stands for a lost agent. */
export function isAgentLost(snapshot: Snapshot, unit: Unit): boolean {
  if (unit.agent.value === 'lost') return true;
  if (!hasFailedHook(unit) || !hidesLostAgents(snapshot)) return false;
  return machineNamed(snapshot, unit.machine)?.agent.value === 'down' || hasNoPod(snapshot, unit);
}

/** An application's failed hooks, each with whatever keeps it from being retried or skipped. */
export function failuresOf(snapshot: Snapshot, application: Application): Failure[] {
  const old = kindOf(snapshot, application) === 'podspec' && hasOldOperator(snapshot, application.name);
  return application.units.filter(hasFailedHook).map((unit): Failure => {
    const hook = failedHook(unit) ?? '';
    if (old && (isLeaving(unit) || hasNoPod(snapshot, unit))) return { unit, hook, obstacle: 'old-operator' };
    if (unit.agent.value === 'executing') return { unit, hook, obstacle: 'executing' };
    return { unit, hook, obstacle: isAgentLost(snapshot, unit) ? 'agent-lost' : undefined };
  });
}

export function canRetry({ obstacle }: Failure): boolean {
  return obstacle === undefined;
}

/** A unit that stays would carry on without what the hook should have done. */
export function canSkip(failure: Failure): boolean {
  return canRetry(failure) && isLeaving(failure.unit);
}
