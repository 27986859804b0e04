import * as z from 'zod';
import type { Examination } from '../../collect/examine';
import { groupBy } from '../../snapshot/collections';
import { unitsOf } from '../../snapshot/statuses';
import { applicationOf } from '../../snapshot/units';
import { shorten } from '../../text/wording';

const MAX_UNITS_NAMED = 20;
const MAX_STATE = 120;

/** Where a fault is. Without `unitNames`, as for more units than are worth storing, it is anywhere in its applications. */
export const locationSchema = z.object({
  applications: z.array(z.string()),
  unitNames: z.array(z.string()).optional(),
});

export type FaultLocation = z.infer<typeof locationSchema>;

export function namesIfFew(units: readonly string[]): string[] | undefined {
  return units.length > 0 && units.length <= MAX_UNITS_NAMED ? [...units] : undefined;
}

export function overlap(a: FaultLocation, b: FaultLocation): boolean {
  const [ours, theirs] = a.unitNames && b.unitNames ? [a.unitNames, b.unitNames] : [a.applications, b.applications];
  return ours.some((name) => theirs.includes(name));
}

/** Units of one application that are not known to be well. */
export const unwellSchema = locationSchema.extend({
  /**
   * `explained` units are part of an alarm, snoozed or not. `busy` ones are running a hook or an action, during which
   * Juju hides a failed hook.
   */
  kind: z.enum(['explained', 'busy', 'unsettled']),
  /** For `unsettled`: how the first of them is, as in `web/0 is waiting: no database`. */
  state: z.string().optional(),
});

export type Unwell = z.infer<typeof unwellSchema>;

/** `inAlarms` are the units that any alarm names, as its own or among its effects. */
export function unwellUnits({ snapshot, diagnosis }: Examination, inAlarms: ReadonlySet<string>): Unwell[] {
  const busy = new Set(unitsOf(snapshot).flatMap(({ unit }) => (unit.agent.value === 'executing' ? unit.name : [])));
  const states = new Map(
    diagnosis.unsettled.flatMap((part) => (part.kind === 'unit' ? [[part.name, part.state]] : [])),
  );
  const kindOf = (unit: string): Unwell['kind'] => {
    if (inAlarms.has(unit)) return 'explained';
    return busy.has(unit) ? 'busy' : 'unsettled';
  };
  const groups = groupBy([...new Set([...states.keys(), ...busy])], (unit) => `${applicationOf(unit)} ${kindOf(unit)}`);
  return [...groups.values()].map((units) => {
    const [first] = units;
    const kind = kindOf(first);
    const state = kind === 'unsettled' ? shorten(`${first} is ${states.get(first) ?? ''}`, MAX_STATE) : undefined;
    return { applications: [applicationOf(first)], unitNames: namesIfFew(units), kind, state };
  });
}
