import type { Advice, RemedyRequest } from './finding';

export function labelOf({ remedy, provider }: RemedyRequest): string {
  const labels = {
    'remove-stale-units': 'Remove stale units',
    'restart-operator': 'Restart operator',
    'relate-certificates': `Relate to ${provider ?? 'a provider'}`,
    'retry-hook': 'Retry hook',
    'skip-hook': 'Skip hook',
  };
  return labels[remedy];
}

export function buttonFor(request: RemedyRequest): Advice['button'] {
  return { label: labelOf(request), request };
}
