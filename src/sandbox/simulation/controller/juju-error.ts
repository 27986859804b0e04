import * as z from 'zod';
import { NoRelation } from '../relations';

export class JujuError extends Error {
  constructor(
    message: string,
    readonly code = '',
  ) {
    super(message);
  }
}

export interface WireError {
  readonly message: string;
  readonly code: string;
}

export const permissionDenied = (): JujuError => new JujuError('permission denied', 'unauthorized access');

/** Anything but a refusal or bad parameters is a fault of the simulator, which the caller should see as such. */
export function toWire(error: unknown): WireError {
  if (error instanceof JujuError || error instanceof NoRelation) return { message: error.message, code: error.code };
  if (error instanceof z.ZodError) return { message: 'json: cannot unmarshal the parameters', code: '' };
  return { message: `the simulator failed: ${String(error)}`, code: '' };
}

/** A bulk method reports each failure inside a successful reply. */
export function bulk<T>(items: readonly T[], act: (item: T) => object, onFailure: object = {}): { results: object[] } {
  const results = items.map((item) => {
    try {
      return act(item);
    } catch (error) {
      return { ...onFailure, error: toWire(error) };
    }
  });
  return { results };
}
