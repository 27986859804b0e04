import * as z from 'zod';

const remedyIds = [
  'remove-stale-units',
  'restart-operator',
  'relate-certificates',
  'retry-hook',
  'skip-hook',
  'clear-stale-units',
  'restart-pod',
  'retry-provisioning',
  'relate',
  'run-action',
] as const;

/** Asks for a plan. It is worked out afresh from the model, so this names no pod, unit or hook. */
export const remedyRequestSchema = z.object({
  remedy: z.enum(remedyIds),
  /** For `relate-certificates`, any one of the applications that lack the relation. */
  application: z.string(),
  /** The application to relate it to. */
  provider: z.string().optional(),
  action: z.string().optional(),
  /** For `retry-provisioning`, whose `application` is empty: any one of the machines that failed alike. */
  machine: z.string().optional(),
});

export type RemedyRequest = Readonly<z.infer<typeof remedyRequestSchema>>;

export interface Button {
  readonly label: string;
  readonly request: RemedyRequest;
  /** It cannot work until a person has mended the cause. */
  readonly premature?: boolean;
}

export function labelOf({ remedy, provider, action }: RemedyRequest): string {
  const labels = {
    'remove-stale-units': 'Remove stale units',
    'restart-operator': 'Restart operator',
    'relate-certificates': `Relate to ${provider ?? 'a provider'}`,
    'retry-hook': 'Retry hook',
    'skip-hook': 'Skip hook',
    'clear-stale-units': 'Remove stale units',
    'restart-pod': 'Restart pod',
    'retry-provisioning': 'Retry provisioning',
    relate: `Relate to ${provider ?? 'a partner'}`,
    'run-action': `Run ${action ?? 'the action'}`,
  };
  return labels[remedy];
}

export function buttonFor(request: RemedyRequest): Button {
  return { label: labelOf(request), request };
}
