// What is asked of a model's debug log, in the same terms for the API and for the client.
import type { Model } from '../snapshot/model';
import type { Target } from '../snapshot/sources';
import { applicationOf, unitTag } from '../snapshot/units';

export interface LogQuery {
  /** Agents' tags, each of which may end in `*`. With none, every agent's records are read. */
  readonly entities: readonly string[];
  /** The lowest that is read. */
  readonly level: 'DEBUG' | 'INFO' | 'WARNING';
  /** How many of the last records are read. */
  readonly backlog: number;
  readonly isWanted: (record: { entity?: string; level: string; module?: string; message: string }) => boolean;
}

/** A podspec charm's hooks run in its operator, which logs as the application. */
function entitiesOf({ type }: Model, unit: string): string[] {
  return type === 'caas' ? [unitTag(unit), `application-${applicationOf(unit)}`] : [unitTag(unit)];
}

/** A module can name its unit, as `unit.blog/0.install` and `juju.worker.caasoperator.uniter.blog/0.operation` do. */
function namesSibling(module: string, unit: string): boolean {
  return module.split('.').some((part) => part.startsWith(`${applicationOf(unit)}/`) && part !== unit);
}

function ofUnit(model: Model, unit: string, level: LogQuery['level'], backlog: number): LogQuery {
  return {
    entities: entitiesOf(model, unit),
    level,
    backlog,
    isWanted: ({ module = '' }) => !namesSibling(module, unit),
  };
}

/** WARNING is the level that Juju gives a hook's standard error. */
export function lastErrorsOf(model: Model, unit: string): LogQuery {
  return ofUnit(model, unit, 'WARNING', 200);
}

/** A machine's warnings and restarts, and whatever it or the controller says of these units. */
function aroundUnits(units: readonly string[], machines: readonly string[]): LogQuery {
  const names = units.flatMap((unit) => [unit, unitTag(unit), `"${applicationOf(unit)}"`]);
  return {
    entities: [...new Set(machines.map((id) => `machine-${id.replaceAll('/', '-')}`)), 'controller-*'],
    level: 'INFO',
    backlog: 1000,
    isWanted: ({ entity = '', level, message }) =>
      names.some((name) => message.includes(name)) ||
      (entity.startsWith('machine-') && (level !== 'INFO' || message.startsWith('running jujud'))),
  };
}

/** Each unit has a query of its own, so that one that logs much cannot push out another's records. Their peers share one. */
export function queriesFor(model: Model, targets: readonly Target[]): LogQuery[] {
  const isWanted = (): boolean => true;
  const units = targets.flatMap(({ unit }) => unit ?? []);
  const whole: LogQuery[] =
    units.length < targets.length ? [{ entities: [], level: 'INFO', backlog: 1000, isWanted }] : [];
  if (units.length === 0) return whole;
  const entitiesIn = (names: readonly string[]): string[] => [
    ...new Set(names.flatMap((unit) => entitiesOf(model, unit))),
  ];
  const peers = targets.flatMap(({ peer }) => (peer === undefined || units.includes(peer) ? [] : [peer]));
  return [
    ...whole,
    // An error can be older than a unit's last records at every level.
    { entities: entitiesIn([...units, ...peers]), level: 'WARNING', backlog: 1000, isWanted },
    ...(peers.length > 0 ? [{ entities: entitiesIn(peers), level: 'DEBUG', backlog: 2000, isWanted } as const] : []),
    aroundUnits(
      units,
      targets.flatMap(({ machine }) => machine ?? []),
    ),
    ...units.map((unit) => ofUnit(model, unit, 'DEBUG', 2000)),
  ];
}
