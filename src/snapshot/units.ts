import { hookFailedIn, hookRunningIn } from './juju-messages';
import type { Application, Unit } from './status';

export function applicationOf(unit: string): string {
  return unit.slice(0, unit.lastIndexOf('/'));
}

export function unitTag(unit: string): string {
  return `unit-${unit.replace('/', '-')}`;
}

export function unitOfTag(tag: string): string | undefined {
  return /^unit-[a-z][a-z\d-]{0,200}-\d{1,9}$/.test(tag)
    ? tag.slice('unit-'.length).replace(/-(\d+)$/, '/$1')
    : undefined;
}

export function failedHook({ workload, agent }: Unit): string | undefined {
  return hookFailedIn(workload) ?? hookFailedIn(agent);
}

export function hasFailedHook(unit: Unit): boolean {
  return failedHook(unit) !== undefined;
}

/** The hook that a unit is running now. */
export function runningHook({ agent }: Unit): string | undefined {
  return hookRunningIn(agent);
}

/** An action or `juju exec` runs beside a failed hook, and the unit shows no error until it ends. */
export function mayHideError(unit: Unit): boolean {
  return unit.agent.value === 'executing' && runningHook(unit) === undefined;
}

export function isAgentUp({ agent }: Unit): boolean {
  return agent.value === 'idle' || agent.value === 'executing';
}

/** For a unit whose agent is executing, as in `db/0 is running action backup`. */
export function busyWith({ name, agent }: Unit): string {
  return `${name} is ${agent.message || 'executing'}`;
}

export function isLeaving({ life }: Pick<Unit, 'life'>): boolean {
  return life === 'dying' || life === 'dead';
}

/** False for an application that is being removed, or all of whose units are. */
export function isStaying(application: Application): boolean {
  const { units } = application;
  return !isLeaving(application) && !(units.length > 0 && units.every(isLeaving));
}

/** The unit that speaks for an application: its leader or, where none is shown, its first. */
export function leadingUnit(application: Pick<Application, 'units'> | undefined): Unit | undefined {
  return application?.units.find(({ leader }) => leader) ?? application?.units[0];
}

export function numberOf({ name }: Pick<Unit, 'name'>): number {
  return Number(name.slice(name.lastIndexOf('/') + 1));
}

/** The unit with the highest number, which a refresh takes first. */
export function newestUnit(units: readonly Unit[]): Unit | undefined {
  return units.reduce<Unit | undefined>(
    (newest, unit) => (newest && numberOf(newest) > numberOf(unit) ? newest : unit),
    undefined,
  );
}
