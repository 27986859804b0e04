import type { Model } from '../snapshot/model';
import { applicationOf, unitTag } from '../snapshot/units';

/** Who writes a unit's log. A podspec charm's hooks run in its operator, which logs as the application. */
export function logEntities({ type }: Model, unit: string): string[] {
  return type === 'caas' ? [unitTag(unit), `application-${applicationOf(unit)}`] : [unitTag(unit)];
}

/** A module can name its unit, as `unit.blog/0.install` and `juju.worker.caasoperator.uniter.blog/0.operation` do. */
export function namesSibling(module: string, unit: string): boolean {
  return module.split('.').some((part) => part.startsWith(`${applicationOf(unit)}/`) && part !== unit);
}
