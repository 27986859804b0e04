import * as z from 'zod';
import { isRecord, parseShape } from '../../input/shape';
import { InputError } from '../../ports/input-error';
import { perObject } from '../../snapshot/collections';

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
  readonly schema: z.ZodType<T, T>;
  /** An entry that fits this is used as it is, with no copy. It must transform nothing, and pass no more than `schema`. */
  readonly usual: z.ZodType<T>;
  /** The key under which an entry holds more of its kind. */
  readonly children: 'subordinates' | 'containers';
  readonly visit: Visit<T>;
}

/** A large model has thousands of units and machines, so their schemas are compiled, when they are first needed. */
const compiled = perObject((schema: z.ZodType) => z.compile(schema));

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
  const usual = compiled(walk.usual);
  const names = Object.keys(map);
  Object.values(map).forEach((raw, index) => {
    const name = names[index] ?? '';
    // The path is worked out only for an entry that is at fault.
    const entry = z.validate(usual, raw) ? (raw as T) : parseShape(walk.schema, raw, 'the status', [...path, name]);
    walk.visit(name, entry, parent);
    const nested = entry[walk.children];
    if (nested) eachEntry(nested, walk, [...path, name, walk.children], { name, entry }, depth + 1);
  });
}

/** Visits the units of every application, subordinates included. */
export function eachUnit<T extends { subordinates?: z.infer<typeof mapSchema> }>(
  applications: Record<string, { units?: z.infer<typeof mapSchema> }> | null,
  schema: z.ZodType<T, T>,
  visit: Visit<T>,
  usual: z.ZodType<T> = schema,
): void {
  for (const [name, { units }] of Object.entries(applications ?? {})) {
    eachEntry(units, { schema, usual, children: 'subordinates', visit }, ['applications', name, 'units']);
  }
}

/** Visits the machines, containers included. */
export function eachMachine<T extends { containers?: z.infer<typeof mapSchema> }>(
  machines: z.infer<typeof mapSchema>,
  schema: z.ZodType<T, T>,
  visit: Visit<T>,
  usual: z.ZodType<T> = schema,
): void {
  eachEntry(machines, { schema, usual, children: 'containers', visit }, ['machines']);
}
