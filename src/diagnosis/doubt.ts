// How sure a cause is, in the form that is stored and shown with it.
import * as z from 'zod';
import { certainties, type Finding } from './finding';

/** Absent where the evidence shows the cause. */
export const doubtSchema = z.enum(certainties).exclude(['shown']).optional();

type Doubt = z.infer<typeof doubtSchema>;

export function doubtOf({ certainty }: Finding): Doubt {
  return certainty === 'shown' ? undefined : certainty;
}

/** What must stand before a cause, so that a guess does not read as a fact. */
export function causeLabel(doubt: Doubt): string {
  return { shown: 'Cause', likely: 'Likely cause', unknown: 'Cause unknown' }[doubt ?? 'shown'];
}
