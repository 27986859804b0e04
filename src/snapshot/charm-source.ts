import * as z from 'zod';
import { message } from './fields';

/** Where a deployed charm's code sets a status message. */
export const sourceLineSchema = z.object({
  /** Within the charm, such as `src/charm.py`. */
  file: message,
  line: z.number(),
  function: message.optional(),
  /** The `if` or `except` that it stands under, with its strings left out. Absent where the `logs` rule forbids quoting. */
  condition: message.optional(),
  /** The charm's options and endpoints that the condition names. */
  options: z.array(message),
  endpoints: z.array(message),
});

export type SourceLine = z.infer<typeof sourceLineSchema>;

export interface MessageSource extends SourceLine {
  readonly application: string;
  readonly message: string;
}
