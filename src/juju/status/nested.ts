import * as z from 'zod';
import { fastestFor, hasShape, isRecord, parseShape } from '../../input/shape';
import { InputError } from '../../ports/input-error';

/** Juju nests containers in machines, and subordinates in units, two deep at most. */
export const MAX_STATUS_NESTING = 8;

/** A map whose values `eachEntry` parses one at a time, so that a large status is never held twice. */
export const mapSchema = z.custom<Record<string, unknown>>(isRecord, 'expected a map').nullish();

interface Parent<T> {
  readonly name: string;
  readonly entry: T;
}

export type Visit<T> = (name: string, entry: T, parent?: Parent<T>) => void;

interface Walk<T> {
  /** It must transform nothing: a valid entry is used as it is, with no copy. */
  readonly schema: z.ZodType<T, T>;
  /** The key under which an entry holds more of its kind. */
  readonly children: 'subordinates' | 'containers';
  readonly visit: Visit<T>;
}

/** Visits the units or machines of a map, each before those nested in it. */
function eachEntry<T extends Partial<Record<Walk<T>['children'], z.infer<typeof mapSchema>>>>(
  map: z.infer<typeof mapSchema>,
  walk: Walk<T>,
  path: readonly string[],
  parent?: Parent<T>,
  depth = 1,
): void {
  if (!map) return;
  if (depth > MAX_STATUS_NESTING) {
    throw new InputError(`The ${walk.children} of the status are nested over ${MAX_STATUS_NESTING} deep.`);
  }
  const names = Object.keys(map);
  const schema = fastestFor(walk.schema, names.length);
  for (const name of names) {
    const raw = map[name];
    const entry = hasShape(schema, raw) ? raw : parseShape(walk.schema, raw, 'the status', [...path, name]);
    walk.visit(name, entry, parent);
    const nested = entry[walk.children];
    if (nested) eachEntry(nested, walk, [...path, name, walk.children], { name, entry }, depth + 1);
  }
}

/** Visits the units of every application, subordinates included. */
export function eachUnit<T extends { subordinates?: z.infer<typeof mapSchema> }>(
  applications: Record<string, { units?: z.infer<typeof mapSchema> }> | null,
  schema: z.ZodType<T, T>,
  visit: Visit<T>,
): void {
  for (const [name, { units }] of Object.entries(applications ?? {})) {
    eachEntry(units, { schema, children: 'subordinates', visit }, ['applications', name, 'units']);
  }
}

/** Visits the machines, containers included. */
export function eachMachine<T extends { containers?: z.infer<typeof mapSchema> }>(
  machines: z.infer<typeof mapSchema>,
  schema: z.ZodType<T, T>,
  visit: Visit<T>,
): void {
  eachEntry(machines, { schema, children: 'containers', visit }, ['machines']);
}
