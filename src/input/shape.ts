import * as z from 'zod';
import { InputError } from '../ports/input-error';
import { excerpt, quotedName } from './text';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** To compile a schema takes about as long as to parse this many objects without. */
const WORTH_COMPILING = 500;

const uses = new WeakMap<z.ZodType, { objects: number; compiled?: z.ZodType }>();

/** The schema, compiled once it has been given enough objects for that to pay. */
export function fastestFor<T>(schema: z.ZodType<T>, objects: number): z.ZodType<T> {
  let use = uses.get(schema);
  if (!use) uses.set(schema, (use = { objects: 0 }));
  use.objects += objects;
  return use.objects < WORTH_COMPILING ? schema : ((use.compiled ??= z.compile(schema)) as z.ZodType<T>);
}

/** Short of compiling, zod would still generate code for each object's schema, which few uses do not repay. */
const AS_IT_IS = { jitless: true };

/** Whether `value` has the shape, with no copy of it made. The schema must transform nothing. */
export function hasShape<T>(schema: z.ZodType<T>, value: unknown): value is T {
  return z.validate(schema, value, AS_IT_IS);
}

/** Parses `value`, or says which part of `what` is wrong. `path` is where the value lies in its document. */
export function parseShape<T>(schema: z.ZodType<T>, value: unknown, what: string, path: readonly string[] = []): T {
  const result = fastestFor(schema, 1).safeParse(value, AS_IT_IS);
  if (result.success) return result.data;
  const [issue] = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  const found = issue?.code === 'invalid_format' ? `${quotedName(issue.input ?? '')}: ` : '';
  const place = [...path, ...(issue?.path ?? [])].map((key) => excerpt(String(key)).slice(1, -1)).join('.');
  const problem = issue?.message.endsWith('received undefined')
    ? 'is missing. The input may be cut short'
    : `is wrong (${found}${issue?.message.replace('Invalid input: ', '') ?? 'invalid'})`;
  throw new InputError(`Cannot read ${what}: ${place || 'the top level'} ${problem}.`);
}
