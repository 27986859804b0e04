import type * as z from 'zod';
import { InputError } from '../ports/input-error';
import { excerpt, quotedName } from './text';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Parses `value`, or says which part of `what` is wrong. `path` is where the value lies in its document. */
export function parseShape<T>(schema: z.ZodType<T>, value: unknown, what: string, path: readonly string[] = []): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  const found = issue?.code === 'invalid_format' ? `${quotedName(issue.input ?? '')}: ` : '';
  const place = [...path, ...(issue?.path ?? [])].map((key) => excerpt(String(key)).slice(1, -1)).join('.');
  const problem = issue?.message.endsWith('received undefined')
    ? 'is missing. The input may be cut short'
    : `is wrong (${found}${issue?.message.replace('Invalid input: ', '') ?? 'invalid'})`;
  throw new InputError(`Cannot read ${what}: ${place || 'the top level'} ${problem}.`);
}
