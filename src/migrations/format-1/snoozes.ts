import * as z from 'zod';
import type { Conversion } from './conversion';

/** The checks that now report a status which version 0.1 reported under a more general one. */
const laterChecks: Partial<Record<string, string[]>> = {
  'workload-status': ['cluster-degraded', 'load-balancer-pending', 'no-primary', 'refresh-stalled', 'split-cluster'],
};

/** Version 0.1 kept one for each application of a finding. Its severity was by rules that no longer hold. */
const oldSnoozeSchema = z.looseObject({
  check: z.string(),
  application: z.string(),
  was: z.object({ digest: z.string() }),
  sources: z.array(z.string()),
});

export const convertSnooze: Conversion = ({ value }) => {
  const old = oldSnoozeSchema.safeParse(value).data;
  if (!old) return undefined;
  const { check, application, was, sources } = old;
  return {
    ...old,
    id: '',
    mark: { check, applications: application === '' ? [] : [application], severity: 'warning', sources },
    digest: was.digest,
    unmatched: { checks: [check, ...(laterChecks[check] ?? [])] },
  };
};
