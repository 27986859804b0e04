import * as z from 'zod';
import type { Model } from '../../snapshot/model';
import { matchesController } from '../../snapshot/model-pattern';

/** Where models could not even be listed. With no `controller`, a whole proxy failed. */
export const listFailureSchema = z.object({ controller: z.string().optional(), reason: z.string() });

export type ListFailure = z.infer<typeof listFailureSchema>;

/** How the listing of the whole fleet went. */
export interface ListOutcome {
  /** The controllers that listed any model, wanted or not. */
  readonly answered: readonly string[];
  readonly failures: readonly ListFailure[];
}

/** The failures that could be hiding a model that fits the patterns. */
export function failuresFor<Failure extends { readonly controller?: string }>(
  patterns: readonly string[],
  { failures }: { readonly failures: readonly Failure[] },
): Failure[] {
  return failures.filter(({ controller }) => controller === undefined || matchesController(patterns, controller));
}

/** The failure that explains why a model is not listed. With none, the model is gone. */
export function failureHiding(
  { controller }: Pick<Model, 'controller'>,
  { failures, answered }: ListOutcome,
): ListFailure | undefined {
  return (
    failures.find((failure) => failure.controller === controller) ??
    failures.find((failure) => failure.controller === undefined && !answered.includes(controller))
  );
}
