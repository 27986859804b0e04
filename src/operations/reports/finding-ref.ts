import * as z from 'zod';
import type { Finding } from '../../diagnosis/finding';

/** How a button names a finding of a model. */
export const findingRefSchema = z.object({ check: z.string(), application: z.string(), id: z.string() });

export type FindingRef = z.infer<typeof findingRefSchema>;

export function refOf({ check, application, id }: FindingRef): FindingRef {
  return { check, application, id };
}

/** An id changes as a finding gains or loses applications, but another machine's finding is another finding. */
export function findByRef(findings: readonly Finding[], { check, application, id }: FindingRef): Finding | undefined {
  const fits = (finding: Finding): boolean =>
    finding.check === check &&
    finding.subjects.some(({ kind, name }) => kind === 'application' && name === application);
  return findings.find((finding) => finding.id === id) ?? findings.find(fits);
}
